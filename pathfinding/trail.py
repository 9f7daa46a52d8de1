"""The way that the bot came underground, kept so that the way out is a walk."""

from pathfinding.grid import Grid
from pathfinding.materials import SOLID
from world.geometry import Pos


def under_sky(grid: Grid, feet: Pos) -> bool:
    """Whether no ground lies overhead; trees and roofs are not ground."""
    x, y, z = feet
    top = max(grid.terrain.min_y + grid.terrain.height, y + 3)
    column = grid.terrain.region((x, y + 2, z), (x + 1, top, z + 1)).ravel()
    kinds = grid.materials
    ground = kinds.natural[column] & ~kinds.foliage[column] & (kinds.flags[column] & SOLID != 0)
    return not ground.any()


class Trail:
    """Feet positions since the last one under the sky, with every loop cut out."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.cells: list[Pos] = []
        self._index: dict[Pos, int] = {}

    def visit(self, feet: Pos) -> None:
        if feet in self._index:
            self._cut(self._index[feet])
        elif under_sky(self._grid, feet):
            self._cut(0)
        self._index[feet] = len(self.cells)
        self.cells.append(feet)

    def forget(self) -> None:
        self._cut(0)

    def waypoints_out(self, spacing: int = 16) -> list[Pos]:
        """Places on the way back to the sky, near enough to each other for small searches."""
        return self.cells[:-1:spacing][::-1]

    def _cut(self, length: int) -> None:
        for feet in self.cells[length:]:
            del self._index[feet]
        del self.cells[length:]
