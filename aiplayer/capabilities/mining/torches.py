"""Lighting the bot's tunnels, when it has torches that the order does not need."""

import math
from collections import deque
from contextlib import suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import ownership
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.materials import EMPTY, WATER
from aiplayer_world.geometry import Pos

_SPACING = 12  # blocks; a torch gives light 14, one less for each, and monsters spawn only at 0

TORCHES = PerDimension[deque[Pos]](lambda: deque(maxlen=64))  # the bot's own


def torch_due(actor: Actor) -> bool:
    if ownership.stock(actor)["torch"] <= actor.job.reserved["torch"]:
        return False
    feet = actor.feet
    if any(math.dist(feet, torch) < _SPACING / math.sqrt(2) for torch in TORCHES.of(actor)):
        return False
    bare = actor.grid.flags(feet) & (EMPTY | WATER) == EMPTY
    return bare and not under_sky(actor.grid, feet) and not actor.grid.off_limits(feet)


async def light(actor: Actor) -> None:
    """Stand a torch at the bot's feet. One that cannot be placed is not tried again there."""
    feet = actor.feet
    TORCHES.of(actor).append(feet)
    await settle_on(actor, feet)
    with suppress(Failure):
        await interaction.place(actor, "torch", feet)
