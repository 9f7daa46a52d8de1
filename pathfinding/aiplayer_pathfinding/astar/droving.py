"""A way that farm animals can follow: no door, ladder or leap, and nothing dug or placed."""

import math
from collections.abc import Container

from aiplayer_pathfinding.astar.local_search import Ways
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import WATER
from aiplayer_world.geometry import Pos, Vec, foot_of

_MOST_CELLS, _CELLS_PER_TICK = 16000, 150
_GREED = 1.5
_SWIM_TOLL, _SHUNNED_TOLL = 2, 8  # in steps on the level
_HEADWAY = 12  # blocks that part of a way has to gain


def find_drove(
    grid: Grid, start: Pos, point: Vec, within: float, shunned: Container[Pos]
) -> Incremental[list[Pos] | None]:
    """The cells after the start, or the first part of them if the point is not yet in view."""
    ways = Ways(grid, start)

    def left(feet: Pos) -> float:
        return math.dist(foot_of(feet), point)

    def toll(feet: Pos) -> float:
        if grid.protection.hazards.against(feet):
            return math.inf
        return _SWIM_TOLL * bool(grid.flags(feet) & WATER) + _SHUNNED_TOLL * (feet in shunned)

    nearest = start
    cells = ways.explore(lambda feet: ways.cost[feet] + _GREED * left(feet), _MOST_CELLS, toll)
    for count, feet in enumerate(cells, 1):
        if left(feet) <= within:
            return ways.to(feet)
        nearest = min(nearest, feet, key=left)
        if count % _CELLS_PER_TICK == 0:
            yield
    return ways.to(nearest) if left(nearest) < left(start) - _HEADWAY else None
