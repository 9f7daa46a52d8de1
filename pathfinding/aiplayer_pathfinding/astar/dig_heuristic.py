"""What it costs to get down to a buried goal from everywhere around it, caves and soil counted.

A search that takes all ground for rock digs straight past a cave, and one that does not floods the
whole surface first. So the ground is priced beforehand, a level at a time from the goal upwards.
Only steps that can be climbed back are counted. The chart just guides the search, which still
applies every rule.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.cells import BELOW, Box, Bytes
from aiplayer_pathfinding.costs import BLOCKED
from aiplayer_pathfinding.goals import Chart, Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import WATER
from aiplayer_world.geometry import Pos

Ticks = NDArray[np.int32]

_LEAST_DEPTH = 4  # blocks; above that there is little to choose
_FURTHEST, _WIDEST, _MARGIN = 48, 40, 8  # blocks sideways: to the start, round the goal, round both
_ROUND_A_SHAFT = 16  # blocks; a cave that is further off saves nothing
_OVERHEAD = 4
_CELLS_PER_TICK, _THINNEST = 60_000, 8  # a slab is read with as many levels of margin
_SEARCHES_PER_TICK = 40  # for the shapes of builds
_NO_WAY = 1 << 15  # ticks for a closed cell. Finite, so that costs can be summed along a row
_STEP = int(costs.STEP)  # rounded down, as there are no diagonals here
_STAIR = round(costs.STEP + costs.fall(1))
_SHAFT = round(costs.JUMP_UP)
_ROUNDS = 2  # of sweeps along both axes: a way on one level has up to three bends


def chart_descent(grid: Grid, start: Pos, goal: Goal) -> Incremental[Chart | None]:
    """None if the goal is not well below the start, is far off, or has no way down to it."""
    (x, y, z), (gx, gy, gz) = start, goal.target
    if y - gy < _LEAST_DEPTH or max(abs(x - gx), abs(z - gz)) > _FURTHEST:
        return None
    widest = _ROUND_A_SHAFT if grid.sinks else _WIDEST
    reach, lowest = min(y - gy + _MARGIN, widest), gy - min(goal.below, 1)
    box = Box(
        (min(gx - reach, x - _MARGIN), lowest, min(gz - reach, z - _MARGIN)),
        (max(gx + reach, x + _MARGIN) + 1, y + _OVERHEAD, max(gz + reach, z + _MARGIN) + 1),
    )
    ticks = np.full(box.shape, _NO_WAY, np.int32)
    row, cell, slack = gz - box.low[2], gx - box.low[0], min(goal.radius, 1)
    ticks[: gy - lowest + 1, row - slack : row + slack + 1, cell] = 0
    ticks[: gy - lowest + 1, row, cell - slack : cell + slack + 1] = 0

    for searched, _ in enumerate(grid.protection.builds.look_over(box), 1):
        if searched % _SEARCHES_PER_TICK == 0:
            yield
    thickness = max(_THINNEST, _CELLS_PER_TICK // box.up)
    for bottom in range(0, len(ticks), thickness):
        top = min(bottom + thickness, len(ticks))
        for height, (walking, stepping, sinking) in enumerate(
            _levels(grid, box, bottom, top), bottom
        ):
            _spread_along(ticks[height], walking)
            if height + 1 < len(ticks):
                _spread_up(ticks[height] + stepping, ticks[height + 1])
                if grid.sinks:
                    np.minimum(ticks[height + 1], ticks[height] + sinking, out=ticks[height + 1])
        yield
    chart = Chart(box, ticks.reshape(-1).data)
    return chart if chart.ticks[box.indexes([start])[0]] < _NO_WAY else None


def _levels(grid: Grid, box: Box, bottom: int, top: int) -> Iterator[tuple[Ticks, Ticks, Ticks]]:
    """For each level, the ticks to enter its cells from the side, by a stair and by a shaft."""
    (x0, y0, z0), (x1, _, z1) = box.low, box.high
    slab = Box((x0, y0 + bottom - BELOW, z0), (x1, y0 + top + 3, z1))
    _, flags, clear, ceiling, toll = (layer.reshape(slab.shape) for layer in grid.layers(slab))
    for y in range(BELOW, BELOW + top - bottom):
        drowned = flags[y + 1] & WATER != 0
        feet = _ticks(toll[y]) + _ticks(clear[y]) + drowned * np.int32(_NO_WAY)
        yield (
            _STEP + feet + _ticks(ceiling[y + 1]),
            _STAIR + feet + _ticks(clear[y + 1]) + _ticks(ceiling[y + 2]),
            _SHAFT + feet + ((clear[y] == 0) | (toll[y] != 0)) * np.int32(_NO_WAY),
        )


def _ticks(cells: Bytes) -> Ticks:
    ticks: Ticks = cells + (cells == BLOCKED) * np.int32(_NO_WAY)
    return ticks


def _spread_along(ticks: Ticks, entering: Ticks) -> None:
    """Lower each cell's cost to that of a walk or a tunnel to a cheaper one on its level."""
    sums = entering.cumsum(0, np.int32), entering.cumsum(1, np.int32).T
    for _ in range(_ROUNDS):
        for rows, steps, after in zip((ticks, ticks.T), (entering, entering.T), sums, strict=True):
            before = after - steps
            rows[:] = np.minimum.accumulate(rows - before) + before
            rows[:] = np.minimum.accumulate((rows + after)[::-1])[::-1] - after


def _spread_up(ticks: Ticks, above: Ticks) -> None:
    """Lower each cost on the level above to that of a step down to a cell beside it."""
    for rows, steps in ((above, ticks), (above.T, ticks.T)):
        np.minimum(rows[1:], steps[:-1], out=rows[1:])
        np.minimum(rows[:-1], steps[1:], out=rows[:-1])
