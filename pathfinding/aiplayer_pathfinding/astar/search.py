"""A* over integer node ids, as a generator that pauses after each tick's share of nodes."""

import math
from collections.abc import Callable, Generator, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple, TypeVar, cast

from aiplayer_pathfinding.astar import moves, shafts
from aiplayer_pathfinding.astar.leg import NODE_X, NODE_Z, Leg, Move, Option
from aiplayer_pathfinding.astar.long_leap import LongLeap
from aiplayer_pathfinding.cells import CORNER, SOUTH, UP, Cells
from aiplayer_pathfinding.costs import ANY_DIG, FOLIAGE, SWIM
from aiplayer_pathfinding.goals import Chart, Goal, HeuristicCosts
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, FLOOR, WATER
from aiplayer_pathfinding.tight_spaces.fine_nodes import CELL, TAG, FineNodes, Striding
from aiplayer_pathfinding.tight_spaces.fittings import fitted_near
from aiplayer_pathfinding.tight_spaces.passage import Passage
from aiplayer_world.geometry import Pos

_T = TypeVar("_T")
Incremental = Generator[None, None, _T]  # yields when this tick's thinking is used up

NODES_PER_TICK = 400
_NODES_PER_GRID = 45  # building a section's cells takes about as long as this many nodes
_MIDDLE = 512
_SECTION = CELL & ~(15 * NODE_X | 15 * NODE_Z | 15)
_BLOCKS_ON_ONE_BREATH = 8
_DUG = 22  # ticks; no move that digs ground costs as little
_TOO_SLOW_TO_LEAP = 2  # times as long for a step
_LONGEST_TRENCH = 16  # steps
_CHART_WEIGHT = 1.05
_LEAST_SEGMENT = 100  # ticks
_THOROUGH = 2_000  # nodes; a shorter search that falls short has not shown that there is no way
_FINE_EFFORT = 12  # times its nodes, that a search may spend on strides
_FITTINGS_NEAR = 16  # blocks from where a search fell short, or from its goal
_STOP_AFLOAT = 150  # ticks; a segment ends in water only if that is well ahead of any shore


class Route(NamedTuple):
    legs: list[Leg]
    complete: bool  # or else it only leads closer
    enclosed: bool  # every place that can be reached was tried
    ticks: float
    nodes: int


