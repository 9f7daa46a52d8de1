"""Getting somewhere: plan a segment, follow it, and plan again when the terrain disagrees."""

import math
from collections import Counter
from collections.abc import Callable

from loguru import logger

from aiplayer.skills import acts, kit
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.legs import make_leg, obstacles, settle_on
from pathfinding import moves
from pathfinding.blacklist import MINUTE, Act, Ban
from pathfinding.goals import Goal, near
from pathfinding.moves import Leg
from pathfinding.routes import plan_dig, plan_walk, worth_walking
from pathfinding.search import Route, still_possible

_MOST_SETBACKS = 10
_MOST_EFFORT = 4
_SETBACKS = frozenset(
    {
        Reason.STUCK,
        Reason.CHANGED,
        Reason.UNSAFE,
        Reason.OUT_OF_SIGHT,
        Reason.MISSING,
        Reason.REFUSED,
    }
)
_LEVEL = (moves.WALK, moves.DIAGONAL)


def _never() -> bool:
    return False


async def travel(
    actor: Actor, goal: Goal, unless: Callable[[], object] = _never, effort: int = _MOST_EFFORT
) -> bool:
    """Go to the goal. False if `unless`, which is asked between legs, came true on the way."""
    setbacks: Counter[object] = Counter()
    nearest, tried, retraced = math.inf, 1, False
    try:
        while not unless():
            if not actor.world.motion.on_ground:
                await acts.stand_still(actor)
            kit.brief_grid(actor)
            feet = actor.feet
            route = await actor.think(plan_walk(actor.grid, feet, goal, tried))
            if not route.complete and not retraced and _leads_out(actor, goal):
                retraced = True
                await _retrace(actor, unless)
                continue
            if not route.complete and not worth_walking(route, goal):
                route = await actor.think(plan_dig(actor.grid, feet, goal, tried))
            logger.trace("{} -> {}: {} legs, {}", feet, goal.target, len(route.legs), route[1:])

            if not route.complete:
                left = _distance(route, goal)
                if route.enclosed and (not route.legs or route.nodes < 2000):
                    reason = Reason.TRAPPED if route.nodes < 200 else Reason.NO_ROUTE
                    raise Failure(reason, feet if reason is Reason.TRAPPED else goal.target)
                if left > nearest - 2:  # no nearer than before: think harder, or give up
                    if tried >= effort:
                        raise Failure(Reason.NO_ROUTE, goal.target)
                    tried = effort
                    continue
                nearest = left
            try:
                if await _follow(actor, route.legs, unless) and route.complete:
                    await settle_on(actor, route.legs[-1].end if route.legs else feet)
                    return True
            except Failure as failure:
                _note_setback(actor, failure, setbacks)
                nearest = math.inf
        return False
    finally:
        actor.rest()


async def _follow(actor: Actor, legs: list[Leg], unless: Callable[[], object]) -> bool:
    for leg, after in zip(legs, [*legs[1:], None], strict=False):
        if unless():
            return False
        kit.brief_grid(actor)
        if not still_possible(actor.grid, leg):
            raise Failure(Reason.CHANGED, leg.end)
        await make_leg(actor, leg, _runs_on(actor, leg, after))
        actor.trail.visit(leg.end)
    return True


def _runs_on(actor: Actor, leg: Leg, after: Leg | None) -> bool:
    """Whether the next leg goes straight on, over ground that is safe to carry speed onto."""
    if after is None or leg.move not in _LEVEL or after.heading != leg.heading:
        return False
    return (
        after.move in (*_LEVEL, moves.ASCEND)
        and not obstacles(actor, after)
        and still_possible(actor.grid, after)
    )


def _note_setback(actor: Actor, failure: Failure, setbacks: Counter[object]) -> None:
    """Route around a place that fails twice; the first time may have been a shove or a lag."""
    if failure.reason not in _SETBACKS:
        raise failure
    logger.debug("Setback: {} at {}", failure.reason.name, failure.place)
    setbacks[failure.place] += 1
    if setbacks.total() > _MOST_SETBACKS:
        raise Failure(Reason.STUCK, actor.feet)
    if failure.place and (setbacks[failure.place] > 1 or failure.reason is Reason.REFUSED):
        x, y, z = failure.place
        for act in (Act.WALK, Act.DIG):
            actor.blacklist.add(Ban(act, (x, y, z), "stuck"), 2 * MINUTE)
        if failure.reason is Reason.REFUSED:  # nor onto the block that could not be placed
            actor.blacklist.add(Ban(Act.WALK, (x, y + 1, z), "refused"), 2 * MINUTE)


def _leads_out(actor: Actor, goal: Goal) -> bool:
    """Whether the bot is deep along its trail, and the goal lies nearer its mouth than here."""
    cells = actor.trail.cells
    if goal.buried or len(cells) < 8 or math.dist(cells[-1], actor.feet) > 8:
        return False
    height = min(goal.target[1] + goal.above, cells[0][1])
    return abs(height - cells[0][1]) <= abs(height - actor.feet[1])


async def _retrace(actor: Actor, unless: Callable[[], object]) -> None:
    for x, y, z in actor.trail.waypoints_out():
        try:
            waypoint = near((x + 0.5, y, z + 0.5), 1.5)
            route = await actor.think(plan_walk(actor.grid, actor.feet, waypoint))
            if not route.complete:
                route = await actor.think(plan_dig(actor.grid, actor.feet, waypoint))
            if route.complete and not await _follow(actor, route.legs, unless):
                return
        except Failure as failure:  # the next waypoint is tried from wherever this leaves us
            _note_setback(actor, failure, Counter())


def _distance(route: Route, goal: Goal) -> float:
    if not route.legs:
        return math.inf
    x, y, z = route.legs[-1].end
    rise = max(goal.target[1] - goal.below - y, y - goal.target[1] - goal.above, 0)
    return math.hypot(x - goal.target[0], z - goal.target[2]) + 2 * rise
