"""Level land with no trees or ore, for scenarios to build on."""

import numpy as np

from aiplayer.sandbox.land.relief import HEIGHT, MIN_Y
from aiplayer.sandbox.land.source import Column
from aiplayer_world.gamedata import GameData

# Each block, and the height from which it lies.
_LAYERS = {"bedrock": MIN_Y, "stone": MIN_Y + 1, "dirt": 60, "grass_block": 63, "air": 64}


class FlatLand:
    dimension, min_y, height = "overworld", MIN_Y, HEIGHT

    def __init__(self, data: GameData) -> None:
        states = np.empty((HEIGHT, 16, 16), np.uint16)
        for block, y in _LAYERS.items():
            states[y - MIN_Y :] = data.blocks.state(block)
        self._sections: Column = [
            int(section.min()) if section.min() == section.max() else section
            for section in np.split(states, HEIGHT // 16)
        ]

    def column(self, cx: int, cz: int) -> Column:
        return [each if isinstance(each, int) else each.copy() for each in self._sections]

    def spawn(self) -> tuple[int, int]:
        return 0, 0
