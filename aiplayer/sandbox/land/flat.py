"""Level land with no trees or ore, for scenarios to build on."""

import numpy as np

from aiplayer.sandbox.dimensions import DIMENSIONS, END, NETHER, OVERWORLD
from aiplayer.sandbox.land.source import Column, as_sections
from aiplayer_world.gamedata import GameData

# The height from which each block lies.
_LAYERS = {
    OVERWORLD: {-64: "bedrock", -63: "stone", 60: "dirt", 63: "grass_block", 64: "air"},
    NETHER: {0: "bedrock", 1: "netherrack", 64: "air", 127: "bedrock", 128: "air"},
    END: {0: "end_stone", 64: "air"},
}


class FlatLand:
    def __init__(self, data: GameData, dimension: str = OVERWORLD) -> None:
        self.dimension = dimension
        self.min_y, self.height = DIMENSIONS[dimension][:2]
        states = np.empty((self.height, 16, 16), np.uint16)
        for y, block in _LAYERS[dimension].items():
            states[y - self.min_y :] = data.blocks.state(block)
        self._sections = as_sections(states)

    def column(self, cx: int, cz: int) -> Column:
        return [each if isinstance(each, int) else each.copy() for each in self._sections]

    def spawn(self) -> tuple[int, int]:
        return 0, 0
