"""Getting about on foot alone, where a hole or a pillar would be out of place."""

import math
from collections.abc import Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement import doors
from aiplayer.skills.movement.journey import Journey
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer.skills.movement.route_follower import RouteFollower
from aiplayer.skills.routine import never
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.search import Route, find_route
from aiplayer_pathfinding.astar.shut_in import is_shut_in
from aiplayer_pathfinding.costs import FOLIAGE
from aiplayer_pathfinding.goals import OPEN_AIR, Goal, exactly
from aiplayer_pathfinding.tight_spaces.doors import handle_goal
from aiplayer_pathfinding.tight_spaces.latches import Latch
from aiplayer_world.ticks import SECOND

_NODES = 4000
_TRIES = 3
_WORTH_GOING_BACK, _DOOR_NODES = 24, 1500  # blocks
_IN_HASTE = (Stage.FIGHTING, Stage.FLEEING, Stage.ESCAPING)


async def route_afoot(actor: Actor, goal: Goal, nodes: int = _NODES, clears: bool = True) -> Route:
    """A way that lays no block, and breaks none but, if it `clears`, wild leaves and snow."""
    if not actor.world.motion.on_ground:
        await block_actions.stand_still(actor)
    tool_choice.brief_grid(actor)
    actor.grid.spare_blocks, actor.grid.body = 0, actor.world.motion
    limit = FOLIAGE if clears else 0
    return await actor.think(find_route(actor.grid, actor.feet, goal, OPEN_AIR, limit, nodes))


async def walk(
    actor: Actor, goal: Goal, unless: Callable[[], object] = never, nodes: int = _NODES
) -> bool:
    """False, without a step, if there is no such way. True too if `unless` came true on it."""
    await shut_doors_behind(actor)
    for _ in range(_TRIES):
        route = await route_afoot(actor, goal, nodes)
        if not route.complete:
            break
        if await _follow(actor, Journey(actor, goal, route), unless):
            if not unless():
                await settle_on(actor, actor.feet)
                await tell_of_doors(actor)
            return True
    return False


async def walk_along(actor: Actor, legs: list[Leg], unless: Callable[[], object] = never) -> bool:
    """False if the way turns out to be blocked."""
    return await _follow(actor, RouteFollower(actor, legs), unless)


async def _follow(actor: Actor, follower: RouteFollower, unless: Callable[[], object]) -> bool:
    try:
        while follower.left:
            await follower.advance()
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


async def shut_doors_behind(
    actor: Actor, within: float = _WORTH_GOING_BACK, anew: bool = False
) -> None:
    """Go back to what a fight or a stop has left open. What cannot be shut is told, once."""
    if not actor.dimension.doors.ajar or actor.stage in _IN_HASTE:
        return
    await doors.put_back(actor)
    for latch in doors.overdue(actor, anew):
        route = await _way_back(actor, latch, within)
        if route and await walk_along(actor, route.legs):
            await settle_on(actor, actor.feet)
            await block_actions.stand_still(actor)
            await doors.put_back(actor)
        if latch in doors.overdue(actor, anew) or latch in actor.dimension.doors.told_of:
            doors.give_up(actor, latch)


def is_worth_going_back(actor: Actor, latch: Latch, within: float) -> bool:
    return latch.handle == latch.door and math.dist(latch.door, actor.feet) < within


async def _way_back(actor: Actor, latch: Latch, within: float) -> Route | None:
    if not is_worth_going_back(actor, latch, within):
        return None
    route = await route_afoot(actor, handle_goal(actor.grid, latch), _DOOR_NODES)
    return route if route.complete else None


async def tell_of_doors(actor: Actor) -> None:
    """At the end of a way: of what had to stay open, and of a door that has no way back."""
    if actor.stage in _IN_HASTE:
        return
    grid = actor.grid
    if actor.dimension.doors.ajar:
        await doors.put_back(actor)
    for latch in doors.overdue(actor):
        # What it can walk back to is seen to before the next walk, or once it is idle.
        if actor.stage is Stage.FOLLOWING or not await _way_back(actor, latch, _WORTH_GOING_BACK):
            doors.give_up(actor, latch)
    switched, actor.dimension.doors.switched = actor.dimension.doors.switched, None
    if switched and math.dist(switched[0], actor.feet) < _WORTH_GOING_BACK:
        door, step = switched
        await actor.until(lambda: actor.terrain.properties(door).get("open") != "true", 2 * SECOND)
        back = await route_afoot(actor, exactly(step), _DOOR_NODES)
        if back.enclosed and await actor.think(is_shut_in(grid, actor.feet)):
            actor.note("say", saying="one_way", item=actor.terrain.name(door), place=door)
