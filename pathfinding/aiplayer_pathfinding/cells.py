"""What a box of blocks costs a walker, cell by cell, worked out with numpy on flat arrays."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.costs import BLOCKED
from aiplayer_pathfinding.materials import (
    ASKEW,
    CLIMB,
    CURRENT,
    FALLS,
    FLOOR,
    HAZARD,
    LAVA,
    SLOW,
    SOLID,
    TILLED,
    WATER,
    WET,
)
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask

Flags = NDArray[np.uint16]
Bytes = NDArray[np.uint8]
_T = TypeVar("_T", bound=np.generic)

# A section's cells have a margin from its neighbours, so that no move ever reads two sections.
SIDE, BELOW, ABOVE = 2, 5, 8
EAST = 1
SOUTH = 16 + 2 * SIDE
UP = SOUTH * SOUTH
CORNER = BELOW * UP + SIDE * SOUTH + SIDE  # the index of the section's own first cell

# The toll of still water. A sprint-swim takes 5 ticks a block, but a short one is only paddled.
AFLOAT = 4

_FALL_TICKS, _UNDRAINABLE = 4, 1 << 16


@dataclass(frozen=True, slots=True)
class Cells:
    """One section as a search reads it."""

    kind: bytes  # material flags
    clear: bytes  # ticks to make the cell passable, or BLOCKED
    top: bytes  # the same for the highest cell of a passage: BLOCKED too if gravel would fall in
    toll: bytes  # extra ticks for having one's feet here, or BLOCKED if nothing holds them
    level: bytes  # where feet rest here, in sixteenths: 16 on a whole block, 8 on a slab
    # The blocks fallen from a cell, and onto what.
    shaft: Callable[[int], tuple[int, int]] = field(compare=False)
    has_door: bool
    low: Pos  # of its first cell


class Layers(NamedTuple):
    """The arrays that `Cells` are made of, for a box of any size."""

    states: NDArray[np.intp]
    flags: Flags
    clear: Bytes
    top: Bytes
    toll: Bytes


class Box:
    """The blocks from `low` up to `high`, flat in the order y, z, x.

    The neighbours of a cell on a face of the box are not to be trusted.
    """

    __slots__ = ("high", "low", "shape", "south", "up")

    def __init__(self, low: Pos, high: Pos) -> None:
        self.low, self.high = low, high
        self.shape = high[1] - low[1], high[2] - low[2], high[0] - low[0]
        self.south = self.shape[2]
        self.up = self.shape[1] * self.south

    def over(self, cells: NDArray[_T], rise: int = 1) -> NDArray[_T]:
        """For each cell, the value of the one `rise` higher."""
        return np.concatenate((cells[rise * self.up :], np.zeros(rise * self.up, cells.dtype)))

    def under(self, cells: NDArray[_T]) -> NDArray[_T]:
        return np.concatenate((np.zeros(self.up, cells.dtype), cells[: -self.up]))

    def beside(self, cells: Mask) -> Mask:
        out, south = np.zeros(len(cells), np.bool_), self.south
        out[south:-south] = cells[: -2 * south] | cells[2 * south :]
        out[1:-1] |= cells[:-2] | cells[2:]
        return out

    def touching(self, cells: Mask) -> Mask:
        near: Mask = self.beside(cells) | self.over(cells) | self.under(cells)
        return near

    def indexes(self, places: Iterable[Pos]) -> list[int]:
        """Of those places that are inside."""
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        return [
            (y - y0) * self.up + (z - z0) * self.south + x - x0
            for x, y, z in places
            if y0 <= y < y1 and x0 <= x < x1 and z0 <= z < z1
        ]

    def cubes(self, cubes: Iterable[tuple[Pos, int]], any_height: bool = False) -> Mask:
        """The cells within any of these cubes, each given by its centre and radius."""
        corners = (((x - r, y - r, z - r), (x + r, y + r, z + r)) for (x, y, z), r in cubes)
        return self.between(corners, any_height)

    def between(self, corners: Iterable[tuple[Pos, Pos]], any_height: bool = False) -> Mask:
        """The cells within any of these boxes, each given by its lowest and its highest cell."""
        cells = np.zeros(self.shape, np.bool_)
        for low, high in corners:
            x, y, z = (
                slice(max(0, a - start), max(0, b + 1 - start))
                for a, b, start in zip(low, high, self.low, strict=True)
            )
            cells[slice(None) if any_height else y, z, x] = True
        return cells.ravel()


def section_box(key: Pos) -> Box:
    x, y, z = key[0] * 16, key[1] * 16, key[2] * 16
    return Box((x - SIDE, y - BELOW, z - SIDE), (x + 16 + SIDE, y + 16 + ABOVE, z + 16 + SIDE))


def index_in_section(pos: Pos) -> int:
    return CORNER + (pos[1] & 15) * UP + (pos[2] & 15) * SOUTH + (pos[0] & 15)


def place_of(low: Pos, i: int) -> Pos:
    """The cell at an index of the section whose box begins at `low`."""
    return low[0] + i % SOUTH, low[1] + i // UP, low[2] + i % UP // SOUTH


def blocked(cells: Mask) -> Bytes:
    """BLOCKED or 0. To or this into an array is many times quicker than to assign by a mask."""
    return cells.view(np.uint8) * np.uint8(BLOCKED)


def hanging_gravel(box: Box, flags: Flags) -> Mask:
    """Gravel that hangs over a hollow falls at the first touch, and takes its column along."""
    falls = flags & FALLS != 0
    hanging: Mask = falls & box.under(flags & SOLID == 0)
    for _ in range(3 if hanging.any() else 0):
        hanging |= falls & box.under(hanging)
    return hanging


def unsafe_to_open(box: Box, flags: Flags, hanging: Mask) -> Mask:
    """The cells that would let in liquid or gravel from the side, or liquid from above."""
    wet = flags & WET != 0
    unsafe: Mask = box.beside(wet | hanging) | box.over(wet)
    return unsafe


def drained(box: Box, flags: Flags, clear: Bytes) -> Bytes:
    """The ticks to clear each cell, and then all the sand or gravel that falls into it."""
    falls, solid = flags & FALLS != 0, flags & SOLID != 0
    each = np.where(clear == BLOCKED, _UNDRAINABLE, clear.astype(np.int32) + _FALL_TICKS) * falls
    total, pile = clear.astype(np.int32), solid
    for rise in range(1, ABOVE):
        pile = pile & box.over(falls, rise)
        total += box.over(each, rise) * pile
    ticks: Bytes = np.minimum(total, costs.ANY_DIG).astype(np.uint8)
    return ticks | blocked((total >= _UNDRAINABLE) | (clear == BLOCKED))


def crowned(box: Box, trunks: Mask, leaves: Mask) -> Mask:
    """The logs of trunks that reach up into leaves which grew there."""
    logs: Mask = trunks & box.touching(leaves)
    for _ in range(ABOVE):
        logs |= trunks & box.over(logs)
    return logs


def tolls(box: Box, flags: Flags, dreaded: Mask) -> Bytes:
    present = int(np.bitwise_or.reduce(flags))  # most boxes have few of these kinds
    below = box.under(flags)
    floorless = below & FLOOR == 0
    toll = dreaded.view(np.uint8) * np.uint8(costs.DANGER)

    def charge(cells: Mask, ticks: float) -> None:
        np.add(toll, cells.view(np.uint8) * np.uint8(ticks), out=toll)

    if present & WATER:
        water = flags & WATER != 0
        charge(water, AFLOAT)
        charge(box.over(water), costs.DIVE)
        charge(flags & CURRENT != 0, costs.CURRENT)
    if present & (HAZARD | ASKEW):
        shunned, lava = flags & (HAZARD | ASKEW) != 0, flags & LAVA != 0
        charge(box.beside(shunned | box.under(shunned) | box.over(shunned)), costs.BERTH)
        charge(box.beside(lava | box.under(lava)), costs.LAVA_SIDE)
    if present & (CLIMB | SLOW):
        charge((flags & CLIMB != 0) & floorless, costs.DRAG)
        charge(below & SLOW != 0, costs.DRAG)
    if present & TILLED:
        toll[below & TILLED != 0] = costs.TILLED
    return toll | blocked(floorless & (flags & (WATER | CLIMB) == 0))


def levels(box: Box, flags: Flags, heights: Bytes) -> Bytes:
    sunk = (16 - heights) * (flags & FLOOR).astype(np.uint8)
    covering = heights * (flags & SOLID == 0).view(np.uint8)  # a carpet, or thin snow
    level: Bytes = 16 - box.under(sunk) + covering
    return level
