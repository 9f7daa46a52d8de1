"""A box of wanted blocks, with the order in which to lay them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.blueprints.wants import Footing, Need, Wanted, needs_by_state
from aiplayer_pathfinding.grid import Grid
from aiplayer_world.geometry import Pos

Course = tuple[Wanted, Iterable[Pos]]


class BuildStep(NamedTuple):
    """The next thing to do about one cell."""

    cell: Pos
    need: Need
    want: Wanted
    course: int


class WayUp(NamedTuple):
    """Built cells that have to be open, or opened again, while nothing of the top stands."""

    cells: tuple[Pos, ...]
    top: tuple[Pos, ...]


_NO_CLIMB = WayUp((), ())


@dataclass(frozen=True, slots=True, eq=False)
class Blueprint:
    """Courses are laid one after the other.

    The last is the door or the gate. It is hung from outside once all else is done, so that
    until then there is a way out.
    """

    low: Pos
    courses: NDArray[np.int16]  # by [y, z, x]: an index into `wants`, or -1 to leave the cell be
    wants: tuple[Wanted, ...]
    level: int  # from this height up, the site is cleared before anything is laid
    doorstep: Pos  # where the work begins and ends
    timber: frozenset[Pos] = frozenset()  # the logs of the trees on the site, in the box or not
    way_up: WayUp = _NO_CLIMB

    @classmethod
    def of(cls, courses: Iterable[Course], level: int, doorstep: Pos) -> "Blueprint":
        """A cell that is in several courses belongs to the last."""
        wants, lists = zip(*courses, strict=True)
        places = [np.array(list(cells), np.int64).reshape(-1, 3) for cells in lists]
        low, high = np.vstack(places).min(axis=0), np.vstack(places).max(axis=0)
        box = np.full((high - low + 1)[[1, 2, 0]], -1, np.int16)
        for number, cells in enumerate(places):
            x, y, z = (cells - low).T
            box[y, z, x] = number
        return cls((int(low[0]), int(low[1]), int(low[2])), box, wants, level, doorstep)

    @property
    def high(self) -> Pos:
        """Just beyond the box."""
        (x, y, z), (height, depth, width) = self.low, self.courses.shape
        return x + width, y + height, z + depth

    def covers(self, pos: Pos) -> bool:
        """Whether it is in the box, over it or under it."""
        return self.low[0] <= pos[0] < self.high[0] and self.low[2] <= pos[2] < self.high[2]

    def holds(self, pos: Pos) -> bool:
        """Whether it says what this cell should be."""
        x, y, z = (a - b for a, b in zip(pos, self.low, strict=True))
        return self.covers(pos) and 0 <= y < len(self.courses) and bool(self.courses[y, z, x] >= 0)

    def is_in_view(self, grid: Grid) -> bool:
        (x0, _, z0), (x1, _, z1) = self.low, self.high
        chunks = ((x, z) for x in range(x0, x1 + 15, 16) for z in range(z0, z1 + 15, 16))
        return all(grid.terrain.loaded(min(x, x1 - 1), min(z, z1 - 1)) for x, z in chunks)

    def steps(self, grid: Grid) -> list[BuildStep]:
        """One for each cell that is not as it should be, by course."""
        states = grid.terrain.region(self.low, self.high)
        need = np.zeros(states.shape, np.uint8)
        cells = [self.courses == number for number in range(len(self.wants))]
        for want, its in zip(self.wants, cells, strict=True):
            need[its] = needs_by_state(grid.data, want)[states[its]]
        for want, its in zip(self.wants, cells, strict=True):
            if isinstance(want, Footing):
                need[:-1][its[:-1] & (need[1:] != Need.PLACE)] = Need.NONE
        x0, y0, z0 = self.low
        cells_left = (
            ((x0 + x, y0 + y, z0 + z), want, number)
            for number, (want, its) in enumerate(zip(self.wants, cells, strict=True))
            for y, z, x in np.argwhere(its & (need != Need.NONE)).tolist()
        )
        return [BuildStep(at, need_at(grid, at, want), want, n) for at, want, n in cells_left]


def need_at(grid: Grid, cell: Pos, want: Wanted) -> Need:
    """As things stand now. Earth that a player was seen to place is not wild."""
    need = Need(needs_by_state(grid.data, want)[grid.terrain.get(*cell)])
    return Need.TAKEN if need is Need.DIG and grid.protection.builds.placed.by_hand(cell) else need
