"""A Nether made from a seed: one endless cavern, with no lava and no drop to be hurt by."""

import numpy as np

from aiplayer.sandbox.dimensions import DIMENSIONS, NETHER
from aiplayer.sandbox.land.noise import Noise
from aiplayer.sandbox.land.relief import chunk_rng
from aiplayer.sandbox.land.source import Column, as_sections
from aiplayer_world.gamedata import GameData

FLOOR_Y, FLOOR_SWELL = 62, 1.5  # of the top block, which is so from 60 to 63
CEILING_Y, CEILING_SWELL = 100, 12
ROOF_Y = 127

# Each ore, the share of the netherrack that it takes, and its lowest and highest y.
_ORES = (
    ("nether_quartz_ore", 0.008, 10, 117),
    ("nether_gold_ore", 0.003, 10, 117),
    ("ancient_debris", 0.0004, 8, 24),
)
_Y = np.arange(ROOF_Y + 1)[:, None, None]


class GeneratedNether:
    dimension = NETHER
    min_y, height = DIMENSIONS[NETHER][:2]

    def __init__(self, seed: int, data: GameData) -> None:
        self._seed = seed % 2**64
        self._blocks = data.blocks
        rng = chunk_rng(self._seed, NETHER, 0, 0)
        self._noises = [Noise(rng, scale) for scale in (24, 32, 20, 5)]

    def column(self, cx: int, cz: int) -> Column:
        state = self._blocks.state
        low, high, sandy, glowing = (noise.plane(cx * 16, cz * 16, 16) for noise in self._noises)
        floor = np.floor(FLOOR_Y + FLOOR_SWELL * low)
        ceiling = np.floor(CEILING_Y + CEILING_SWELL * high)
        states = np.full((self.height, 16, 16), self._blocks.air, np.uint16)
        under_roof = states[: ROOF_Y + 1]
        under_roof[:] = state("netherrack")
        rng = chunk_rng(self._seed, "ores", cx, cz)
        for ore, share, lowest, highest in _ORES:
            band = states[lowest : highest + 1]
            band[rng.random(band.shape, np.float32) < share] = state(ore)
        under_roof[(floor < _Y) & (ceiling > _Y)] = self._blocks.air
        under_roof[(floor == _Y) & (sandy > 0.6)] = state("soul_sand")
        under_roof[(ceiling == _Y) & (glowing > 0.75)] = state("glowstone")
        states[[0, ROOF_Y]] = state("bedrock")
        return as_sections(states)

    def spawn(self) -> tuple[int, int]:
        return 0, 0
