"""Where a mob can walk: round walls, up one block, down three, and never over a fence."""

import heapq
import math
from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np

from aiplayer_world.gamedata import LAVA, WATER, Blocks
from aiplayer_world.geometry import Pos
from aiplayer_world.terrain import Terrain

OPEN, FLOOR, WET, BARRED = range(4)
MOST_DROP = 3

_WATER_COST = 8
_GREED = 1.5  # vanilla's weight on the distance left
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SHUNNED = ("cactus", "fire", "soul_fire", "magma_block", "sweet_berry_bush", "unloaded")
_MOST_REMEMBERED = 10000  # columns of blocks

Steps = list[tuple[Pos, float]]


@cache
def footings(blocks: Blocks) -> bytes:
    """By state, what a cell is to a mob."""
    tops = np.array([max((box[4] for box in shape), default=0.0) for shape in blocks.shapes])
    top = tops[blocks.shape_of]
    kinds = np.select([top > 1, top >= 0.5, blocks.fluid == WATER], [BARRED, FLOOR, WET], OPEN)
    doors = blocks.mask(name for name in blocks.by_name if name.endswith("_door"))
    kinds[doors & blocks.where("open", "true")] = OPEN
    kinds[blocks.mask(_SHUNNED) | (blocks.fluid == LAVA)] = BARRED
    return kinds.astype(np.uint8).tobytes()


class Paths:
    def __init__(self, terrain: Terrain) -> None:
        self._get = terrain.get
        self._footings = footings(terrain.blocks)
        # By column of blocks, then by the height of the feet and of the body.
        self._steps: defaultdict[tuple[int, int], dict[tuple[int, int], Steps]] = defaultdict(dict)
        terrain.block_listeners.append(self._block_changed)
        terrain.column_listeners.append(lambda *_: self._steps.clear())

    def footing(self, x: int, y: int, z: int) -> int:
        return self._footings[self._get(x, y, z)]

    def find(self, start: Pos, goal: Pos, height: int, most_cells: int) -> list[Pos]:
        """The way to the goal or as near as the search came, last cell first."""
        if len(self._steps) > _MOST_REMEMBERED:
            self._steps.clear()
        costs, parents = {start: 0.0}, {}
        queue, best, least = [(0.0, start)], start, math.inf
        while queue and most_cells and least:
            most_cells -= 1
            _, here = heapq.heappop(queue)
            if (left := math.dist(here, goal)) < least:
                best, least = here, left
            for there, cost in self._steps_from(here, height):
                if there not in costs:
                    costs[there], parents[there] = costs[here] + cost, here
                    heapq.heappush(queue, (costs[there] + _GREED * math.dist(there, goal), there))
        way = []
        while best != start:
            way.append(best)
            best = parents[best]
        return way

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        """A step looks no further than the columns around its start."""
        x, _, z = pos
        for column in product((x - 1, x, x + 1), (z - 1, z, z + 1)):
            self._steps.pop(column, None)

    def _steps_from(self, here: Pos, height: int) -> Steps:
        x, y, z = here
        known = self._steps[x, z]
        if (y, height) not in known:
            ends = [self._landing(here, x + dx, z + dz, height) for dx, dz in _SIDES]
            found = [(end, 1.0) for end in ends if end]
            for one, other in zip(ends, ends[1:] + ends[:1], strict=True):
                if one and other and max(one[1], other[1]) <= y:
                    end = self._landing(here, one[0] + other[0] - x, one[2] + other[2] - z, height)
                    found += [(end, math.sqrt(2))] if end and end[1] <= y else []
            known[y, height] = [
                (end, cost + _WATER_COST * (self.footing(*end) == WET)) for end, cost in found
            ]
        return known[y, height]

    def _landing(self, here: Pos, x: int, z: int, height: int) -> Pos | None:
        """Where a step from `here` into the next column ends."""
        y, footing = here[1], self.footing
        if footing(x, y, z) == FLOOR:
            if footing(here[0], y + height, here[2]) in (FLOOR, BARRED):
                return None
            y += 1
        for level in range(y, y + height):
            if footing(x, level, z) in (FLOOR, BARRED):
                return None
        for level in range(y, y - MOST_DROP - 1, -1):
            below = footing(x, level - 1, z)
            if below == FLOOR or footing(x, level, z) == WET:
                return x, level, z
            if below == BARRED:
                break
        return None
