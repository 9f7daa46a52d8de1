"""Swimming ashore, since no dig can begin in open water."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, tolerating
from aiplayer.skills.movement.explore import explore
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.frontier import SearchState
from aiplayer_pathfinding.materials import SOLID, WATER
from aiplayer_pathfinding.sites.stands import open_ground
from aiplayer_world.geometry import Face, beside
from aiplayer_world.ticks import MINUTE

_LONGEST_SWIM = 5 * MINUTE


def afloat(actor: Actor) -> bool:
    feet, flags = actor.feet, actor.grid.flags
    return bool(flags(feet) & WATER) and not flags(beside(feet, Face.DOWN)) & SOLID


async def go_ashore(actor: Actor) -> bool:
    """To the nearest dry ground, or else on over the sea until there is some. False if none is."""
    search_state = SearchState([actor.feet])
    while search_state.ticks < _LONGEST_SWIM:
        actor.doing(Stage.EXPLORING)
        with tolerating(*NO_WAY):
            return await travel(actor, open_ground(actor.grid, actor.feet), effort=1)
        if not await explore(actor, search_state, lambda: not afloat(actor)):
            break
    return False
