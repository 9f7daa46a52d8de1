"""Making the best of an order that fails or is cut short: finish what was got, and bring that."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from aiplayer.capabilities.delivery import deliver
from aiplayer.capabilities.obtain import observe
from aiplayer.capabilities.obtain.loop import obtain, plan_for
from aiplayer.capabilities.storage import chests
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, goals_in, members, shares
from aiplayer.planning.resolver.resolve import Plan
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import stations
from aiplayer.skills.movement import tidy
from aiplayer_world.ticks import MINUTE

_MOST_GATHERING = MINUTE  # for the fuel or the furnace that finishing takes
_HANDS_TIED = (Reason.GAME_MODE, Reason.UNREADABLE, Reason.NO_ANSWER, Reason.FAULT)


def worth_trying(actor: Actor, task: Task, failure: Failure) -> bool:
    """Not with nothing to make the goods of, nor if it is the bringing itself that has failed."""
    if task.goods.bringing or task.script or failure.reason in _HANDS_TIED:
        return False
    stock = actor.inventory.counts() - task.goods.set_aside(actor.data) + observe.cooking(actor)
    at_hand = set(stock).union(actor.landmarks.banked(), chests.stock(actor))
    awaited = task.goods.goals and task.has_destination
    return bool(awaited and at_hand & task.goods.with_makings(actor.data))


async def bring_what_there_is(
    actor: Actor, task: Task, failed: Recovery, spared: Sequence[ItemGoal] = ()
) -> None:
    """The task has failed whatever comes of this. Nothing is made of what is `spared`."""
    if not task.goods.held_only:
        with suppress(Failure):
            if goals := await _within_reach(actor, task, failed, spared):
                await obtain(actor, task, goals, failed.afresh())
    with suppress(Failure):
        await deliver.deliver_what_is_held(actor, task, Recovery())
    await stations.pack_up(actor)
    await tidy.tidy_up(actor)


async def bring_a_first_lot(
    actor: Actor, task: Task, recovery: Recovery, spared: Sequence[ItemGoal]
) -> None:
    """Before slow work: as much of the goods as the makings that are in store will give."""
    slow = task.goods.with_makings(actor.data)
    if goals := await _within_reach(actor, task, recovery, spared, slow):
        await obtain(actor, task, goals, recovery)
        await deliver.deliver_what_is_held(actor, task, recovery)


async def settle_for_less(actor: Actor, task: Task, recovery: Recovery) -> None:
    """Drop the present job, and lower the goals to what has been got or only needs finishing."""
    goods, was_to_bring = task.goods, bool(task.goods.goals)
    if not goods.held_only:
        reach = {goal.item: goal.count for goal in await _within_reach(actor, task, recovery)}
        got = shares(actor.data, goods.goals, goods.delivered)
        totals = {goal.item: share.total() + reach.get(goal.item, 0) for goal, share in got}
        surplus = goods.got(actor) if task.open_ended else Counter()
        goods.goals, goods.keep = goals_in(Counter(totals) | surplus), ()
    task.drop_job()
    task.reports.append(("time_is_up" if task.ticks_left == 0 else "wound_up", {}))
    if was_to_bring and not goods.goals:
        task.reports.append(("got_nothing", {}))
    task.finishing, task.until_told, task.ticks_left, recovery.invests = False, False, None, False


async def _within_reach(
    actor: Actor,
    task: Task,
    failed: Recovery,
    spared: Sequence[ItemGoal] = (),
    slow: Collection[str] = (),
) -> list[ItemGoal]:
    """The most of each goal that the backpack, the furnaces and the chests can still yield."""
    goals: list[ItemGoal] = []
    for goal in task.goods.owed(actor.data):
        least, most = 0, goal.count
        while least < most:
            trial = replace(goal, count=(least + most + 1) // 2 if least else 1)
            await actor.pause()  # one plan a tick
            plan = plan_for(actor, task, [*spared, *goals, trial], failed)
            afield = [step.origins for step in plan.steps if step.origins and step.item in slow]
            if unbarred := frozenset().union(*afield) - failed.barred:
                failed = failed.afresh()  # a field at hand may hide what the chests hold
                failed.barred |= unbarred
            elif not afield and _only_finishes(actor, task, plan):
                least = trial.count
            else:
                most = trial.count - 1
        goals += [replace(goal, count=least)] * bool(least)
    return goals


def _only_finishes(actor: Actor, task: Task, plan: Plan) -> bool:
    """Whether a plan does none of the work again that has failed, and little other."""
    gathering = [step for step in plan.steps if step.origins]
    goods = {item for goal in task.goods.goals for item in members(actor.data, goal.item)}
    goods |= {step.item for step in task.plan[:1]}
    # A standing order's earlier rounds may have got the makings, such as meat that lacks fuel.
    if gathering and not (task.finished_steps or task.standing or task.goods.in_hand(actor)):
        return False
    in_vain = any(goods & {step.item, *step.accepts} for step in gathering)
    if (failure := task.last_failure) and failure.reason is Reason.MARKED:
        in_vain |= any(step.item == failure.item for step in plan.steps)
    return plan.feasible and not in_vain and sum(s.ticks for s in gathering) <= _MOST_GATHERING
