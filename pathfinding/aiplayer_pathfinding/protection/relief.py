"""The land as the bot found it, and how it looks from above."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.protection.signs import GROUND, TIMBER, Signs
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask, may_hold
from aiplayer_world.terrain import States, Terrain

Column = tuple[int, int]
Heights = NDArray[np.int16]

UNSEEN = 4096  # the height of land that is not loaded
_PROBED = 8  # blocks under the top, for what that rests on
_MOST_WORKED = 512  # columns whose own changes are remembered
_Z, _X = np.indices((16, 16))


class Relief(NamedTuple):
    """Maps [z, x] of the highest ground. Plants and trees are no ground; a roof is."""

    height: Heights
    top: States
    bed: States  # the first block of another kind under the top
    depth: Heights  # of the top's kind, or 0 if that goes deeper than is probed
    wet: Mask
    timber: Mask  # logs stand on the top, too high to jump


class Land:
    """The terrain without the bot's own digs and scaffolding, which are as regular as any build."""

    def __init__(self, terrain: Terrain, signs: Signs) -> None:
        self.terrain = terrain
        self.signs = signs
        self.revision = 0  # goes up whenever a relief that was known may have changed
        self._found: dict[Column, dict[Pos, int]] = {}
        self._reliefs: dict[Column, Relief] = {}

    def remember(self, pos: Pos, state: int) -> None:
        """What was here before the bot changed it."""
        self._found.setdefault(column_of(pos), {}).setdefault(pos, state)
        if len(self._found) > _MOST_WORKED:
            del self._found[next(iter(self._found))]

    def remembers(self, pos: Pos) -> bool:
        return pos in self._found.get(column_of(pos), ())

    def forget(self, pos: Pos) -> None:
        self._found.get(column_of(pos), {}).pop(pos, None)

    def region(self, low: Pos, high: Pos) -> States:
        states = self.terrain.region(low, high)
        (x0, y0, z0), (x1, y1, z1) = low, high
        for column in columns_between(low, high):
            for (x, y, z), state in self._found.get(column, {}).items():
                if y0 <= y < y1 and x0 <= x < x1 and z0 <= z < z1:
                    states[y - y0, z - z0, x - x0] = state
        return states

    def relief(self, column: Column) -> Relief:
        if column not in self._reliefs:
            self._reliefs[column] = self._survey(column)
        return self._reliefs[column]

    def is_surveyed(self, column: Column) -> bool:
        return column in self._reliefs

    def around(self, column: Column, reach: int) -> Relief:
        """Of a column and so many more to each side."""
        side, (cx, cz) = 2 * reach + 1, column
        span = range(-reach, reach + 1)
        parts = [self.relief((cx + dx, cz + dz)) for dz in span for dx in span]
        maps = (np.array(each).reshape(side, side, 16, 16) for each in zip(*parts, strict=True))
        return Relief._make(each.swapaxes(1, 2).reshape(16 * side, -1) for each in maps)

    def shows_from_above(self, pos: Pos) -> bool:
        """Whether a change here may change a relief that is known."""
        known = self._reliefs.get(column_of(pos))
        return known is not None and pos[1] >= known.height[pos[2] & 15, pos[0] & 15] - 1

    def outdate(self, column: Column) -> None:
        if self._reliefs.pop(column, None):
            self.revision += 1

    def _survey(self, column: Column) -> Relief:
        terrain, forms, (cx, cz) = self.terrain, self.signs.forms, column
        if column not in terrain.columns:
            return self._unseen()
        lowest = terrain.min_y >> 4
        levels = reversed(range(lowest, lowest + (terrain.height >> 4)))
        standing = (sy for sy in levels if may_hold(terrain, (cx, sy, cz), self.signs.standing))
        high = 16 * next(standing, lowest) + 17
        low = high - 33
        while True:
            states = self.region((16 * cx, low, 16 * cz), (16 * cx + 16, high, 16 * cz + 16))[::-1]
            kinds = forms.take(states)
            ground = kinds[:-_PROBED] & GROUND != 0
            floored = ground.any(axis=0)
            if floored.all() or low < terrain.min_y - _PROBED:
                break
            low -= 32
        down = np.where(floored, ground.argmax(axis=0), len(ground) - 1)
        under = states[down + np.arange(_PROBED)[:, None, None], _Z, _X]
        types = terrain.blocks.type_of.take(under)
        depth = (types != types[0]).argmax(axis=0)
        logs = [kinds[np.maximum(down - rise, 0), _Z, _X] & TIMBER != 0 for rise in (1, 2)]
        return Relief(
            (high - 1 - down).astype(np.int16),
            under[0],
            under[depth, _Z, _X],
            depth.astype(np.int16),
            terrain.blocks.fluid.take(states[np.maximum(down - 1, 0), _Z, _X]) != 0,
            logs[0] & logs[1],
        )

    def _unseen(self) -> Relief:
        unloaded = np.full((16, 16), self.terrain.blocks.unloaded, np.uint16)
        level, nowhere = np.zeros((16, 16), np.int16), np.zeros((16, 16), np.bool_)
        return Relief(level + np.int16(UNSEEN), unloaded, unloaded, level, nowhere, nowhere)


def column_of(pos: Pos) -> Column:
    return pos[0] >> 4, pos[2] >> 4


def columns_between(low: Pos, high: Pos) -> Iterator[Column]:
    along_x, along_z = (range(low[axis] >> 4, ((high[axis] - 1) >> 4) + 1) for axis in (0, 2))
    return product(along_x, along_z)


def columns_around(column: Column, reach: int) -> Iterator[Column]:
    cx, cz = column
    return product(range(cx - reach, cx + reach + 1), range(cz - reach, cz + reach + 1))
