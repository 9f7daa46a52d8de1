"""Getting goods: observe, resolve, take one step, and resolve again from what is true."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from loguru import logger

from aiplayer.agent.observe import observe
from aiplayer.agent.recovery import Recovery, Remedy
from aiplayer.agent.task import Task, goods_for
from aiplayer.planning.goals import Goal, members
from aiplayer.planning.resolver import Cause, Situation, resolve
from aiplayer.planning.steps import Step
from aiplayer.skills import stations
from aiplayer.skills.actor import Actor, Sight, Stage
from aiplayer.skills.craft import craft
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.gather import gather
from aiplayer.skills.smelt import smelt
from pathfinding.deposits import deposit_of

_SKILLS = {"gather": gather, "craft": craft, "cook": smelt}
# Logs to carry for the handles of pickaxes that wear out; tunnelling by sight wears out more.
_SPARE_LOGS = {Sight.SCAN: 1, Sight.VISIBLE: 3}
_MOST_REPEATS = 12  # of one step that succeeds, and yet is needed again


async def obtain(actor: Actor, task: Task, goals: list[Goal], recovery: Recovery) -> None:
    """Return once the backpack holds the goals, or raise Failure."""
    errands: list[Goal] = []  # what has to be got first, the most pressing last
    repeats: Counter[tuple[str, str]] = Counter()
    while True:
        step = None
        try:
            errands = [each for each in errands if actor.inventory.count(each.item) < each.count]
            goods = goods_for(actor.data, goals, actor.inventory.counts())
            if goods is not None and not errands:
                task.plan, actor.reserved = (), goods
                return
            step = await _next_step(actor, task, goals, errands[-1:])
            if step.action == "gather":
                await stations.pack_up(actor)
            await _SKILLS[step.action](actor, step)
        except Failure as failure:
            logger.debug("Task {}: {} failed: {!r}", task.id, step and step.action, failure)
            task.last_failure = failure
            remedy = recovery.remedy(failure, step)
            logger.debug("Task {}: {}", task.id, remedy.value)
            errands += errand_for(actor, remedy, failure)
            continue
        task.finished_steps.append(step)
        repeats[step.action, step.item] += 1
        if repeats[step.action, step.item] > _MOST_REPEATS + sum(goal.count for goal in goals):
            raise Failure(Reason.NO_GAIN, actor.feet, step.item)


def errand_for(actor: Actor, remedy: Remedy, failure: Failure) -> list[Goal]:
    """What a remedy has the bot get, over and above what it holds."""
    item = {Remedy.NEW_PICKAXE: "stone_pickaxe", Remedy.FETCH: failure.item}.get(remedy)
    return [Goal(item, actor.inventory.count(item) + 1)] if item else []


async def _next_step(actor: Actor, task: Task, goals: list[Goal], errand: list[Goal]) -> Step:
    actor.doing(Stage.PLANNING)
    situation = await observe(actor)
    plan = resolve(actor.data, errand or goals, situation)
    if not plan.feasible:
        reason = Reason.WRONG_DIMENSION if plan.cause is Cause.DIMENSION else Reason.NO_PLAN
        raise Failure(reason, None, plan.missing, cause=plan.cause, dimension=plan.found_in)
    if not plan.steps:  # something was picked up meanwhile
        raise Failure(Reason.CHANGED)
    task.plan = plan.steps
    actor.reserved = _needs(actor, goals, plan.steps)
    step = plan.steps[0]
    if deposit_of(step.blocks) and (torches := _torches_first(actor, situation)):
        return torches
    mines = errand or any(deposit_of(later.blocks) for later in plan.steps)
    if mines and step.accepts & actor.data.item_tags["logs"]:
        step = replace(step, count=step.count + _SPARE_LOGS[actor.habits.sight])
    logger.debug("Task {}: {} {} {}", task.id, step.action, step.count, step.item)
    return step


def _torches_first(actor: Actor, situation: Situation) -> Step | None:
    """A step towards torches, if the bot has none and can craft some from what it can spare."""
    if actor.inventory.count("torch"):
        return None
    spare = actor.inventory.counts() - actor.reserved - Counter(stick=2)  # the next handle
    if not spare["coal"] + spare["charcoal"]:
        return None
    steps = resolve(actor.data, [Goal("torch", 4)], replace(situation, inventory=spare)).steps
    return steps[0] if len(steps) == 1 and steps[0].action == "craft" else None


def _needs(actor: Actor, goals: list[Goal], steps: Sequence[Step]) -> Counter[str]:
    needs: Counter[str] = Counter()
    for goal in goals:
        needs.update(dict.fromkeys(members(actor.data, goal.item), goal.count))
    for step in steps:
        needs.update(step.consumes)
        needs.update(step.fuel)
        if step.action == "gather":  # any of them may stand in for the one that the plan names
            needs.update(dict.fromkeys(step.accepts - {step.item}, step.count))
    return needs
