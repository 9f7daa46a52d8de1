"""The plants that stand together as one field, with or without a fence."""

from collections.abc import Callable, Sequence

import numpy as np

from aiplayer_pathfinding.grid import Grid
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.search import Mask
from aiplayer_world.terrain import Terrain

WIDEST, UP_AND_DOWN = 32, 8  # blocks from the cell that a field is found by
BORDER = 3  # blocks to the next cane, cactus or bush
BEDS = (
    *("farmland", "wheat", "carrots", "potatoes", "beetroots", "nether_wart"),
    *("melon_stem", "attached_melon_stem", "pumpkin_stem", "attached_pumpkin_stem"),
)
FARMED = (*BEDS, "sugar_cane", "bamboo", "bamboo_sapling", "cactus", "sweet_berry_bush", "cocoa")

_PATH, _DITCH = 1, 2  # blocks: the widest that leave the beds on both sides one field


def cell_of(terrain: Terrain, block: Pos) -> Pos:
    """Where the plant stands, or would."""
    return beside(block, Face.UP) if terrain.name(block) == "farmland" else block


def field_cells(grid: Grid, middle: Pos) -> list[Pos]:
    """What lies behind another fence, or beyond a strip of other land, is another field."""
    terrain, (x, y, z) = grid.terrain, middle
    low = x0, y0, z0 = x - WIDEST, y - UP_AND_DOWN, z - WIDEST
    high = x + WIDEST + 1, y + UP_AND_DOWN + 1, z + WIDEST + 1
    states, mask = terrain.region(low, high), grid.data.blocks.mask
    farmed = mask(FARMED).take(states)
    farmed[1:] &= ~farmed[:-1]  # only the soil or the root of each
    beds, water = (np.logical_or.reduce(mask(it).take(states)) for it in (BEDS, ["water"]))
    start = np.zeros_like(beds)
    for at_x, _, at_z in _of_one_plot(grid, middle):
        if max(abs(at_x - x), abs(at_z - z)) <= WIDEST:
            start[at_z - z0, at_x - x0] = True

    def across(joined: Mask) -> Mask:
        return _widened(joined, _PATH + 1) | _widened(_widened(joined, 1) & water, _DITCH)

    joined = start | _flood(start & beds, beds, across)
    joined = _flood(joined, np.logical_or.reduce(farmed) & ~beds, lambda it: _widened(it, BORDER))
    fence_round = grid.protection.enclosures.around
    fence, found = fence_round(middle), np.argwhere(farmed & joined).tolist()
    cells = (cell_of(terrain, (x0 + dx, y0 + dy, z0 + dz)) for dy, dz, dx in found)
    return [cell for cell in cells if fence_round(cell) is fence]


def _of_one_plot(grid: Grid, cell: Pos) -> Sequence[Pos]:
    """A plot of the bot's own is one field, however the shore has scattered it."""
    plots = ((*plot.cells, *plot.margins) for plot in grid.protection.landmarks.plots.values())
    return next((cells for cells in plots if cell in cells), (cell,))


def _flood(joined: Mask, spots: Mask, reach: Callable[[Mask], Mask]) -> Mask:
    while (new := reach(joined) & spots & ~joined).any():
        joined = joined | new
    return joined


def _widened(spots: Mask, by: int) -> Mask:
    wide = spots.copy()
    for grown in (wide, wide.T):
        for _ in range(by):
            grown[1:] |= grown[:-1].copy()
            grown[:-1] |= grown[1:].copy()
    return wide
