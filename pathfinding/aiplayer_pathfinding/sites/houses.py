"""The search for ground to put a house on."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from aiplayer_pathfinding.blueprints.house import ROOF, House
from aiplayer_pathfinding.blueprints.wants import weeds
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FLOOR, HAZARD, SOLID
from aiplayer_world.geometry import SIDES, Pos

_UP_AND_DOWN = 16  # blocks from the owner's level
_UNEVEN, _UNEVEN_APRON = 2, 1  # the highest bump and the deepest dip
_LEAF, _BLOCK_AWAY = 0.3, 0.7  # as dear as so many blocks of levelling


def sites(grid: Grid, near: Pos, size: int, radius: int) -> Iterator[House]:
    """Houses on wild ground with a way round them: first those near by with little to level."""
    plot = size + 2
    low = near[0] - radius, near[1] - _UP_AND_DOWN, near[2] - radius
    high = near[0] + radius + 1, near[1] + _UP_AND_DOWN, near[2] + radius + 1
    height, free, leaves = _lie_of_the_land(grid, low, high)

    heights = sliding_window_view(height, (plot, plot))
    level = np.rint(heights[:, :, 1:-1, 1:-1].mean(axis=(2, 3))).astype(np.int16)
    off = np.abs(heights - level[:, :, None, None])
    limits = np.pad(np.full((size, size), _UNEVEN), 1, constant_values=_UNEVEN_APRON)
    fits = ((off <= limits) & sliding_window_view(free, (plot, plot))).all(axis=(2, 3))

    zs, xs = np.nonzero(fits)
    middle = radius - plot // 2
    away = np.hypot(xs - middle, zs - middle) + 2 * np.abs(level[fits] - _UP_AND_DOWN)
    foliage = sliding_window_view(leaves, (plot, plot))[fits].sum(axis=(1, 2))
    cost = off[fits][:, 1:-1, 1:-1].sum(axis=(1, 2)) + _LEAF * foliage + _BLOCK_AWAY * away
    for i in np.argsort(cost, kind="stable"):
        x, z = int(xs[i]), int(zs[i])
        corner = low[0] + x + 1, low[1] + int(level[z, x]), low[2] + z + 1
        front = max(SIDES, key=lambda s: (middle - x) * s.offset[0] + (middle - z) * s.offset[2])
        yield House(corner, size, front)


def _lie_of_the_land(
    grid: Grid, low: Pos, high: Pos
) -> tuple[NDArray[np.int16], NDArray[np.bool_], NDArray[np.int64]]:
    """By column: the level over the ground, whether a house may stand there, and low leaves."""
    kinds, blocks = grid.materials, grid.data.blocks
    states = grid.terrain.region(low, high)
    flags = kinds.flags[states]
    height = ground_levels(grid, states)
    over = np.arange(len(states))[:, None, None] - height  # 0 in the cell that feet would be in

    firm = ((over == -1) & (flags & (FLOOR | HAZARD) == FLOOR)).any(axis=0)
    needed = (over >= 0) & (over <= ROOF + _UNEVEN)
    clear = (weeds(grid.data) | blocks.mask(["air", "cave_air"])) & (blocks.fluid == 0)
    wet = (over < 0) & (over >= -_UNEVEN - 1) & (blocks.fluid[states] != 0)
    spoilt = ((needed & ~clear[states]) | wet).any(axis=0)
    in_view = height < len(states) - ROOF
    leaves = (kinds.wild_leaves[states] & (over >= 0) & (over <= ROOF)).sum(axis=0)
    return height, firm & in_view & ~spoilt, leaves


def ground_levels(grid: Grid, states: NDArray[np.uint16]) -> NDArray[np.int16]:
    """By column of a region: the layer just over its highest earth or rock."""
    kinds = grid.materials
    ground = (kinds.natural & ~kinds.foliage & (kinds.flags & SOLID != 0))[states]
    levels: NDArray[np.int16] = (len(states) - ground[::-1].argmax(axis=0)).astype(np.int16)
    return levels