class Search:
    """Visits the places that can be reached from `start`, the most promising first.

    A `fine` search also goes by collision shapes, wherever there are fitted blocks.
    """

    def __init__(
        self, grid: Grid, start: Pos, limit: int, risks: tuple[Move, ...] = (), fine: bool = False
    ) -> None:
        self.grid = grid
        self.limit = limit
        self.risks = risks
        self.origin = (
            (start[0] & ~15) - _MIDDLE,
            (start[1] & ~15) - _MIDDLE,
            (start[2] & ~15) - _MIDDLE,
        )
        self.start = _node_at(self.origin, start)
        self.fine = FineNodes(grid, partial(_node_at, self.origin)) if fine else None
        self.cost: dict[int, float] = {self.start: 0.0}
        self._done: set[int] = set()
        self._placed: dict[int, int] = {}  # spare blocks used on the way to a node
        self._came: dict[int, tuple[int, Move]] = {}
        self._dived: dict[int, float] = {}  # blocks swum since the last breath

    def local(self, pos: Pos) -> Pos:
        return pos[0] - self.origin[0], pos[1] - self.origin[1], pos[2] - self.origin[2]

    def pos(self, node: int) -> Pos:
        x, y, z = self.origin
        return x + (node >> 20 & 1023), y + (node & 1023), z + (node >> 10 & 1023)

    def refine(self) -> None:
        """Have the next visit go on by strides, from the places that have been visited."""
        self.fine = FineNodes(self.grid, partial(_node_at, self.origin))

    def legs(self, node: int) -> list[Leg]:
        legs = []
        while node != self.start:
            before, move = self._came[node]
            legs.append(Leg(move, self.pos(before), self.pos(node)))
            node = before
        if self.fine is None:
            return legs[::-1]
        joined: list[Leg] = []
        for striding, run in groupby(reversed(legs), lambda leg: isinstance(leg.move, Striding)):
            if striding:
                joined += self.fine.legs([cast(Striding, leg.move).stride for leg in run])
            else:
                joined += run
        return joined

    def visit(self, estimate: Callable[[int], float] | None) -> Iterator[int | None]:
        """Yield each node as its cost becomes final, and None when a tick's share is spent."""
        grid, limit, cost, came = self.grid, self.limit, self.cost, self._came
        done, placed, fine, spent = self._done, self._placed, self.fine, 0
        heap = [] if done else [(0.0, self.start)]
        again: set[int] = set()  # visited before, but not yet by strides
        if fine and done:
            yield from self._reopen(fine, again)
            heap = sorted((cost[n] + (estimate(n) if estimate else 0), n) for n in again)
        sections: dict[int, Cells | None] = {}
        beyond_it = moves.LEAP if grid.slowed > _TOO_SLOW_TO_LEAP else None
        sinks = grid.sinks and limit > FOLIAGE
        risks = (*self.risks, LongLeap(grid)) + (shafts.SINK,) * sinks
        climbs = (shafts.RAISE,) if sinks else (shafts.BACKFILL,) * bool(grid.own_shafts.open)
        bare = moves.AFOOT + risks + (shafts.SCROUNGE,) * bool(grid.own_shafts.open)
        afoot = [move.find for move in bare if move is not beyond_it]
        building = [move.find for move in moves.BUILDING + risks + climbs if move is not beyond_it]
        while heap:
            node = heappop(heap)[1]
            if plain := node not in done:
                done.add(node)
                if node < TAG:
                    yield node
            elif node in again:
                again.remove(node)
            else:
                continue
            spent += 1
            if spent >= NODES_PER_TICK:
                spent = 0
                yield None

            if (key := node & _SECTION) not in sections:
                work = grid.work
                sections[key] = self._cells(key)
                spent += (grid.work - work) * _NODES_PER_GRID
            if (cells := sections[key]) is None:
                continue
            i = CORNER + (node & 15) * UP + (node >> 10 & 15) * SOUTH + (node >> 20 & 15)
            before, arrival = came.get(node) or (node, moves.WALK)
            if used := placed.get(before, 0) + arrival.places:
                placed[node] = used

            options: list[Option] = []
            if fine:
                work = fine.moves.work
                plain &= self._find_fine(fine, node, before, arrival, options)
                spent += fine.moves.work - work
            if not plain:
                pass
            elif cells.kind[i] & (WATER | CLIMB) and not arrival.places:
                self._find_hanging(cells, i, node, before, options)
            else:
                for find in building if used < grid.spare_blocks else afoot:
                    find(cells, i, limit, 1, options)

            so_far = cost[node]
            for step, ticks, move in options:
                if (after := node + step) in done:
                    continue
                if (total := so_far + ticks) >= cost.get(after, 1e9):
                    continue
                if ticks > _DUG and self._undermines(node, after):
                    continue
                cost[after] = total
                came[after] = node, move
                heappush(heap, (total + estimate(after & CELL) if estimate else total, after))

    def _reopen(self, fine: FineNodes, again: set[int]) -> Iterator[None]:
        sections: dict[int, list[int]] = {}
        for node in self._done:
            sections.setdefault(node & _SECTION, []).append(node)
        rested = 0
        for key, nodes in sections.items():
            if fine.moves.may_apply(self.pos(key)):
                again.update(node for node in nodes if fine.moves.applies(self.pos(node)))
            if fine.moves.work > rested + NODES_PER_TICK:
                rested = fine.moves.work
                yield None

    def _find_fine(
        self, fine: FineNodes, node: int, before: int, arrival: Move, out: list[Option]
    ) -> bool:
        """The strides from a node. False if the moves between whole cells do not apply there."""
        spot, plain = fine.locate(self.pos(node), None if node == self.start else arrival)
        if spot:
            if fine.moves.is_breathless(spot):
                self._dived[node] = self._dived.get(before, 0) + 0.6
            fine.find(node, spot, self._dived.get(node, 0) > _BLOCKS_ON_ONE_BREATH, out)
        return plain

    def _find_hanging(
        self, cells: Cells, i: int, node: int, before: int, out: list[Option]
    ) -> None:
        """The moves from water, a ladder or a vine."""
        kind, allowed, limit, slow = cells.kind, moves.HANGING, self.limit, 1
        if not kind[i - UP] & FLOOR:  # a swimmer digs slowly, and a climber would slide off
            slow, limit = 5, limit if kind[i] & WATER else 0
        if kind[i + UP] & WATER:
            slow *= 5
            self._dived[node] = self._dived.get(before, 0) + 1
            breath = max(_BLOCKS_ON_ONE_BREATH - self._dived[node], 0) * SWIM
            limit = min(limit, int(breath / slow))  # a dig must end before the air does
            if self._dived[node] > _BLOCKS_ON_ONE_BREATH:
                allowed = moves.BREATHLESS
        for move in allowed:
            move.find(cells, i, limit, slow, out)

    def _undermines(self, node: int, after: int) -> bool:
        """Whether a step that turns back on its own route would dig away a floor just left."""
        column, came = after >> 10, self._came
        if column == node >> 10:
            return False
        draining = self.grid.draining_from is not None  # which empties a column to its top
        for _ in range(_LONGEST_TRENCH if draining else 3):
            if node not in came:
                break
            node = came[node][0]
            if node >> 10 == column:
                return draining or abs(node - after) < 4
        return False

    def _cells(self, key: int) -> Cells | None:
        """The section's grid, or None at the rim of what a node id can hold."""
        if not all(16 <= part < 1008 for part in (key >> 20, key >> 10 & 1023, key & 1023)):
            return None
        x, y, z = self.pos(key)
        return self.grid.section((x >> 4, y >> 4, z >> 4))


