"""Where stations can stand round one body: all in sight, and none in the way out."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product

from aiplayer_pathfinding.costs import BLOCKED
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FALLS, SOLID
from aiplayer_world.geometry import Face, Pos, Vec, beside, block_at
from aiplayer_world.sight import REACH, aim

_LEGS_KEPT_CLEAR = 12
_SAMPLES = 40  # along a line of sight, so about every tenth of a block
_SURE_REACH = REACH - 0.5
_WALLS = sorted(
    product(range(-3, 4), (0, 1, 2), range(-3, 4)),
    key=lambda d: math.hypot(d[0], d[2]) + 0.1 * d[1],
)


def way_out(trail: Sequence[Pos]) -> set[Pos]:
    """The cells that the body needs on the last legs of its trail, with room to jump."""
    return {(x, y + dy, z) for x, y, z in trail[-_LEGS_KEPT_CLEAR:] for dy in range(3)}


def is_corridor(grid: Grid, pos: Pos) -> bool:
    """Whether a block here would close a passage between two walls."""
    north, south, west, east = (
        bool(grid.flags(beside(pos, face)) & SOLID)
        for face in (Face.NORTH, Face.SOUTH, Face.WEST, Face.EAST)
    )
    return north == south != west == east


def lines_of_sight(grid: Grid, eye: Vec, blocks: Iterable[Pos]) -> set[Pos]:
    """The cells that must stay open for those of these blocks that are in sight to remain so."""
    cells = set()
    for hit in filter(None, (aim(grid.terrain, eye, pos) for pos in blocks)):
        for share in (step / _SAMPLES for step in range(_SAMPLES)):
            x, y, z = (a + (b - a) * share for a, b in zip(eye, hit.point, strict=True))
            cells.add(block_at((x, y, z)))
    return cells


def niches(grid: Grid, feet: Pos, eye: Vec, taken: Collection[Pos]) -> Iterator[Pos]:
    """Blocks of the walls in sight that a station can take the place of, the nearest first."""
    for pos in ((feet[0] + dx, feet[1] + dy, feet[2] + dz) for dx, dy, dz in _WALLS):
        firm = pos not in taken and grid.flags(beside(pos, Face.DOWN)) & SOLID
        if firm and is_wall(grid, pos) and aim(grid.terrain, eye, pos, _SURE_REACH):
            yield pos


def is_wall(grid: Grid, pos: Pos) -> bool:
    """Rock that is safe to dig out, and that is nobody's and no floor of the way home."""
    if pos in grid.own or pos in grid.kept or grid.flags(pos) & (SOLID | FALLS) != SOLID:
        return False
    cells, i = grid.at(pos)
    return 0 < cells.top[i] < BLOCKED and not grid.off_limits(pos)
