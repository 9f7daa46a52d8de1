"""Taking the rest of a trunk, so that no top is left hanging in the air."""

from contextlib import suppress

from aiplayer.skills import interaction
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure
from pathfinding.costs import dig_cost
from world.geometry import Pos

_WORTH = 200  # ticks: three logs by hand
_HIGHEST = 5  # blocks over the feet, of a log that can be struck from under it


async def finish_trunk(actor: Actor, logs: set[Pos]) -> None:
    """Break these last logs of a tree, if all can be reached from the ground and it is quick."""
    ticks = sum(dig_cost(actor.data, actor.terrain.name(log), actor.grid.tools) for log in logs)
    if ticks > _WORTH or any(log[1] - actor.feet[1] > _HIGHEST for log in logs):
        return
    with suppress(Failure):  # the order is filled either way
        for log in sorted(logs, key=lambda log: (log[1], log)):
            actor.doing(Stage.DIGGING, log)
            await interaction.dig(actor, log)
