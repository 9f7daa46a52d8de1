"""Carrying out a task."""

from aiplayer.agent.delivery import deliver
from aiplayer.agent.recovery import Recovery
from aiplayer.agent.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason

_TERRAIN_TICKS = 300  # a server that is making new terrain sends a few chunks a second


async def pursue(actor: Actor, task: Task, recovery: Recovery) -> None:
    if actor.world.vitals.game_mode != "survival":
        raise Failure(Reason.GAME_MODE, mode=actor.world.vitals.game_mode)
    await actor.until(lambda: _surroundings_loaded(actor), _TERRAIN_TICKS)
    actor.quests.clear()
    await deliver(actor, task, recovery)


def _surroundings_loaded(actor: Actor) -> bool:
    """A chunk that has yet to come looks like a wall, and would rule out what lies beside it."""
    x, _, z = actor.feet
    return all(actor.terrain.loaded(x + dx, z + dz) for dx in (-8, 8) for dz in (-8, 8))
