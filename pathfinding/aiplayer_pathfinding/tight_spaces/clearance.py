"""Where a body fits, worked out from the collision shapes under its footprint.

Places are in tenths of a block. Those half a block apart have footprints that overlap, so a body
that fits in both at one height also fits all the way between them.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from aiplayer_pathfinding.tight_spaces.fittings import (
    BUBBLES,
    CLIMBING,
    GROUND,
    HOLDS,
    SCAFFOLD,
    SWIMMING,
    UNSAFE,
    WEB,
    WIRE,
    fittings,
)
from aiplayer_pathfinding.tight_spaces.latches import Latch
from aiplayer_world.contact import climbable
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Box, Pos
from aiplayer_world.motion import PRONE
from aiplayer_world.scaffolding import PLATE
from aiplayer_world.switches import switchgear
from aiplayer_world.tables import HANGING_SCAFFOLD, tables
from aiplayer_world.terrain import Terrain

MIDDLE = 5  # tenths
BAND = 4  # levels that share one reading of a column
_BELOW, _ABOVE = 5, 4  # levels round a band that a fall or a jump from it may touch
_SLACK = 1e-6
NUDGE = 0.06  # blocks

Pair = tuple[int, int]
Latches = frozenset[Latch]
AS_FOUND: Latches = frozenset()


class Stop(NamedTuple):
    """A height at which the body can stay: on a floor, or held by a ladder or water."""

    y: float
    kind: int


class Gap(NamedTuple):
    """Free space, from a floor to a ceiling."""

    floor: float
    ceiling: float
    stops: list[Stop]  # the lowest first


class Column(NamedTuple):
    gaps: list[Gap]
    hinged: list[Pos]  # what a hand can swing, under the footprint
    thin: bool  # some ledge is near, that only a body flush with the cell's side can stand on


def cells_under(tenths: int) -> tuple[int, ...]:
    """Along one axis."""
    return (tenths // 10,) if tenths % 10 else (tenths // 10 - 1, tenths // 10)


class Clearance:
    """Keeps what it has read, so it serves only while the terrain stays as it is."""

    def __init__(self, data: GameData, terrain: Terrain) -> None:
        self.read = 0  # columns so far
        self._data = data
        self._terrain = terrain
        self._fittings = fittings(data)
        self._by_hand = switchgear(data).by_hand.data
        self._scaffold = tables(data.blocks).scaffold
        self._stacks: dict[Pos, list[tuple[int, int]]] = {}
        self._columns: dict[tuple[int, int, int, Latches], Column] = {}

    def column(self, x: int, y: float, z: int, latches: Latches = AS_FOUND) -> Column:
        key = x, math.floor(y) // BAND, z, latches
        if (column := self._columns.get(key)) is None:
            column = self._columns[key] = self._measure(*key)
        return column

    def stop_at(
        self, x: int, y: float, z: int, latches: Latches = AS_FOUND, within: float = _SLACK
    ) -> tuple[Gap, Stop] | None:
        for gap in self.column(x, y, z, latches).gaps:
            for stop in gap.stops:
                if abs(stop.y - y) <= within:
                    return gap, stop
        return None

    def _stack(self, x: int, band: int, z: int) -> list[tuple[int, int]]:
        """The height and state of each block that is not air."""
        if (stack := self._stacks.get((x, band, z))) is None:
            get, air = self._terrain.get, self._data.blocks.air
            levels = range(band * BAND - _BELOW, (band + 1) * BAND + _ABOVE)
            stack = [(y, state) for y in levels if (state := get(x, y, z)) != air]
            self._stacks[x, band, z] = stack
        return stack

    def _nudged(self, x: int, band: int, z: int, cells: list[Pair]) -> tuple[float, float]:
        """A body on a border grazes the post of a wall, and gets by if it gives way a little."""
        posts, east, south = self._fittings.posts, set(), set()
        for cx, cz in cells:
            if any(posts[state] for _, state in self._stack(cx, band, cz)):
                east.add(0 if x % 10 else 1 if 10 * cx < x else -1)
                south.add(0 if z % 10 else 1 if 10 * cz < z else -1)
        return x + sum(east) * 10 * NUDGE, z + sum(south) * 10 * NUDGE

    def _measure(self, x: int, band: int, z: int, latches: Latches) -> Column:
        self.read += 1
        table, swung = self._fittings, {pos: new for each in latches for pos, new in each.leaves}
        solids: list[tuple[float, float, int]] = []
        inside: dict[int, int] = {}  # by level
        rungs: dict[int, int] = {}  # how many of the cells there can be climbed
        plates: dict[float, int] = {}
        hinged, thin = [], False
        cells = [(cx, cz) for cx in cells_under(x) for cz in cells_under(z)]
        east, south = self._nudged(x, band, z, cells)
        for cx, cz in cells:
            for y, state in self._stack(cx, band, cz):
                traits = table.inside[state]
                if self._by_hand[state]:
                    hinged.append((cx, y, cz))
                if swung:
                    state = swung.get((cx, y, cz), state)
                if table.thin[state]:
                    thin = True
                    if climbable(self._data, state, self._terrain.get(cx, y - 1, cz)):
                        traits |= CLIMBING
                if traits:
                    inside[y] = inside.get(y, 0) | traits & ~CLIMBING
                    rungs[y] = rungs.get(y, 0) + bool(traits & CLIMBING)
                if scaffold := self._scaffold[state]:
                    plates[y + 1] = GROUND | SCAFFOLD
                    if scaffold == HANGING_SCAFFOLD:
                        plates[y + PLATE] = GROUND
                for low, high in _heights(table.boxes[state], east - 10 * cx, south - 10 * cz):
                    solids.append((y + low, y + high, table.on_top[state]))
        for y, count in rungs.items():
            if count == len(cells):  # on a border, the body's middle may be on either side
                inside[y] |= CLIMBING
        return Column(_gaps(solids, inside, plates), hinged, thin)


@lru_cache(maxsize=4096)
def _heights(boxes: tuple[Box, ...], x: float, z: float) -> tuple[tuple[float, float], ...]:
    """The bottom and top of each box under a footprint, whose middle is given from its cell."""
    west, east, north, south = (x - 3) / 10, (x + 3) / 10, (z - 3) / 10, (z + 3) / 10
    return tuple(
        {
            (y0, y1)
            for x0, y0, z0, x1, y1, z1 in boxes
            if x0 < east and x1 > west
            if z0 < south and z1 > north
        }
    )


def _gaps(
    solids: list[tuple[float, float, int]], inside: dict[int, int], plates: dict[float, int]
) -> list[Gap]:
    gaps = []
    floor, footing = -math.inf, UNSAFE
    for low, high, traits in [*sorted(solids), (math.inf, math.inf, UNSAFE)]:
        if low - floor >= PRONE.height:
            gaps.append(Gap(floor, low, _stops(floor, footing, low, inside, plates)))
        if high > floor:
            floor, footing = high, traits
        elif high == floor:
            footing |= traits
    return gaps


def _stops(
    floor: float, footing: int, ceiling: float, inside: dict[int, int], plates: dict[float, int]
) -> list[Stop]:
    found: dict[float, int] = {y: 0 for y, traits in inside.items() if traits & HOLDS}
    found.update(plates)
    found = {y: kind for y, kind in found.items() if floor < y <= ceiling - PRONE.height}
    if not footing & UNSAFE:
        found[floor] = GROUND | footing
    stops = []
    for y, kind in sorted(found.items()):
        if inside:
            level = math.floor(y)
            upper = inside.get(level + 1, 0) | (inside.get(level + 2, 0) if y - level > 0.2 else 0)
            kind |= inside.get(level, 0) | upper & (WEB | WIRE)
            if kind & SWIMMING:
                kind |= upper & BUBBLES
        stops.append(Stop(y, kind))
    return stops
