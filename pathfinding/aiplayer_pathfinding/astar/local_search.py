"""Short ways on foot, with nothing dug, placed or opened: a mob's, or the bot's in a fight.

They are small enough to be found within a tick, and take no account of the bot's own bans.
"""

import math
from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from aiplayer_pathfinding.costs import SAFE_FALL
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FLOOR, HAZARD, SOLID, TILLED, WATER
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of

Rating = Callable[[Pos], float]

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))  # in turn, so that neighbours share a corner
_BARRED = SOLID | HAZARD
_JUMP, _SWIM, _CORNER = 2.5, 3.0, math.sqrt(2)  # in steps on the level
_SHOULDER = 0.35  # blocks; half a body, and a little more
_CHASE_CELLS, _FLIGHT_CELLS, _PEN_CELLS = 150, 100, 2500
_FLIGHT_TOLL = 0.12  # the safety that one more step has to gain
_AT_LARGE = 32  # blocks; what can walk so far from where it stands is in no pen


class Ways:
    """The cheapest ways from one cell."""

    def __init__(self, grid: Grid, start: Pos) -> None:
        self._grid = grid
        self._came: dict[Pos, Pos] = {}
        self.start = start
        self.cost = {start: 0.0}

    def explore(self, priority: Rating, most: int, toll: Rating | None = None) -> Iterator[Pos]:
        """Yield up to `most` cells, the lowest `priority` first."""
        heap, done = [(0.0, self.start)], set[Pos]()
        while heap and len(done) < most:
            feet = heappop(heap)[1]
            if feet in done:
                continue
            done.add(feet)
            yield feet
            for place, price in steps(self._grid, feet):
                if place not in done:
                    total = self.cost[feet] + price + (toll(place) if toll else 0)
                    if total < self.cost.get(place, math.inf):
                        self.cost[place], self._came[place] = total, feet
                        heappush(heap, (priority(place), place))

    def to(self, place: Pos) -> list[Pos]:
        """The cells after the start."""
        way = []
        while place != self.start:
            way.append(place)
            place = self._came[place]
        return way[::-1]


def steps(grid: Grid, feet: Pos) -> list[tuple[Pos, float]]:
    """The cells one step away, and what each step costs."""
    x, y, z = feet
    found = [_step(grid, feet, x + dx, z + dz) for dx, dz in _SIDES]
    level = [step is not None and step[0][1] == y for step in found]
    for n, (dx, dz) in enumerate(_SIDES):
        if level[n] and level[n - 1]:
            corner = _step(grid, feet, x + dx + _SIDES[n - 1][0], z + dz + _SIDES[n - 1][1])
            if corner and corner[0][1] == y:
                found.append((corner[0], corner[1] * _CORNER))
    return [step for step in found if step]


def _step(grid: Grid, feet: Pos, x: int, z: int) -> tuple[Pos, float] | None:
    flags, y = grid.flags, feet[1]
    legs, head = flags((x, y, z)), flags((x, y + 1, z))
    if head & (_BARRED | WATER) or legs & HAZARD:
        return None
    if legs & SOLID:
        roofed = (flags((x, y + 2, z)) | flags((feet[0], y + 2, feet[2]))) & _BARRED
        return ((x, y + 1, z), _JUMP) if legs & (FLOOR | TILLED) == FLOOR and not roofed else None
    for fall in range(SAFE_FALL + 1):
        if legs & WATER:
            return (x, y - fall, z), _SWIM + fall
        legs = flags((x, y - fall - 1, z))
        if legs & _BARRED:
            firm = legs & FLOOR and not (fall and legs & TILLED)
            return ((x, y - fall, z), 1.0 + fall * fall / 2) if firm else None
    return None


def is_level(grid: Grid, position: Vec, yaw: float, blocks: float) -> bool:
    """Whether a body can run straight along a heading for so far, with no step up or down."""
    x, y, z = position
    east, south = -math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    level = ground_under(grid, position)[1]
    cells = {
        block_at((x + east * n / 2 + south * side, level, z + south * n / 2 - east * side))
        for n in range(1, math.ceil(2 * blocks) + 1)
        for side in (-_SHOULDER, _SHOULDER)
    }
    return y < level + 0.5 and all(_step(grid, c, c[0], c[2]) == (c, 1.0) for c in cells)


def ground_under(grid: Grid, position: Vec) -> Pos:
    """The cell that a body stands in, or is about to land in."""
    x, y, z = block_at(position)
    if grid.flags((x, y, z)) & FLOOR:  # on a slab, or a path
        return x, y + 1, z
    for level in range(y, y - SAFE_FALL, -1):
        if grid.flags((x, level, z)) & WATER or grid.flags((x, level - 1, z)) & SOLID:
            return x, level, z
    return x, y, z


def way_to(grid: Grid, start: Pos, point: Vec, within: float, longest: float) -> list[Pos] | None:
    """A way of at most `longest` steps to a cell so near a point. None if there is none."""
    ways = Ways(grid, start)

    def left(feet: Pos) -> float:
        return math.dist(foot_of(feet), point) - within

    for feet in ways.explore(lambda feet: ways.cost[feet] + 1.3 * left(feet), _CHASE_CELLS):
        if ways.cost[feet] + left(feet) > 1.3 * longest:
            break
        if left(feet) <= 0 and ways.cost[feet] <= longest:
            return ways.to(feet)
    return None


def way_to_safety(grid: Grid, start: Pos, safety: Rating, toll: Rating) -> list[Pos]:
    """A way to the safest cell that is worth its steps; empty if none is better than the start."""
    ways = Ways(grid, start)
    worth = {start: safety(start)}

    def priority(feet: Pos) -> float:
        worth[feet] = safety(feet) - _FLIGHT_TOLL * ways.cost[feet]
        return ways.cost[feet] / 3 - worth[feet]

    return ways.to(max(ways.explore(priority, _FLIGHT_CELLS, toll), key=worth.__getitem__))


def is_penned(grid: Grid, position: Vec, penned: dict[Pos, bool]) -> bool:
    """Whether an animal is shut in. `penned` gathers the answer by cell, for the rest of a herd."""
    start = ground_under(grid, position)
    if grid.flags(start) & SOLID:  # so small that it stands in the fence's own cell
        return True
    if start in penned:
        return penned[start]
    ways = Ways(grid, start)
    for feet in ways.explore(lambda feet: -math.dist(feet, start), _PEN_CELLS):
        if penned.get(feet) is False or math.dist(feet, start) > _AT_LARGE:
            penned.update(dict.fromkeys([start, *ways.to(feet)], False))
            return False
    penned.update(dict.fromkeys(ways.cost, True))
    return True


def pen_walked(grid: Grid, position: Vec) -> Enclosure | None:
    """All the ground that an animal can walk to, if something ends its walks."""
    walked: dict[Pos, bool] = {}
    if is_penned(grid, position, walked):
        return Enclosure.of([ground_under(grid, position), *walked])
    return None