def _node_at(origin: Pos, pos: Pos) -> int:
    return (pos[0] - origin[0]) * NODE_X + (pos[2] - origin[2]) * NODE_Z + pos[1] - origin[1]


def find_route(
    grid: Grid,
    start: Pos,
    goal: Goal,
    guide: HeuristicCosts | Chart,
    limit: int = ANY_DIG,
    most: int = 20_000,
    risks: tuple[Move, ...] = (),
) -> Incremental[Route]:
    """The route to the goal or, failing that within `most` nodes, to the best place near it.

    Whole cells are tried first, which is far quicker and serves wherever nothing is built.
    """

    def fitted(place: Pos, radius: int = _FITTINGS_NEAR) -> bool:
        return fitted_near(grid.data, grid.terrain, place, radius)

    stumbled = grid.stumbled is not None and math.dist(grid.stumbled, start) < _FITTINGS_NEAR
    fine = fitted(start, 2) and (stumbled or not grid.can_stand(start))
    search = Search(grid, start, limit, risks, fine)
    estimate = (
        _by_chart(search, goal, guide)
        if isinstance(guide, Chart)
        else _by_prices(search, goal, guide)
    )
    route = yield from _best_route(search, goal, estimate, most)
    if route.complete or fine:
        return route
    if not route.enclosed:
        thorough = route.nodes >= max(most, _THOROUGH) and limit <= FOLIAGE
        if not (
            thorough
            and (fitted(route.legs[-1].end if route.legs else start) or fitted(goal.target))
        ):
            return route
    search.refine()
    finer = yield from _best_route(search, goal, estimate, most)
    if finer.complete or (not finer.enclosed and (route.enclosed or finer.nodes < most)):
        return finer
    return route._replace(nodes=route.nodes + finer.nodes)


