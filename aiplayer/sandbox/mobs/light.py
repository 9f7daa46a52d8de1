"""Light at one cell, worked out when it is asked for: only mobs and plants care."""

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.daytime import Daytime
from aiplayer.sandbox.mobs.heightmap import Heightmap
from aiplayer_world.geometry import Pos
from aiplayer_world.light import FULL, LAMPS, bits_of, optics
from aiplayer_world.terrain import Terrain

_RADIUS = FULL - 1
_SIDE = 2 * _RADIUS + 1


class Light:
    def __init__(self, terrain: Terrain, daytime: Daytime) -> None:
        self._terrain = terrain
        self._daytime = daytime
        self._roof = Heightmap(terrain, optics(terrain.blocks).shades).of

    def sky_from(self, x: int, z: int) -> int:
        """The lowest y with nothing between it and the sky."""
        return int(self._roof(x >> 4, z >> 4).item(z & 15, x & 15))

    def under_sky(self, pos: Pos) -> bool:
        return pos[1] >= self.sky_from(pos[0], pos[2])

    def least_sky(self, pos: Pos) -> int:
        """A cheap floor for the light from the sky: what comes straight down, through leaves."""
        x, y, z = pos
        depth = self.sky_from(x, z) - y
        if depth >= FULL:
            return 0
        passes, get = optics(self._terrain.blocks).passes, self._terrain.get
        clear = all(passes[get(x, y + rise, z)] for rise in range(depth))
        return FULL - max(depth, 0) if clear else 0

    def brightness(self, pos: Pos) -> int:
        sky, lamps = self.levels(pos)
        return max(sky - self._daytime.darkening, lamps)

    def levels(self, pos: Pos) -> tuple[int, int]:
        """The light from the sky, as at noon, and from blocks. Each step takes one level off.

        The cube around the cell is kept as the bits of one number, and flooded by shifting.
        """
        x, y, z = low = pos[0] - _RADIUS, pos[1] - _RADIUS, pos[2] - _RADIUS
        states = self._terrain.region(low, (x + _SIDE, y + _SIDE, z + _SIDE))
        passes, _, glows = optics(self._terrain.blocks)
        glow = glows.take(states)
        sources = {level: bits_of(glow == level) for level in LAMPS} if glow.any() else {}
        outdoors = bits_of(np.arange(y, y + _SIDE)[:, None, None] >= self._roofs_from(x, z))
        if not sources and (not outdoors or self.under_sky(pos)):
            return FULL * bool(outdoors), 0
        room, reached, sky, lamps = bits_of(passes.take(states)), 1 << _SIDE**3 // 2, 0, 0
        for steps in range(FULL):
            sky = sky or (FULL - steps if reached & outdoors else 0)
            lamps = max([lamps, *(lit - steps for lit, at in sources.items() if reached & at)])
            spread = reached
            for shift in (1, _SIDE, _SIDE**2):
                spread |= reached << shift | reached >> shift
            reached = spread & room
        return sky, lamps

    def _roofs_from(self, x: int, z: int) -> NDArray[np.int16]:
        rows = [
            np.concatenate([self._roof((x >> 4) + dx, (z >> 4) + dz) for dx in range(3)], axis=1)
            for dz in range(3)
        ]
        return np.concatenate(rows)[z & 15 :, x & 15 :][:_SIDE, :_SIDE]
