"""Tunnels and caverns, and the water and lava that stand in them."""

import numpy as np

from aiplayer.sandbox.land.noise import Noise
from aiplayer.sandbox.land.relief import HEIGHT, MIN_Y, SIDE, Relief
from aiplayer_world.gamedata import Blocks
from aiplayer_world.terrain import States

LAVA_LEVEL = -55
FLOOR = -59  # above the highest bedrock
ROOF_THICKNESS = 7
TUNNEL_WIDTH = 0.1
# Flooded layers: the fluid, its lowest and highest y, and the noise value that a place must pass.
_AQUIFERS = (("water", 18, 40, 0.4), ("water", -22, 2, 0.45), ("lava", -40, -33, 0.75))
# By height, the noise value that makes a cavern: they thin out towards bedrock and the surface.
_RARITY = np.interp(
    np.arange(HEIGHT)[:, None, None] + MIN_Y, (FLOOR, -40, 10, 60), (0.85, 0.45, 0.48, 0.75)
).astype(np.float32)


class Caves:
    def __init__(self, rng: np.random.Generator, blocks: Blocks) -> None:
        self._air = blocks.air
        self._lava = blocks.state("lava")
        self._tunnels = Noise(rng, 37, rise=23), Noise(rng, 43, rise=19)
        self._caverns = Noise(rng, 41, rise=17)
        self._roughness = Noise(rng, 7, rise=6)
        self._aquifers = [
            (Noise(rng, 47), blocks.state(fluid), low - MIN_Y, high - MIN_Y, threshold)
            for fluid, low, high, threshold in _AQUIFERS
        ]

    def carve(self, states: States, relief: Relief, cx: int, cz: int) -> None:
        """Hollow out a chunk and its rim."""
        square = cx * 16 - 1, cz * 16 - 1, SIDE
        ceiling = np.where(relief.mouths, relief.top, relief.top - ROOF_THICKNESS) - MIN_Y
        height = len(states)
        rough = self._roughness.volume(*square, height)
        # Each noise is zero on a winding sheet, and two sheets meet in a winding line.
        one, other = (noise.volume(*square, height) for noise in self._tunnels)
        hollow = one * one + other * other < TUNNEL_WIDTH**2 * (1 + rough)
        hollow |= self._caverns.volume(*square, height) + 0.15 * rough > _RARITY[:height]
        hollow &= np.arange(height, dtype=np.int16)[:, None, None] <= ceiling.astype(np.int16)
        hollow[: FLOOR - MIN_Y] = False
        filling = np.full(states.shape, self._air, np.uint16)
        filling[: LAVA_LEVEL - MIN_Y + 1] = self._lava
        for noise, fluid, low, high, threshold in self._aquifers:
            wetness = noise.plane(*square)
            if not (damp := wetness > threshold - 0.1).any():
                continue
            flooded = wetness > threshold
            # Rock is left around and beneath, so that nothing flows until someone digs.
            hollow[low : high + 1] &= flooded | ~damp
            hollow[low - 1] &= ~flooded
            filling[low : high + 1] = np.where(flooded, fluid, self._air)
        np.copyto(states, filling, where=hollow)