def _best_route(
    search: Search, goal: Goal, estimate: Callable[[int], float], most: int
) -> Incremental[Route]:
    grid, gx = search.grid, search.local(goal.target)[0]
    best, nodes = search.start, 0
    best_score = estimate(best) + _unrest(grid, search.pos(best))
    unseen = not grid.terrain.loaded(goal.target[0], goal.target[2])
    for node in search.visit(estimate):
        if node is None:
            if search.fine and search.fine.moves.work > _FINE_EFFORT * most:
                nodes = most
                break
            yield
            continue
        nodes += 1
        if abs((node >> 20) - gx) <= goal.radius and goal.reached(search.pos(node)):
            return Route(search.legs(node), True, False, search.cost[node], nodes)
        score = estimate(node) + search.cost[node] / 8
        if score < best_score and (score := score + _unrest(grid, search.pos(node))) < best_score:
            best, best_score = node, score
            if unseen and search.cost[node] > _LEAST_SEGMENT and _at_rim(grid, search.pos(node)):
                return Route(search.legs(node), False, False, search.cost[node], nodes)
        if nodes >= most:
            break
    return Route(search.legs(best), False, nodes < most, search.cost[best], nodes)


def _at_rim(grid: Grid, feet: Pos) -> bool:
    """Whether the loaded land ends here, so that only walking can show more of the way."""
    x, _, z = feet
    return not all(grid.terrain.loaded(x + dx, z + dz) for dx in (-1, 1) for dz in (-1, 1))


def _unrest(grid: Grid, feet: Pos) -> float:
    """How poor a place this is to stop and think."""
    x, y, z = feet
    flags = grid.flags(feet)
    if flags & CLIMB or grid.flags((x, y + 1, z)) & WATER:
        return 10 * _STOP_AFLOAT
    return _STOP_AFLOAT if flags & WATER else 0


def _by_chart(search: Search, goal: Goal, chart: Chart) -> Callable[[int], float]:
    gx, _, gz = search.local(goal.target)
    box, ticks = chart
    (x0, y0, z0), (x1, y1, z1) = search.local(box.low), search.local(box.high)

    def estimate(node: int) -> float:
        x, y, z = node >> 20, node & 1023, node >> 10 & 1023
        if not (x0 <= x < x1 and y0 <= y < y1 and z0 <= z < z1):
            return math.inf
        left = ticks[(y - y0) * box.up + (z - z0) * box.south + x - x0]
        return left * _CHART_WEIGHT + (abs(x - gx) + abs(z - gz)) * 0.1

    return estimate


def _by_prices(search: Search, goal: Goal, prices: HeuristicCosts) -> Callable[[int], float]:
    gx, gy, gz = search.local(goal.target)
    # In rock a goal's wide reach is no help: only digging right up to it gives sight of it.
    low, high = (gy - min(goal.below, 1), gy) if goal.buried else (gy - goal.below, gy + goal.above)
    slack = min(goal.radius, 1) if goal.buried else goal.radius * 0.7
    level, stair, corner = prices

    def estimate(node: int) -> float:
        dx, dz, y = abs((node >> 20) - gx), abs((node >> 10 & 1023) - gz), node & 1023
        rise = low - y if y < low else y - high if y > high else 0
        along = (dx + dz * corner if dx > dz else dz + dx * corner) - slack
        # The small share of `along` breaks ties towards the goal where stairs must wind anyway.
        if along > rise:
            return rise * stair + (along - rise) * level + along * 0.1
        return rise * stair + along * 0.1

    return estimate


def still_possible(grid: Grid, leg: Leg) -> bool:
    """Whether a planned leg can be made as the terrain is now."""
    if isinstance(leg.move, Passage):
        return leg.move.is_open(grid)
    cells, i = grid.at(leg.start)
    dx, dz = leg.heading
    step = dx * NODE_X + dz * NODE_Z + leg.end[1] - leg.start[1]
    options: list[Option] = []
    leg.move.find(cells, i, ANY_DIG, 1, options)
    return any(option[0] == step for option in options)
