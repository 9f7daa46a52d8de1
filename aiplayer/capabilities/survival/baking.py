"""Bread for a starving bot that is carrying wheat."""

from aiplayer.capabilities.obtain.loop import obtain, plan_for
from aiplayer.capabilities.survival.forage import is_starving
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import eat, ownership, stations

_WHEAT_A_LOAF, _MOST_LOAVES = 3, 3


def loaves_due(actor: Actor) -> int:
    """Wheat that is ordered is not baked."""
    if actor.world.peaceful or not is_starving(actor):
        return 0
    return min((ownership.stock(actor) - actor.ordered)["wheat"] // _WHEAT_A_LOAF, _MOST_LOAVES)


async def bake(actor: Actor) -> None:
    """Only if it has the table too, or the wood for one."""
    loaves, reserved = loaves_due(actor), actor.job.reserved
    task, recovery, goals = Task(0, None, "en"), Recovery(), [ItemGoal("bread", loaves)]
    recovery.invests = False
    plan = plan_for(actor, task, goals, recovery)
    if not plan.feasible or any(step.action != "craft" for step in plan.steps):
        raise Failure(Reason.NO_FOOD)
    eat.RATIONS.of(actor)["bread"] = loaves
    try:
        await obtain(actor, task, goals, recovery)
    finally:
        actor.job.reserved = reserved
    await stations.pack_up(actor)
