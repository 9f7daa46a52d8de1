"""The way that the bot came underground, kept so that the way out is a walk."""

from pathfinding.grid import Grid
from pathfinding.materials import SOLID
from world.geometry import Pos


def ground_height(grid: Grid, x: int, z: int, lowest: int) -> int:
    """The level over a column's highest ground, or `lowest`. Trees and roofs are not ground."""
    top = max(grid.terrain.min_y + grid.terrain.height, lowest + 1)
    column = grid.terrain.region((x, lowest, z), (x + 1, top, z + 1)).ravel()
    kinds = grid.materials
    ground = kinds.natural[column] & ~kinds.foliage[column] & (kinds.flags[column] & SOLID != 0)
    return lowest + int(ground.nonzero()[0].max(initial=-1)) + 1


def under_sky(grid: Grid, feet: Pos) -> bool:
    x, y, z = feet
    return ground_height(grid, x, z, y + 2) == y + 2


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
