"""Straight down through ground that is known, and back up on the blocks that came out of it.

A level of shaft takes one dig where a stair takes three, and is climbed in the same time. The climb
fills the shaft in again.
"""

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar.leg import SIDES, Option
from aiplayer_pathfinding.astar.moves import Lower, Pillar
from aiplayer_pathfinding.cells import UP, Cells
from aiplayer_pathfinding.costs import BLOCKED, FOLIAGE, SAFE_FALL
from aiplayer_pathfinding.materials import CLIMB, EMPTY, FLOOR, PERCH, WATER

_WHOLE = 16
_SOFT, _PICKUP = 60, 4  # ticks: for rock with any pickaxe, and a share of the wait for the drops
_WALLS = 3  # of the four sides: a tunnel may lead off on one


class Sink(Lower):
    """Dig the floor away, and land on a firm one with nothing harmful near it."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, toll = cells.kind, cells.clear, cells.toll
        if not FOLIAGE < (under := clear[i - UP]) <= limit or kind[i - UP] & PERCH:
            return
        for depth in range(1, SAFE_FALL + 1):
            j = i - depth * UP
            if depth > 1 and (clear[j] or not kind[j] & EMPTY):
                return
            if toll[j] != BLOCKED:
                # A pillar has to stand on that floor later.
                if not toll[j] and kind[j - UP] & FLOOR and cells.level[j] == _WHOLE:
                    out.append((-depth, under * slow + depth * costs.JUMP_UP, self))
                return


class Backfill(Pillar):
    """Up between walls, on rubble that costs nothing. With `digs`, through the rock overhead."""

    def __init__(self, digs: bool) -> None:
        self._digs = digs

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear = cells.kind, cells.clear
        if cells.level[i] != _WHOLE or not (kind[i] & EMPTY or clear[i]):
            return
        if (over := cells.top[i + 2 * UP]) == BLOCKED or kind[i + 2 * UP] & (WATER | CLIMB):
            return
        is_lid = kind[i + 2 * UP] & PERCH and limit >= FOLIAGE  # as little in the way as leaves
        if over and not is_lid and (over > limit or not self._digs):
            return
        begun = kind[i - UP] & PERCH and clear[i - UP] > FOLIAGE
        if begun or sum(clear[i + step] > FOLIAGE for step, _ in SIDES) >= _WALLS:
            out.append((1, costs.JUMP_UP + 1 + over, self))


class Scrounge(Backfill):
    """The same with empty pockets: the block is dug out of the wall first."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        walls = [dig for step, _ in SIDES if FOLIAGE < (dig := cells.top[i + UP + step]) <= _SOFT]
        found: list[Option] = []
        if walls and limit >= FOLIAGE:
            super().find(cells, i, limit, slow, found)
        out += [(step, ticks + min(walls) + _PICKUP, self) for step, ticks, _ in found]


SINK, BACKFILL, RAISE, SCROUNGE = Sink(), Backfill(False), Backfill(True), Scrounge(False)
