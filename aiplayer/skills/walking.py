"""Getting about on foot alone, where a hole or a pillar would be out of place."""

from collections.abc import Callable

from aiplayer.skills import acts, kit
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.legs import make_next_leg, settle_on
from aiplayer.skills.routine import never
from pathfinding.costs import FOLIAGE
from pathfinding.goals import OPEN_AIR, Goal
from pathfinding.leg import Leg
from pathfinding.search import Route, find_route

_NODES = 4000
_TRIES = 3


async def route_afoot(actor: Actor, goal: Goal, nodes: int = _NODES) -> Route:
    """A way that lays no block, and breaks none but wild leaves and snow."""
    if not actor.world.motion.on_ground:
        await acts.stand_still(actor)
    kit.brief_grid(actor)
    actor.grid.spare_blocks, actor.grid.body = 0, actor.world.motion
    return await actor.think(find_route(actor.grid, actor.feet, goal, OPEN_AIR, FOLIAGE, nodes))


async def walk(
    actor: Actor, goal: Goal, unless: Callable[[], object] = never, nodes: int = _NODES
) -> bool:
    """False, without a step, if there is no such way. True too if `unless` came true on it."""
    for _ in range(_TRIES):
        route = await route_afoot(actor, goal, nodes)
        if not route.complete:
            break
        if await walk_along(actor, route.legs, unless):
            if not unless():
                await settle_on(actor, actor.feet)
            return True
    return False


async def walk_along(actor: Actor, legs: list[Leg], unless: Callable[[], object] = never) -> bool:
    """False if the way turns out to be blocked."""
    try:
        for done in range(len(legs)):
            await make_next_leg(actor, legs[done:])
            if unless():
                break
    except Failure as failure:
        if failure.reason is Reason.UNREADABLE:
            raise
        return False
    finally:
        actor.route = ()
        actor.rest()
    return True
