"""The ore that the bot has had in line of sight, and the places that it has looked from."""

import math

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import LAVA, SOLID
from aiplayer_world.geometry import Pos, Vec, block_at
from aiplayer_world.sight import aim

SIGHT_RANGE = 14  # blocks
_GLANCE = 6  # the range of a look from where the last one was taken: past the end of a peek hole
_RAYS = 16  # ores tested in one look, the nearest first
PATCH = 8  # a look covers the cube of this size that it is taken from


def patch_of(pos: Pos) -> Pos:
    return pos[0] // PATCH, pos[1] // PATCH, pos[2] // PATCH


class Sightings:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.ores: set[Pos] = set()
        self.patches: set[Pos] = set()
        self._last: Vec = (0.0, math.inf, 0.0)

    def look(self, eye: Vec, mask: NDArray[np.bool_], far: bool = False) -> None:
        """Note the blocks in `mask` that can be seen from here."""
        far = far or math.dist(eye, self._last) >= 3
        if far:
            self._last = eye
        reach = SIGHT_RANGE if far else _GLANCE
        x, y, z = block_at(eye)
        self.patches.add(patch_of((x, y - 1, z)))
        low = (x - reach - 1, y - reach - 1, z - reach - 1)
        states = self.grid.terrain.region(low, (x + reach + 2, y + reach + 2, z + reach + 2))
        wanted = mask.take(states[1:-1, 1:-1, 1:-1])
        if not wanted.any():
            return
        free = self.grid.materials.flags.take(states) & (SOLID | LAVA) == 0
        exposed = free[:-2, 1:-1, 1:-1] | free[2:, 1:-1, 1:-1] | free[1:-1, :-2, 1:-1]
        exposed |= free[1:-1, 2:, 1:-1] | free[1:-1, 1:-1, :-2] | free[1:-1, 1:-1, 2:]
        places = [
            (x - reach + dx, y - reach + dy, z - reach + dz)
            for dy, dz, dx in np.argwhere(wanted & exposed).tolist()
        ]
        new = sorted(set(places) - self.ores, key=lambda pos: (math.dist(pos, eye), pos))
        self.ores.update(pos for pos in new[:_RAYS] if self._is_in_sight(eye, pos))

    def _is_in_sight(self, eye: Vec, pos: Pos) -> bool:
        """An arm reaches through lava, but an eye does not."""
        if (hit := aim(self.grid.terrain, eye, pos, SIGHT_RANGE)) is None:
            return False
        line = np.linspace(eye, hit.point, 2 * math.ceil(hit.distance) + 2).tolist()
        return not any(self.grid.flags(block_at((x, y, z))) & LAVA for x, y, z in line)
