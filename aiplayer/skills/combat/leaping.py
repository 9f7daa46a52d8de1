"""A blow on the way down from a jump. It is critical, and a sword then sweeps nobody."""

from itertools import product

from aiplayer.skills.actor import Actor
from aiplayer_pathfinding.astar.local_search import ground_under
from aiplayer_pathfinding.materials import CLIMB, HAZARD, SLOW, SOLID, TILLED, WET

RISING_TICKS = 7

# A server moves a player on between two reports, and must not find it landed.
_CLEAR_OF_THE_GROUND = 0.7  # blocks
_DRIFT = range(-2, 3)  # blocks, in a jump
_HEADROOM = 3


def has_room(actor: Actor) -> bool:
    """With no farmland to trample, and no edge or hazard to come down on."""
    grid = actor.grid
    x, y, z = ground_under(grid, actor.world.motion.position)
    if any(
        grid.flags((x, y + rise, z)) & (SOLID | WET | CLIMB | SLOW) for rise in range(_HEADROOM)
    ):
        return False
    for dx, dz in product(_DRIFT, _DRIFT):
        column = [grid.flags((x + dx, y + rise, z + dz)) for rise in range(-3, 1)]
        if any(flags & (TILLED | HAZARD) for flags in column):
            return False
        if max(abs(dx), abs(dz)) < 2 and not any(flags & SOLID for flags in column):
            return False
    return True


def is_coming_down(actor: Actor) -> bool:
    motion = actor.world.motion
    if motion.on_ground or motion.in_water or motion.fall_distance < 0.05:
        return False
    return motion.y - ground_under(actor.grid, motion.position)[1] > _CLEAR_OF_THE_GROUND
