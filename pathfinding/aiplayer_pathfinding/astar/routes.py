"""Choosing how to search: a walk where there is one, and digging where there is not."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from aiplayer_pathfinding.astar.dig_heuristic import chart_descent
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.moves import Tumble
from aiplayer_pathfinding.astar.pace import obstacles
from aiplayer_pathfinding.astar.search import Incremental, Route, find_route
from aiplayer_pathfinding.astar.trail import level_around, under_sky
from aiplayer_pathfinding.costs import ANY_DIG, FOLIAGE, JUMP_UP, PLACE, STEP
from aiplayer_pathfinding.goals import OPEN_AIR, Goal, HeuristicCosts, rock_prices
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FALLS
from aiplayer_pathfinding.protection.builds import YARD
from aiplayer_world.geometry import Face, Pos, beside

_GLANCE, _CHARTED, _WALK, _DIG = 600, 1_500, 8_000, 10_000  # nodes
_FAR, _SHELL = 24, 6  # blocks
# A way that a glance did not find has water or a detour in it, and so is dearer by the block.
_ROUGH = OPEN_AIR._replace(level=2 * STEP)
_THOROUGH = OPEN_AIR._replace(level=1.2 * STEP, stair=0.8 * JUMP_UP)
_BUILDING = OPEN_AIR._replace(stair=1.1 * (JUMP_UP + PLACE))
_WORTH_A_DETOUR = 600  # ticks, so as to neither dig nor build at somebody's house
_HANDFUL = 12  # spare blocks
_ROCK_WEIGHT = 1.4
_EARLY_STAIR = 0.8  # under 1, so that open ground is walked as far as it goes before digging down
_SHORTEST_SEGMENT = 8  # legs; a walk that ends sooner has only come up against an obstacle


def plan_walk(grid: Grid, start: Pos, goal: Goal, effort: int = 1) -> Incremental[Route]:
    """A route for a goal close by, digging if that is quicker; further off, a walk."""
    route = yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _GLANCE)
    if not (route.complete or route.enclosed or goal.buried):
        route = yield from find_route(grid, start, goal, _ROUGH, FOLIAGE, _WALK * effort)
    at_a_build = max(grid.nearness(start), grid.nearness(goal.target)) >= YARD
    if route.complete and at_a_build and not goal.buried and leaves_marks(grid, route.legs):
        with _carrying(grid, 0):  # its builder has most likely made a way
            walk = yield from find_route(grid, start, goal, _ROUGH, FOLIAGE, _WALK // 2)
        if walk.complete and walk.ticks < route.ticks + _WORTH_A_DETOUR:
            return walk
    return route


def plan_shortcut(grid: Grid, start: Pos, goal: Goal) -> Incremental[Route]:
    """A walk that is some 4% quicker than that of `plan_walk`, for seven times the thought."""
    return (yield from find_route(grid, start, goal, _THOROUGH, FOLIAGE, _WALK))


def leaves_marks(grid: Grid, legs: list[Leg]) -> bool:
    """Whether they lay a block, or break any but foliage."""
    foliage, get = grid.materials.foliage, grid.terrain.get
    dug = (cell for leg in legs for cell in obstacles(grid, leg))
    return any(leg.move.places for leg in legs) or not all(foliage[get(*c)] for c in dug)


@contextmanager
def _carrying(grid: Grid, spare_blocks: int) -> Iterator[None]:
    held, grid.spare_blocks = grid.spare_blocks, spare_blocks
    try:
        yield
    finally:
        grid.spare_blocks = held


def plan_fetch(grid: Grid, start: Pos, goal: Goal) -> Incremental[Route]:
    """To the nearest of many places, each of which takes a dig to get into."""
    return (yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _WALK))


def plan_dig(grid: Grid, start: Pos, goal: Goal, effort: int = 1) -> Incremental[Route]:
    """A way that may dig. Only if sand or gravel stops it is the grid left draining that."""
    grid.drain_from(None)
    route = yield from _plan_dig(grid, start, goal, effort)
    end = route.legs[-1].end if route.legs else start
    if route.complete or not (_sand_near(grid, end) or _sand_near(grid, start)):
        return route
    grid.drain_from(start)
    trench = yield from _plan_dig(grid, start, goal, effort)
    nearer = shortfall(start, trench, goal) < shortfall(start, route, goal) - _SHELL
    if trench.complete or (not trench.enclosed and (route.enclosed or nearer)):
        return trench
    grid.drain_from(None)
    return route


def _sand_near(grid: Grid, feet: Pos) -> bool:
    """Over the head, or deeper than a stair can be cut through."""
    x, y, z = feet
    states = grid.terrain.region((x - 2, y - 3, z - 2), (x + 3, y + 5, z + 3))
    falls = grid.materials.flags.take(states) & FALLS != 0
    return bool(falls[5:].any() or falls[:3].all(axis=0).any())


def _plan_dig(grid: Grid, start: Pos, goal: Goal, effort: int) -> Incremental[Route]:
    """The cheapest way down to the goal; failing that, one that takes all ground for rock."""
    aim = replace(goal, buried=goal.radius < _FAR and goal.below <= 64)
    if aim.buried and (chart := (yield from chart_descent(grid, start, aim))):
        route = yield from find_route(grid, start, aim, chart, ANY_DIG, _CHARTED)
        if route.complete:
            return route
    depth = start[1] if goal.below > 64 else min(start[1], goal.target[1])
    level, stair, corner = rock_prices(grid, depth)
    prices = HeuristicCosts(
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


def plan_climb(grid: Grid, start: Pos, goal: Goal) -> Incremental[Route]:
    """A route that digs no ground, and expects to gain its height on spare blocks."""
    return (yield from find_route(grid, start, goal, _BUILDING, FOLIAGE, _WALK // 2))


def blocks_wanted(grid: Grid, start: Pos, goal: Goal) -> Incremental[int]:
    """How many spare blocks would open a way to the goal; 0 if a handful would not."""
    with _carrying(grid, _HANDFUL):
        route = yield from plan_climb(grid, start, goal)
    return sum(leg.move.places for leg in route.legs) if route.complete else 0


def plan_fall(grid: Grid, start: Pos, goal: Goal, health: int) -> Incremental[Route]:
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
    return distance_left(route.legs[-1].end if route.legs else start, goal)


def distance_left(feet: Pos, goal: Goal) -> float:
    """Blocks to the goal; those of height count double."""
    along, rise = _offset(feet, goal)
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


def on_firm_ground(route: Route) -> Route:
    """A route that falls short, without the pillar or bridge into nothing that it may end on."""
    legs = list(route.legs)
    while legs and legs[-1].move.places:
        legs.pop()
    return route._replace(legs=legs)


def _offset(feet: Pos, goal: Goal) -> tuple[float, int]:
    (x, y, z), (gx, gy, gz) = feet, goal.target
    return math.hypot(x - gx, z - gz), max(gy - goal.below - y, y - gy - goal.above, 0)
