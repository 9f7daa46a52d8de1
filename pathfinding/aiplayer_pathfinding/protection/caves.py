"""Telling caves, where monsters live, from the bot's own tunnels."""

import numpy as np

from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.materials import SOLID, WET, Materials
from aiplayer_pathfinding.protection.relief import Land
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask

CAVES_BELOW = 56  # dry hollows so far under the sea's level are caves or ravines
_MARGIN = 2  # blocks: one to tell a cave by, and one for what touches it


class Caves:
    def __init__(self, land: Land, materials: Materials) -> None:
        self.shunned = False  # whether routes keep to the rock
        self._land = land
        self._hollow = materials.flags & (SOLID | WET) == 0

    def cells(self, box: Box) -> Mask:
        """Air that the bot did not dig, and that is wider than a tunnel from an earlier day."""
        hollow: Mask = self._hollow.take(self._land.terrain.region(box.low, box.high).ravel())
        hollow[max(CAVES_BELOW - box.low[1], 0) * box.up :] = False
        if not hollow.any():
            return hollow
        hollow &= self._hollow.take(self._land.region(box.low, box.high).ravel())
        air = hollow.reshape(box.shape)
        wide = air[:, 1:, 1:] & air[:, 1:, :-1] & air[:, :-1, 1:] & air[:, :-1, :-1]
        roomy = np.zeros(box.shape, np.bool_)
        roomy[:, 1:, 1:] = wide
        roomy[:, :-1] |= roomy[:, 1:]
        roomy[:, :, :-1] |= roomy[:, :, 1:]
        cave: Mask = hollow & (roomy.ravel() | box.touching(roomy.ravel()))
        return cave

    def exposed_stands(self, box: Box) -> Mask:
        """Where a body, or the stair dug for it, would be in a cave or open into one."""
        near = self.cells(box)
        if near.any():
            near |= box.touching(near)
            near |= box.over(near) | box.over(near, 2)
        return near

    def around(self, centre: Pos, radius: int) -> set[Pos]:
        """The cave's cells in a cube."""
        (x, y, z), far = centre, radius + _MARGIN
        box = Box((x - far, y - far, z - far), (x + far + 1, y + far + 1, z + far + 1))
        inner = self.cells(box).reshape(box.shape)[(slice(_MARGIN, -_MARGIN),) * 3]
        found = np.argwhere(inner) - radius
        return {(x + dx, y + dy, z + dz) for dy, dz, dx in found.tolist()}
