"""The shape of a small house, and the search for ground to put it on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FLOOR, HAZARD, SOLID, materials
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import SIDES, Face, Pos, beside

ROOF = 3  # blocks over the floor
_UP_AND_DOWN = 16  # blocks from the owner's level
_UNEVEN, _UNEVEN_APRON = 2, 1  # the highest bump and the deepest dip
_LEAF, _BLOCK_AWAY = 0.3, 0.7  # as dear as so many blocks of levelling
_WEEDS = """
    grass short_grass tall_grass fern large_fern dead_bush bush firefly_bush short_dry_grass
    tall_dry_grass leaf_litter wildflowers pink_petals brown_mushroom red_mushroom snow vine
    glow_lichen moss_carpet pale_moss_carpet pale_hanging_moss crimson_roots warped_roots
    nether_sprouts sunflower lilac rose_bush peony
"""


@dataclass(frozen=True, slots=True)
class House:
    """Four walls and a flat roof. `corner` is the lowest wall block with the least x and z."""

    corner: Pos
    size: int
    front: Face

    @property
    def door(self) -> Pos:
        return self._middle_of(self.front)

    @property
    def doorstep(self) -> Pos:
        return beside(self.door, self.front)

    @property
    def torch(self) -> Pos:
        return beside(self._middle_of(self.front.opposite), self.front)

    def layer(self, height: int, margin: int = 0) -> list[Pos]:
        x, y, z = self.corner
        span = range(-margin, self.size + margin)
        return [(x + dx, y + height, z + dz) for dx, dz in product(span, span)]

    def ring(self, height: int, margin: int = 0) -> list[Pos]:
        within = set(self.layer(height, margin - 1))
        return [cell for cell in self.layer(height, margin) if cell not in within]

    def courses(self) -> list[list[Pos]]:
        """The walls and the roof, in batches to be laid one after the other.

        A face above the eye cannot be clicked from below, so the back wall begins as a flight of
        steps. From those one block is set at each height, and the rest are set sideways against it.
        """
        steps = self._in_back_wall((1, 0), (0, 0), (-1, 0), (0, 1), (-1, 1), (-1, 2), (-1, ROOF))
        spared = {*steps, self.door, beside(self.door, Face.UP)}
        rest = [*map(self.ring, range(ROOF + 1)), self.layer(ROOF, -1)]
        return [[step] for step in steps] + [[c for c in each if c not in spared] for each in rest]

    def over_the_steps(self) -> list[Pos]:
        """The part of the back wall that has to be open while the steps are in use."""
        return self._in_back_wall((0, 2), (1, 2), (1, 1))

    def _in_back_wall(self, *places: tuple[int, int]) -> list[Pos]:
        (x, y, z), (dz, _, dx) = self._middle_of(self.front.opposite), self.front.offset
        return [(x + along * dx, y + up, z + along * dz) for along, up in places]

    def _middle_of(self, side: Face) -> Pos:
        (x, y, z), (dx, _, dz) = self.corner, side.offset
        along = {-1: 0, 0: self.size // 2, 1: self.size - 1}
        return x + along[dx], y, z + along[dz]


@lru_cache(maxsize=4)
def weeds(data: GameData) -> NDArray[np.bool_]:
    """By state: what grows or lies by itself, and may be cleared from a site."""
    names = [*_WEEDS.split(), *data.block_tags["small_flowers"] - {"wither_rose"}]
    return data.blocks.mask(names) | materials(data).wild_leaves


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
    ground = kinds.natural[states] & ~kinds.foliage[states] & (flags & SOLID != 0)
    height = (len(states) - ground[::-1].argmax(axis=0)).astype(np.int16)
    over = np.arange(len(states))[:, None, None] - height  # 0 in the cell that feet would be in

    firm = ((over == -1) & (flags & (FLOOR | HAZARD) == FLOOR)).any(axis=0)
    needed = (over >= 0) & (over <= ROOF + _UNEVEN)
    clear = (weeds(grid.data) | blocks.mask(["air", "cave_air"])) & (blocks.fluid == 0)
    wet = (over < 0) & (over >= -_UNEVEN - 1) & (blocks.fluid[states] != 0)
    spoilt = ((needed & ~clear[states]) | wet).any(axis=0)
    in_view = height < len(states) - ROOF
    leaves = (kinds.wild_leaves[states] & (over >= 0) & (over <= ROOF)).sum(axis=0)
    return height, firm & in_view & ~spoilt, leaves
