"""Open-ended gathering, as a row of small orders whose goods add up on the task."""

from collections import Counter

from aiplayer.capabilities.delivery.banking import obtain_and_bank
from aiplayer.capabilities.delivery.deliver import deliver_what_is_held
from aiplayer.capabilities.obtain.loop import plan_for
from aiplayer.capabilities.open_ended.jobs import Batches, GatherOn
from aiplayer.capabilities.storage import chests
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal, goals_in, members
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, Remedy
from aiplayer.skills.inventory import junk
from aiplayer_world.ticks import MINUTE

# Long enough to pay for good tools, and short enough that none is made for work never done.
_BATCH_TICKS = 5 * MINUTE
_WORKING_SLOTS = 4
_BY_CATCH = ("raw_copper", "lapis_lazuli", "emerald")  # of mining, handed over with the rest


async def gather_on(bot: JobContext, job: GatherOn, batches: Batches) -> None:
    """Returns only if the job ends by itself. The task's goals are then what has been got."""
    actor, task, goods = bot.actor, bot.task, bot.task.goods
    if not goods.goals:
        goods.old = actor.inventory.counts()
    goods.new = dict.fromkeys((*job.sought, *(() if job.items else _BY_CATCH)), "more")
    while left := [item for item in job.sought if item not in batches.spent]:
        item = left[batches.turn % len(left)]
        if _is_full(actor) and goods.in_hand(actor):
            if job.until_full:
                break
            await _unload(bot)
        if not _is_begun(bot, item):
            await _begin_batch(bot, item)
        try:
            await obtain_and_bank(actor, task, goods.owed(actor.data), bot.recovery)
        except Failure as failure:
            if failure.reason is Reason.FULL and goods.in_hand(actor):
                if job.until_full:
                    break
                await _unload(bot)
                continue
            _rule_out(bot, job, item, failure)
        if _is_begun(bot, item) and item not in batches.spent:  # better banked at the destination
            await _unload(bot)
        else:
            batches.turn += 1
    goods.goals, batches.ended = goals_in(goods.got(actor)), True


def _is_begun(bot: JobContext, item: str) -> bool:
    goods = bot.task.goods
    return any(
        goal.item == item and goal.count > goods.got(bot.actor)[item] for goal in goods.goals
    )


async def _begin_batch(bot: JobContext, item: str) -> None:
    actor, goods = bot.actor, bot.task.goods
    stack = min(actor.data.items.of(each).stack_size for each in members(actor.data, item))
    await actor.pause()
    more = ItemGoal(item, actor.inventory.count(members(actor.data, item)) + stack)
    plan = plan_for(actor, bot.task, [more], bot.recovery)
    count = min(stack, int(stack * _BATCH_TICKS / max(plan.ticks, 1))) if plan.feasible else 1
    goods.goals = goals_in(goods.got(actor) + Counter({item: max(1, count)}))


def _rule_out(bot: JobContext, job: GatherOn, item: str, failure: Failure) -> None:
    """Go on with the other items. With none, it has failed, unless it was to get all there is."""
    batches = bot.progress(Batches)
    exhausted = failure.reason.remedy is Remedy.OTHER_SOURCE or failure.reason is Reason.NO_PLAN
    others = set(job.sought) - {item, *batches.spent}
    if not (exhausted and (others or (job.until_full and bot.task.goods.got(bot.actor)))):
        raise failure
    batches.spent = (*batches.spent, item)
    bot.say("no_more_of", kinds=(item,))


def _is_full(actor: Actor) -> bool:
    return actor.inventory.free_slots() + len(junk.junk_slots(actor)) < _WORKING_SLOTS


async def _unload(bot: JobContext) -> None:
    """Into a chest if there is one, as the owner could not carry load after load."""
    actor, goods = bot.actor, bot.task.goods
    if not (goods.in_hand(actor) and (bot.task.has_destination or chests.shared(actor))):
        raise Failure(Reason.FULL)
    if not goods.into_chest and (allowed := chests.shared(actor)):
        goods.into_chest, goods.handed = True, goods.delivered.copy()
        bot.say("storing_loads", place=allowed[0])
    await deliver_what_is_held(actor, bot.task, bot.recovery)
    goods.bringing = False
