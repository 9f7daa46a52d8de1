"""Where to farm with no bucket and no fence: rows on a shore, or single plants on fit ground."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.protection.relief import UNSEEN, Column, column_of, columns_around
from aiplayer_world.gamedata import WATER, GameData
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.landmarks import Plot
from aiplayer_world.search import Mask, Positions, find_blocks

TILLABLE = ("grass_block", "dirt")
WATERED_WITHIN = 4  # blocks

_TILE, _WIDEST = 8, 20  # blocks: of the squares that are compared, and from a plot's middle
_TOO_FAR = 200  # blocks, at which a full plot is worth no more than none at hand
_DIG_TOLL = 3  # blocks from the middle, that it is worth to spare a dig
_BANK_WORTH, _CELLS_PER_BLOCK = 0.8, 0.4  # to a well: of a level cell, and of a block less to walk
_BETWEEN_STEPS = 5  # blocks
_CHECKS_PER_TICK = 24
_MOST_WEIGHED = 4000  # blocks of ground


class _Soil(NamedTuple):
    cell: Pos  # above it
    banked: bool  # the cell has to be dug out


@lru_cache(maxsize=4)
def weeds(data: GameData) -> Mask:
    """By state: air, and the wild plants and snow that give way to a crop."""
    blocks = data.blocks
    names = {kind.name for kind in blocks.types if kind.replaceable and "fire" not in kind.name}
    names |= data.block_tags["small_flowers"] | {"pink_petals", "wildflowers", "leaf_litter"}
    dry: Mask = blocks.fluid == 0
    return blocks.mask(names - {"unloaded", "wither_rose"}) & dry


def is_watered(grid: Grid, cell: Pos) -> bool:
    """Whether the farmland under a cell stays moist."""
    (x, y, z), reach = cell, WATERED_WITHIN
    states = grid.terrain.region(
        (x - reach, y - 1, z - reach), (x + reach + 1, y + 1, z + reach + 1)
    )
    return bool((grid.data.blocks.fluid.take(states) == WATER).any())


def find_rows(
    grid: Grid,
    crop: str,
    near: Pos,
    count: int,
    radius: int,
    is_free: Callable[[Pos], bool],
    watered: bool = True,
) -> Generator[None, None, Plot | None]:
    """Up to so many cells in every other row. A bank that is one block too high is cut back."""
    soils = yield from _soils_near(grid, near, radius, watered)
    while soils:
        middle = _best_middle(soils, near, 2 * count)
        gaps = {it: math.dist(it.cell[::2], middle) for it in soils}
        soils = [it for it in soils if gaps[it] > _WIDEST]
        around = (it for it, gap in gaps.items() if gap <= _WIDEST)
        chosen: list[Pos] = []
        for number, soil in enumerate(sorted(around, key=lambda s: gaps[s] + _DIG_TOLL * s.banked)):
            if len(chosen) < 3 * count and is_free(soil.cell):
                chosen.append(soil.cell)
            if len(chosen) < 3 * count and number % _CHECKS_PER_TICK == 0:
                yield
        if plot := _laid_out(grid, crop, chosen, count, watered):
            return plot
    return None


def find_well(
    grid: Grid, near: Pos, radius: int, is_free: Callable[[Pos], bool]
) -> Generator[None, None, Pos | None]:
    """The block to dig out and fill with water, so that the most soil lies at its level."""
    side, reach = 2 * radius + 1, WATERED_WITHIN
    x0, z0 = near[0] - radius, near[2] - radius
    tops = np.full((side + 2 * reach,) * 2, UNSEEN, np.int32)
    for soil in (yield from _soils_near(grid, near, radius, watered=False)):
        tops[soil.cell[2] - z0 + reach, soil.cell[0] - x0 + reach] = soil.cell[1] - 1

    def rise(dx: int, dz: int) -> NDArray[np.int32]:
        shifted = tops[reach + dz :, reach + dx :][:side, :side]
        return shifted - tops[reach:-reach, reach:-reach]

    rises = [rise(dx, dz) for dx, dz in product(range(-reach, reach + 1), repeat=2)]
    worth = sum(((it == 0) + _BANK_WORTH * (it == 1) for it in rises), np.zeros((side, side)))
    worth -= np.hypot(*(np.indices((side, side)) - radius)) * _CELLS_PER_BLOCK
    rimmed = np.logical_and.reduce([rise(dx, dz) == 0 for dx, _, dz in (s.offset for s in SIDES)])
    fit = np.argwhere(rimmed & (tops[reach:-reach, reach:-reach] != UNSEEN))
    for z, x in fit[np.argsort(-worth[tuple(fit.T)], kind="stable")].tolist():
        x, y, z = well = x0 + x, tops.item(z + reach, x + reach), z0 + z
        around = ((x + dx, y, z + dz) for dx, dz in product((0, -2, 2), repeat=2))
        if x % 2 and grid.flags((x, y - 1, z)) & SOLID:  # between two rows
            if all(map(is_free, around)):
                return well
            yield
    return None


def _soils_near(
    grid: Grid, near: Pos, radius: int, watered: bool
) -> Generator[None, None, list[_Soil]]:
    soils: list[_Soil] = []
    for column in columns_around(column_of(near), math.ceil(radius / 16)):
        if column in grid.terrain.columns:
            found = _soils_of(grid, column, watered)
            soils += (it for it in found if math.dist(it.cell, near) <= radius)
            yield
    return soils


def _soils_of(grid: Grid, column: Column, watered: bool) -> Iterator[_Soil]:
    blocks, reach = grid.data.blocks, WATERED_WITHIN
    relief = grid.protection.builds.land.relief(column)
    tillable = blocks.mask(TILLABLE)
    open_land = tillable.take(relief.top) & ~relief.wet & (relief.height != UNSEEN)
    if not open_land.any():
        return
    low, high = int(relief.height[open_land].min()) - 1, int(relief.height[open_land].max()) + 3
    x0, z0 = 16 * column[0], 16 * column[1]
    states = grid.terrain.region(
        (x0 - reach, low, z0 - reach), (x0 + 16 + reach, high, z0 + 16 + reach)
    )
    water = blocks.fluid.take(states) == WATER
    if watered and not water.any():
        return
    inner, free = states[:, reach:-reach, reach:-reach], weeds(grid.data)
    near_water, beside_water = _within(water, reach), _within(water, 1)
    for z, x in np.argwhere(open_land).tolist():
        y = relief.height.item(z, x) - low
        if not (tillable[inner[y, z, x]] and free[inner[y + 1 : y + 3, z, x]].all()):
            continue
        if not watered or near_water[y, z, x]:
            if not beside_water[y + 1, z, x]:
                yield _Soil((x0 + x, low + y + 1, z0 + z), False)
        elif near_water[y - 1, z, x] and tillable[inner[y - 1, z, x]]:
            yield _Soil((x0 + x, low + y, z0 + z), True)


def _within(cells: Mask, reach: int) -> Mask:
    """For the middle 16 by 16 of each level, whether one of the cells is that near."""
    shifts = range(WATERED_WITHIN - reach, WATERED_WITHIN + reach + 1)
    rows = np.logical_or.reduce([cells[:, :, by : by + 16] for by in shifts])
    near: Mask = np.logical_or.reduce([rows[:, by : by + 16] for by in shifts])
    return near


def _best_middle(soils: list[_Soil], near: Pos, wanted: int) -> tuple[float, float]:
    tiles = Counter((it.cell[0] // _TILE, it.cell[2] // _TILE) for it in soils)

    def middle(tile: tuple[int, int]) -> tuple[float, float]:
        return (tile[0] + 0.5) * _TILE, (tile[1] + 0.5) * _TILE

    def worth(tile: tuple[int, int]) -> float:
        about = sum(tiles[tile[0] + a, tile[1] + b] for a, b in product((-1, 0, 1), repeat=2))
        return min(about, wanted) / wanted - math.dist(middle(tile), near[::2]) / _TOO_FAR

    return middle(max(tiles, key=worth))


def _laid_out(grid: Grid, crop: str, chosen: list[Pos], count: int, watered: bool) -> Plot | None:
    """Bare farmland that is dry turns to dirt, so a dry plot has no margins."""
    rows = [cell for cell in chosen if cell[0] % 2 == 0][:count]
    about = {(x + dx, y, z) for x, y, z in rows for dx in (-1, 1)}
    margins = [cell for cell in chosen if cell in about and watered]
    used, steps = {*rows, *margins}, list[Pos]()
    for cell in (*margins, *rows):
        banks = (bank for side in SIDES if (bank := beside(cell, side)) not in used)
        apart = all(math.dist(cell, step) >= _BETWEEN_STEPS for step in steps)
        if apart and any(_is_a_ledge(grid, bank) for bank in banks):
            steps.append(cell)
    if len(rows) < len(steps) + 2:
        steps = [step for step in steps if step in margins]
    cells, bare = (tuple(it for it in each if it not in steps) for each in (rows, margins))
    return Plot(crop, cells, bare, tuple(steps)) if cells else None


def _is_a_ledge(grid: Grid, pos: Pos) -> bool:
    return bool(grid.flags(pos) & SOLID and not grid.flags(beside(pos, Face.UP)) & SOLID)


def find_spots(
    grid: Grid,
    ground: Collection[str],
    near: Pos,
    count: int,
    radius: int,
    suits: Callable[[Pos], bool],
    apart: int = 1,
) -> Generator[None, None, list[Pos]]:
    """The nearest free cells on such ground that `suits` accepts, so many blocks `apart`."""
    terrain, free, spots = grid.terrain, weeds(grid.data), list[Pos]()

    def is_bare(places: Positions) -> Mask:
        (x0, y0, z0), (x1, y1, z1) = places.min(0).tolist(), (places.max(0) + 1).tolist()
        over = terrain.region((x0, y0 + 1, z0), (x1, y1 + 1, z1))
        bare: Mask = free.take(over[places[:, 1] - y0, places[:, 2] - z0, places[:, 0] - x0])
        return bare

    mask = grid.data.blocks.mask(ground)
    found = yield from find_blocks(terrain, mask, near, radius, _MOST_WEIGHED, is_bare)
    for number, (x, y, z) in enumerate(found.tolist()):
        if len(spots) == count:
            break
        spaced = all(max(abs(x - a), abs(z - b)) >= apart for a, _, b in spots)
        if spaced and suits((x, y + 1, z)):
            spots.append((x, y + 1, z))
        if number % (4 * _CHECKS_PER_TICK) == 0:
            yield
    return spots
