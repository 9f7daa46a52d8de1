"""Choosing how to search: a walk where there is one, and digging where there is not."""

import math
from dataclasses import replace
from functools import partial

from pathfinding.costs import ANY_DIG, FOLIAGE, JUMP_UP, PLACE, STEP
from pathfinding.descent import chart_descent
from pathfinding.goals import OPEN_AIR, Goal, Prices, rock_prices
from pathfinding.grid import Grid
from pathfinding.leg import Leg
from pathfinding.moves import Tumble
from pathfinding.pace import obstacles
from pathfinding.search import Route, Thought, find_route
from pathfinding.trail import level_around, under_sky
from world.geometry import Face, Pos, beside

_GLANCE, _CHARTED, _WALK, _DIG = 600, 1_500, 8_000, 10_000  # nodes
_FAR, _SHELL = 24, 6  # blocks
# A way that a glance did not find has water or a detour in it, and so is dearer by the block.
_ROUGH = OPEN_AIR._replace(level=2 * STEP)
_BUILDING = OPEN_AIR._replace(stair=1.1 * (JUMP_UP + PLACE))
_HANDFUL = 12  # spare blocks
_ROCK_WEIGHT = 1.4
_EARLY_STAIR = 0.8  # under 1, so that open ground is walked as far as it goes before digging down
_SHORTEST_SEGMENT = 8  # legs; a walk that ends sooner has only come up against an obstacle


def plan_walk(grid: Grid, start: Pos, goal: Goal, effort: int = 1) -> Thought[Route]:
    """A route for a goal close by, digging if that is quicker; further off, a walk."""
    route = yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _GLANCE)
    if route.complete or route.enclosed or goal.buried:
        return route
    return (yield from find_route(grid, start, goal, _ROUGH, FOLIAGE, _WALK * effort))


def plan_fetch(grid: Grid, start: Pos, goal: Goal) -> Thought[Route]:
    """To the nearest of many places, each of which takes a dig to get into."""
    return (yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _WALK))


def plan_dig(grid: Grid, start: Pos, goal: Goal, effort: int = 1) -> Thought[Route]:
    """The cheapest way down to the goal; failing that, one that takes all ground for rock."""
    aim = replace(goal, buried=goal.radius < _FAR and goal.below <= 64)
    if aim.buried and (chart := (yield from chart_descent(grid, start, aim))):
        route = yield from find_route(grid, start, aim, chart, ANY_DIG, _CHARTED)
        if route.complete:
            return route
    depth = start[1] if goal.below > 64 else min(start[1], goal.target[1])
    level, stair, corner = rock_prices(grid, depth)
    prices = Prices(
        level * _ROCK_WEIGHT, level * _ROCK_WEIGHT + (stair - level) * _EARLY_STAIR, corner
    )
    return (yield from find_route(grid, start, aim, prices, ANY_DIG, _DIG * effort))


def way_out(grid: Grid, start: Pos, goal: Goal) -> Goal | None:
    """The level of the land around, if the start lies well below it and the goal is far off.

    Climbing out and walking is then far cheaper than the tunnel that leads straight there.
    """
    x, y, z = start
    if _offset(start, goal)[0] < _FAR:
        return None
    if (rim := level_around(grid, start)) < y + 2:
        return None
    return Goal((x, rim, z), partial(under_sky, grid), radius=64, above=64)


def plan_climb(grid: Grid, start: Pos, goal: Goal) -> Thought[Route]:
    """A route that digs no ground, and expects to gain its height on spare blocks."""
    return (yield from find_route(grid, start, goal, _BUILDING, FOLIAGE, _WALK // 2))


def blocks_wanted(grid: Grid, start: Pos, goal: Goal) -> Thought[int]:
    """How many spare blocks would open a way to the goal; 0 if a handful would not."""
    held, grid.spare_blocks = grid.spare_blocks, _HANDFUL
    try:
        route = yield from plan_climb(grid, start, goal)
    finally:
        grid.spare_blocks = held
    return sum(leg.move.places for leg in route.legs) if route.complete else 0


def plan_fall(grid: Grid, start: Pos, goal: Goal, health: int) -> Thought[Route]:
    """A route up to the end of its first fall, which may cost so many points of health."""
    tumble = Tumble(health)
    route = yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _DIG, risks=(tumble,))
    falls = (number for number, leg in enumerate(route.legs, 1) if leg.move is tumble)
    leads_on = route.complete or not route.enclosed
    return route._replace(legs=route.legs[: next(falls, 0) if leads_on else 0], complete=False)


def spoilt_floors(grid: Grid, legs: list[Leg]) -> list[Pos]:
    """Blocks that a route would dig away and later need to stand on: a search cannot see that."""
    dug: set[Pos] = set()
    spoilt = []
    for leg in legs:
        dug.update(obstacles(grid, leg))
        if (floor := beside(leg.end, Face.DOWN)) in dug and not leg.move.places:
            spoilt.append(floor)
    return spoilt


def shortfall(start: Pos, route: Route, goal: Goal) -> float:
    """Blocks from the end of a route to the goal; those of height count double."""
    along, rise = _offset(route.legs[-1].end if route.legs else start, goal)
    return along + 2 * rise


def is_sealed(start: Pos, dug: Route, goal: Goal) -> bool:
    """Whether a dig that falls short has met a shell around the goal, so that none is worthwhile.

    From far off, a search may just have spent its budget on the last few blocks.
    """
    close = goal.buried or _offset(start, goal)[0] < _FAR
    return dug.enclosed or (close and shortfall(start, dug, goal) < _SHELL)


def worth_walking(route: Route, goal: Goal) -> Route:
    """As much of a walk that falls short as serves a longer trip, which may be none.

    It ends where the stairs to a goal above or below would have to begin.
    """

    def serves(leg: Leg) -> bool:
        along, rise = _offset(leg.end, goal)
        return along > rise

    length = max((n for n, leg in enumerate(route.legs, 1) if serves(leg)), default=0)
    return route._replace(legs=route.legs[:length] if length >= _SHORTEST_SEGMENT else [])


def _offset(feet: Pos, goal: Goal) -> tuple[float, int]:
    (x, y, z), (gx, gy, gz) = feet, goal.target
    return math.hypot(x - gx, z - gz), max(gy - goal.below - y, y - gy - goal.above, 0)
