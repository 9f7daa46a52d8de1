"""The way that the bot came underground, kept so that the way out is a walk."""

from collections.abc import Sequence
from itertools import product

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID
from aiplayer_world.geometry import Pos

_RIM, _PIT = 12, 4  # blocks: out to the land around, and under that


def ground_height(grid: Grid, x: int, z: int, lowest: int) -> int:
    """The level over a column's highest ground, or `lowest`. Trees and roofs are not ground."""
    top = max(grid.terrain.min_y + grid.terrain.height, lowest + 1)
    column = grid.terrain.region((x, lowest, z), (x + 1, top, z + 1)).ravel()
    kinds = grid.materials
    ground = kinds.natural[column] & ~kinds.foliage[column] & (kinds.flags[column] & SOLID != 0)
    return lowest + int(ground.nonzero()[0].max(initial=-1)) + 1


def under_sky(grid: Grid, feet: Pos) -> bool:
    x, y, z = feet
    return feet not in grid.own_shafts.open and ground_height(grid, x, z, y + 2) == y + 2


def level_around(grid: Grid, feet: Pos) -> int:
    """That of the land round a hollow, or the feet's own if that is no higher."""
    x, y, z = feet
    ring = [(x + dx, z + dz) for dx, dz in product((-_RIM, 0, _RIM), repeat=2) if dx or dz]
    heights = [ground_height(grid, *spot, y) for spot in ring if grid.terrain.loaded(*spot)]
    # Not the median: most of the ring may lie in the same ravine.
    return sorted(heights)[2 * len(heights) // 3] if heights else y


class Trail:
    """Feet positions since the last one on the surface, with every loop cut out."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.cells: list[Pos] = []
        self._index: dict[Pos, int] = {}

    def visit(self, feet: Pos) -> None:
        if feet in self._index:
            self._cut(self._index[feet])
        elif under_sky(self._grid, feet) and not self._has_led_into_a_pit(feet):
            self._cut(0)
        self._index[feet] = len(self.cells)
        self.cells.append(feet)

    @property
    def shaft_depth(self) -> int:
        """The blocks that the way out takes, to pillar up the bot's own shafts."""
        return sum(cell in self._index for cell in self._grid.own_shafts.open)

    def forget(self) -> None:
        self._cut(0)

    def take_up(self, cells: Sequence[Pos]) -> None:
        """An earlier way down, at whose end the bot now is, becomes the way out."""
        self.cells[:] = cells
        self._index = {feet: step for step, feet in enumerate(cells)}

    def waypoints_out(self, spacing: int = 16) -> list[Pos]:
        """Places on the way back to the sky, near enough to each other for small searches."""
        return self.cells[:-1:spacing][::-1]

    def _has_led_into_a_pit(self, feet: Pos) -> bool:
        """A ravine's floor is under the sky, but the way that led there may be the only one."""
        rim = feet[1] + _PIT
        return len(self.cells) > 1 and self.cells[0][1] >= rim <= level_around(self._grid, feet)

    def _cut(self, length: int) -> None:
        for feet in self.cells[length:]:
            del self._index[feet]
        del self.cells[length:]
