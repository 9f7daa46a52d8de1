"""Throwing away what the chests hold of an item or a class."""

from collections import Counter
from itertools import islice

from aiplayer.capabilities.delivery import discarding
from aiplayer.capabilities.storage import chests, withdrawals
from aiplayer.capabilities.storage.containers import StorageReason
from aiplayer.capabilities.storage.item_classes import chooser
from aiplayer.capabilities.storage.jobs import ClearedOut, DiscardStored
from aiplayer.jobs.context import JobContext
from aiplayer.skills.failure import Failure

QUESTION = "may_discard"


async def clear_out(bot: JobContext, job: DiscardStored, state: ClearedOut) -> None:
    """Nothing named or enchanted goes, and nothing that the bot carried before."""
    actor = bot.actor
    if state.going is None:
        state.going = dict(going := await _choose(bot, job))
        if going and job.item is None and bot.task.sender:  # one player's junk is another's stock
            raise Failure(StorageReason.JUNK_FOUND, goods=state.going, question=QUESTION)
    if state.staying is None:
        state.staying = {item: discarding.plain_count(actor, item) for item in state.going}
    while True:
        await discarding.throw(actor, state.staying)
        left, before = Counter(state.going) - state.moved, state.moved.total()
        await withdrawals.draw_plain(actor, left, state.moved, actor.inventory.free_slots() or 1)
        if state.moved.total() == before:
            break
    state.over = True
    if +state.moved:
        bot.report("discarded", goods=dict(state.moved.most_common()))
    else:
        bot.report("none_to_take", item=job.item or job.group)


async def _choose(bot: JobContext, job: DiscardStored) -> Counter[str]:
    actor, wanted = bot.actor, chooser(bot.actor.data, [job.item or job.group], job.but)
    chests.nearest(actor)  # or there is none
    await chests.look_round(actor, chests.shared(actor))
    useful = discarding.worth_keeping(actor.data) if (job.item, job.group) == (None, "junk") else ()
    stock = chests.stock(actor).most_common()
    chosen = Counter({item: count for item, count in stock if wanted(item) and item not in useful})
    return Counter(islice(chosen.elements(), job.count))
