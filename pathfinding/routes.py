"""Choosing how to search: a walk where there is one, and digging where there is not."""

import math
from dataclasses import replace

from pathfinding.costs import ANY_DIG, FOLIAGE
from pathfinding.goals import OPEN_AIR, Goal, Prices, rock_prices
from pathfinding.grid import Grid
from pathfinding.moves import Tumble
from pathfinding.search import Route, Thought, find_route
from world.geometry import Pos

_GLANCE, _WALK, _DIG = 600, 8_000, 10_000  # nodes
_ROCK_WEIGHT = 1.4
_EARLY_STAIR = 0.8  # under 1, so that open ground is walked as far as it goes before digging down
_SHORTEST_SEGMENT = 8  # legs; a walk that ends sooner has only come up against an obstacle


def plan_walk(grid: Grid, start: Pos, goal: Goal, effort: int = 1) -> Thought[Route]:
    """A route for a goal close by, digging if that is quicker; further off, a walk."""
    route = yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _GLANCE)
    if route.complete or route.enclosed or goal.buried:
        return route
    return (yield from find_route(grid, start, goal, OPEN_AIR, FOLIAGE, _WALK * effort))


def plan_dig(grid: Grid, start: Pos, goal: Goal, effort: int = 1) -> Thought[Route]:
    """A route that takes everything between here and the goal for rock."""
    depth = start[1] if goal.below > 64 else min(start[1], goal.target[1])
    level, stair, corner = rock_prices(grid, depth)
    prices = Prices(
        level * _ROCK_WEIGHT, level * _ROCK_WEIGHT + (stair - level) * _EARLY_STAIR, corner
    )
    aim = replace(goal, buried=goal.below <= 64)
    return (yield from find_route(grid, start, aim, prices, ANY_DIG, _DIG * effort))


def plan_fall(grid: Grid, start: Pos, goal: Goal, health: int) -> Thought[Route]:
    """A route up to the end of its first fall, which may cost so many points of health."""
    tumble = Tumble(health)
    route = yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _DIG, risks=(tumble,))
    falls = (number for number, leg in enumerate(route.legs, 1) if leg.move is tumble)
    leads_on = route.complete or not route.enclosed
    return route._replace(legs=route.legs[: next(falls, 0) if leads_on else 0], complete=False)


def shortfall(start: Pos, route: Route, goal: Goal) -> float:
    """Blocks from the end of a route to the goal; those of height count double."""
    along, rise = _offset(route.legs[-1].end if route.legs else start, goal)
    return along + 2 * rise


def worth_walking(route: Route, goal: Goal) -> bool:
    """Whether a walk that falls short is a segment of a long trip rather than a dead end."""
    if goal.buried or len(route.legs) < _SHORTEST_SEGMENT:
        return False
    along, rise = _offset(route.legs[-1].end, goal)
    return along > rise


def _offset(feet: Pos, goal: Goal) -> tuple[float, int]:
    (x, y, z), (gx, gy, gz) = feet, goal.target
    return math.hypot(x - gx, z - gz), max(gy - goal.below - y, y - gy - goal.above, 0)
