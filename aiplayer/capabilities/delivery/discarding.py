"""Throwing things away, where nobody will pick them up by accident."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from aiplayer.capabilities.delivery.jobs import Discard, Discarded
from aiplayer.capabilities.storage.item_classes import chooser
from aiplayer.client.body import Click
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import MAX_COUNT
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks.block_actions import stand_still
from aiplayer.skills.failure import NO_WAY, BaseReason, Failure, Reason, Remedy, tolerating
from aiplayer.skills.inventory import carried, clicks
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.people import people_near
from aiplayer_pathfinding.sites.throws import retreat_goal, throw_away
from aiplayer_world.gamedata import GameData


class DiscardingReason(BaseReason):
    TOO_GOOD_TO_DISCARD = Remedy.GIVE_UP


async def discard(bot: JobContext, job: Discard, state: Discarded) -> None:
    actor = bot.actor
    if state.going is None:
        state.going = dict(_choose(actor, job))
        state.staying = {item: plain_count(actor, item) - n for item, n in state.going.items()}
    await throw(actor, state.staying)
    wanted = chooser(actor.data, [job.item or job.group], job.but)
    kept = [] if job.count else [it for it in carried.stacks(actor) if wanted(it.item)]
    if state.going:
        bot.report("discarded", goods=dict(Counter(state.going).most_common()))
    elif not kept:
        bot.report("none_to_store", item=job.group)
    if kept:
        bot.report("not_discarded", stacks=kept)


def worth_keeping(data: GameData) -> Counter[str]:
    """Junk of which so much is worth having: to make a pickaxe or a pillar, to sow and to plant."""
    saplings = Counter(dict.fromkeys(data.item_tags["saplings"], MAX_COUNT))
    return saplings + Counter(cobblestone=64, wheat_seeds=16)


def plain_count(actor: Actor, item: str) -> int:
    return sum(it.count for it in carried.stacks(actor) if it.item == item and it.plain)


def _choose(actor: Actor, job: Discard) -> Counter[str]:
    """Nothing named or enchanted, and by class nothing that has been ordered."""
    wanted = chooser(actor.data, [job.item or job.group], job.but)
    items = [item for item in actor.inventory.counts() if wanted(item)]
    held = +Counter({item: plain_count(actor, item) for item in items})
    if job.item is None:
        kept = worth_keeping(actor.data) if job.group == "junk" else Counter()
        return held - actor.ordered - kept
    if items and not held:
        raise Failure(DiscardingReason.TOO_GOOD_TO_DISCARD, item=items[0])
    if held.total() < (job.count or 1):
        reason = Reason.NOT_HELD if held else Reason.NONE_HELD
        raise Failure(reason, item=job.item, count=held.total())
    return Counter(islice(held.elements(), job.count))


async def throw(actor: Actor, staying: Mapping[str, int]) -> None:
    """Of several tools, the most worn."""
    await stand_still(actor)
    window, presses = actor.inventory.window, list[clicks.Press]()
    for item, kept in staying.items():
        left = plain_count(actor, item) - kept
        for slot in clicks.slots_with(actor, item):
            if (stack := window.slots[slot]) and stack.plain and left > 0:
                button, times = (
                    (clicks.ONE, left) if left < stack.count else (clicks.WHOLE_STACK, 1)
                )
                presses += [(slot, button, Click.THROW)] * times
                left -= stack.count
    if not presses:
        return
    aim = throw_away(actor.grid, actor.world.motion.position, people_near(actor))
    actor.body.look(aim.yaw, aim.pitch)
    await actor.pause()
    await clicks.click(actor, presses)
    if not aim.clear_of(actor.world.motion.position):
        with tolerating(*NO_WAY):
            await travel(actor, retreat_goal(aim), effort=1)
