"""Where a body may leave the middle of its cells and go at full speed: wild ground, still water."""

from typing import NamedTuple

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar import moves
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.pace import obstacles
from aiplayer_pathfinding.astar.search import still_possible
from aiplayer_pathfinding.cells import AFLOAT, UP
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, FLOOR, HAZARD, SOLID, TILLED, WATER
from aiplayer_pathfinding.protection.builds import YARD
from aiplayer_world.geometry import Pos

_STRIDES = (moves.WALK, moves.DIAGONAL, moves.ASCEND, moves.DESCEND)
_DEEPEST_STEP = 2  # blocks; any more leaves nothing to spare before a fall hurts
_DEEPEST_DIVE = 3  # blocks
_HUSH = 12  # blocks round a sculk sensor or a shrieker
_SCAFFOLD_REACH = 6  # blocks, within which scaffolding may be taken down on the way


class Surface(NamedTuple):
    """What a falling body ends on."""

    height: float  # of a floor, or of the bottom of the top block of water
    wet: bool


class OpenGround:
    """A cell with a toll is not open, which keeps a berth round hazards, and off farmland."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._surfaces: dict[Pos, Surface | None] = {}
        self._levels: dict[Pos, int | None] = {}

    def forget(self) -> None:
        """Call when the terrain has changed."""
        self._surfaces.clear()
        self._levels.clear()

    def admits(self, leg: Leg) -> bool:
        """Whether a leg needs nothing but the keys, and no care."""
        grid, (x, y, z) = self.grid, leg.end
        if leg.move not in _STRIDES or leg.start[1] - y > _DEEPEST_STEP:
            return False
        if not (self.holds(leg.start) and self.holds(leg.end)) or obstacles(grid, leg):
            return False
        gaps = (max(abs(x - a), abs(y - b), abs(z - c)) for a, b, c in grid.scaffolding)
        if any(gap <= _SCAFFOLD_REACH for gap in gaps):
            return False
        heard = any(grid.protection.hazards.listeners.around(leg.end, _HUSH))
        return not heard and still_possible(grid, leg)

    def holds(self, feet: Pos) -> bool:
        cells, i = self.grid.at(feet)
        kind = cells.kind
        if cells.clear[i] or cells.clear[i + UP] or (kind[i] | kind[i + UP]) & CLIMB:
            return False
        if kind[i] & WATER:
            plain = cells.toll[i] == AFLOAT
        else:
            plain = not cells.toll[i] and bool(kind[i - UP] & FLOOR)
        return plain and self.grid.nearness(feet) < YARD

    def is_wet(self, cell: Pos) -> bool:
        return bool(self.grid.flags(cell) & WATER)

    def is_wall(self, cell: Pos) -> bool:
        return self.grid.flags(cell) & (SOLID | HAZARD) == SOLID

    def may_brush(self, cell: Pos) -> bool:
        """Whether a runner's shoulder or heel may reach into a column, which may be a drop."""
        x, y, z = cell
        return not any(self.grid.flags((x, y + up, z)) & (HAZARD | TILLED) for up in (-1, 0, 1))

    def level_near(self, feet: Pos) -> int | None:
        """The level of the feet in that column, if it is no more than a step up or down."""
        if feet not in self._levels:
            x, y, z = feet
            cells, i = self.grid.at(feet)
            levels = (y + 1,) if cells.clear[i] else () if cells.clear[i + UP] else (y, y - 1)
            self._levels[feet] = next((at for at in levels if self.holds((x, at, z))), None)
        return self._levels[feet]

    def surface_at(self, cell: Pos) -> Surface | None:
        """Where a body comes to rest from a cell, if that is open and not far."""
        if cell not in self._surfaces:
            self._surfaces[cell] = self._find_surface(cell)
        return self._surfaces[cell]

    def _find_surface(self, cell: Pos) -> Surface | None:
        x, y, z = cell
        if (self.grid.flags((x, y + 1, z)) | self.grid.flags((x, y + 2, z))) & HAZARD:
            return None  # a jump takes the head higher than any toll has looked
        for level in range(y, y - costs.SAFE_FALL - 2, -1):
            flags = self.grid.flags((x, level, z))
            if flags & (HAZARD | CLIMB):
                return None
            if flags & FLOOR:
                if not self.holds(feet := (x, level + 1, z)):
                    return None
                if self.is_wet(feet):
                    return Surface(level + 1, True)
                cells, i = self.grid.at(feet)
                return Surface(level + cells.level[i] / 16, False)
            if flags & WATER:
                tops = range(level, level + _DEEPEST_DIVE)
                top = next((at for at in tops if not self.is_wet((x, at + 1, z))), None)
                return Surface(top, True) if top is not None and self.holds((x, top, z)) else None
            if flags & SOLID:
                return None
        return None
