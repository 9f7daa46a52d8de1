"""Looking past the next vein: what the rest of an order would cost from each one.

The nearest vein may be a lone block that leads nowhere. So from each, the whole tour is played
through greedily, and the bot makes for the one where the way there and the rest cost least.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.astar.trail import ground_height
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import WATER
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Positions

Ticks = NDArray[np.float32]

_MOST_VEINS = 300
_BLOCKS_PER_TICK = 500
_HORIZON = 14  # veins; the cost of any more is reckoned from that of these
_VISIT = 40  # ticks at each vein: to think, to turn about in it, and for the last drop
_OVERLAND, _SURFACING = 7, 50  # ticks: for a block of the walk out and home, and for two lids
_COLUMNS_PER_TICK = 100
_UNSEEN = 150  # ticks for each block that no known vein gives
_SLOWEST_DIG = 60
_DEEPSLATE = 4  # the level from which there is more of it than of stone
_TOUCHING = [step for step in product((-1, 0, 1), repeat=3) if any(step)]


def veins_of(found: Positions) -> Incremental[list[list[Pos]]]:
    """The blocks that touch each other. The order of `found` is kept, among veins and in each."""
    rank = {(x, y, z): place for place, (x, y, z) in enumerate(found.tolist())}
    left, veins, spent = set(rank), [], 0
    for first in rank:
        if first not in left:
            continue
        left.remove(first)
        vein = [first]
        for x, y, z in vein:
            joined = left.intersection([(x + dx, y + dy, z + dz) for dx, dy, dz in _TOUCHING])
            left -= joined
            vein += joined
            if (spent := spent + 1) % _BLOCKS_PER_TICK == 0:
                yield
        veins.append(sorted(vein, key=rank.__getitem__))
        if len(veins) == _MOST_VEINS:
            break
    return veins


def digging_between(grid: Grid, starts: Positions, ends: Positions) -> Ticks:
    """Roughly the ticks through solid rock from each start to each end, and later back."""
    x, y, z = starts.astype(np.float32).T[:, :, None]
    to_x, to_y, to_z = ends.astype(np.float32).T.copy()
    stone, slate = (min(grid.dig_cost(rock), _SLOWEST_DIG) for rock in ("stone", "deepslate"))
    span = np.abs(to_y - y)
    deep = np.clip((_DEEPSLATE - np.minimum(y, to_y) + 0.5) / (span + 1), 0, 1)
    dig = stone + (slate - stone) * deep
    along = np.maximum(np.abs(to_x - x) + np.abs(to_z - z) - 2, 0)
    rise = np.maximum(span - 1, 0)
    stairs, steep = np.minimum(rise, along), np.maximum(rise - along, 0)
    ticks = stairs * (3 * dig + costs.JUMP_UP) + (along - stairs) * (2 * dig + costs.STEP)
    # The pillar in a shaft that leads up is dug away again on the way back.
    digs = np.where(to_y > y, 2, 1) if grid.sinks else 3
    return np.asarray(ticks + steep * (digs * dig + costs.JUMP_UP), np.float32)


def shafts_to(grid: Grid, ends: Positions) -> Incremental[Ticks]:
    """The ticks of a new shaft from the surface to each end, and back. None is sunk in water."""
    tops, wet = ends.copy(), np.zeros(len(ends), np.bool_)
    if not grid.sinks:
        return np.full(len(ends), np.inf, np.float32)
    for i, (x, y, z) in enumerate(ends.tolist()):
        tops[i, 1] = height = ground_height(grid, x, z, y)
        wet[i] = grid.flags((x, height, z)) & WATER
        if i % _COLUMNS_PER_TICK == _COLUMNS_PER_TICK - 1:
            yield
    return np.where(wet, np.inf, digging_between(grid, tops, ends).diagonal()).astype(np.float32)


def ways_between(grid: Grid, starts: Positions, ends: Positions, shafts: Ticks) -> Ticks:
    """Through the rock or, where that is quicker, up the last shaft and down a new one."""
    gaps = (starts[:, None, ::2] - ends[:, ::2]).astype(np.float32)
    overland = _OVERLAND * np.hypot(gaps[..., 0], gaps[..., 1]) + _SURFACING + shafts
    return np.asarray(np.minimum(digging_between(grid, starts, ends), overland), np.float32)


def rest_of_tour(between: Ticks, sizes: Ticks, wanted: float) -> Ticks:
    """For each vein, the ticks from there until so many blocks are had in all."""
    rows = at = np.arange(len(sizes))
    short = np.maximum(wanted - sizes[at], 0)
    ticks = np.zeros(len(sizes), np.float32)
    closed = np.zeros(between.shape, np.float32)
    for _ in range(min(_HORIZON, len(sizes) - 1)):
        if not short.any():
            break
        closed[rows, at] = np.inf
        ways = between[at] + _VISIT
        gains = np.minimum(sizes, np.maximum(short, 1)[:, None])
        at = (ways / gains + closed).argmin(axis=1)
        ticks += ways[rows, at] * (short > 0)
        short = np.maximum(short - sizes[at], 0)
    each = ticks / (wanted - short) if len(sizes) > _HORIZON else _UNSEEN
    return np.asarray(ticks + short * each, np.float32)
