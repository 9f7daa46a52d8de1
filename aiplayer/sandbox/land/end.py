"""An End made from a seed: one bare island in the void."""

import numpy as np

from aiplayer.sandbox.dimensions import DIMENSIONS, END
from aiplayer.sandbox.land.noise import Noise
from aiplayer.sandbox.land.relief import chunk_rng
from aiplayer.sandbox.land.source import Column, as_sections
from aiplayer_world.gamedata import GameData

RADIUS = 110  # It takes in the platform that an end portal leads to.
TOP_Y, RIM_Y, KEEL_Y = 63, 44, 10
PLATEAU = 60  # the radius within which the top is nearly level


class GeneratedEnd:
    dimension = END
    min_y, height = DIMENSIONS[END][:2]

    def __init__(self, seed: int, data: GameData) -> None:
        self._blocks = data.blocks
        self._dips = Noise(chunk_rng(seed % 2**64, END, 0, 0), 24)

    def column(self, cx: int, cz: int) -> Column:
        z, x = np.indices((16, 16))
        away = np.hypot(cx * 16 + x, cz * 16 + z)
        dips = self._dips.plane(cx * 16, cz * 16, 16) + 1
        top = np.round(np.interp(away, (PLATEAU, RADIUS), (TOP_Y, RIM_Y)) - dips)
        bottom = np.interp(away, (0, RADIUS), (KEEL_Y, RIM_Y - 4))
        y = np.arange(self.height)[:, None, None]
        island = (away <= RADIUS) & (bottom <= y) & (y <= top)
        states = np.where(island, self._blocks.state("end_stone"), self._blocks.air)
        return as_sections(states.astype(np.uint16))

    def spawn(self) -> tuple[int, int]:
        return 0, 0
