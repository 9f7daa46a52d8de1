"""The lie of generated land: its heights and biomes."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.land.noise import Noise

MIN_Y = -64
HEIGHT = 384
SEA_LEVEL = 62  # the highest water block
TREE_LINE = 112
# Maps cover a chunk and a rim of one block, so that rules about neighbours hold across borders.
SIDE = 18
INNER = (..., slice(1, -1), slice(1, -1))


class Biome(IntEnum):
    PLAINS = 0
    FOREST = 1
    TAIGA = 2
    SNOWY_TAIGA = 3
    SAVANNA = 4
    JUNGLE = 5
    DESERT = 6


@dataclass(frozen=True, slots=True)
class Relief:
    """Maps [z, x] of one chunk and its rim."""

    top: NDArray[np.int64]  # the y of the highest ground block
    biome: NDArray[np.int64]
    mouths: NDArray[np.bool_]  # where caves may break the surface
    gravelly: NDArray[np.bool_]  # where shores and beds are gravel, not sand


# Rows run from cold to hot, columns from dry to wet.
_CLIMATES = np.array(
    [
        [Biome.SNOWY_TAIGA, Biome.SNOWY_TAIGA, Biome.TAIGA],
        [Biome.PLAINS, Biome.TAIGA, Biome.TAIGA],
        [Biome.PLAINS, Biome.FOREST, Biome.FOREST],
        [Biome.DESERT, Biome.SAVANNA, Biome.JUNGLE],
    ]
)
_WARMTH_STEPS = (-0.55, -0.3, 0.4)
_WETNESS_STEPS = (-0.3, 0.25)
_HILLS = ((150, 13.0), (53, 8.0), (23, 3.5), (9, 1.0))  # width and height, in blocks


class Landscape:
    def __init__(self, rng: np.random.Generator) -> None:
        self._hills = [(Noise(rng, width), height) for width, height in _HILLS]
        self._ranges = Noise(rng, 260)
        self._crags = Noise(rng, 31)
        self._warmth = Noise(rng, 230)
        self._wetness = Noise(rng, 170)
        self._mouths = Noise(rng, 29)
        self._gravel = Noise(rng, 19)

    def relief(self, cx: int, cz: int) -> Relief:
        square = cx * 16 - 1, cz * 16 - 1, SIDE
        hills = sum(noise.plane(*square) * height for noise, height in self._hills)
        mountains = np.maximum(self._ranges.plane(*square) - 0.4, 0)
        peaks = mountains * (95 + 45 * self._crags.plane(*square))
        top = (SEA_LEVEL + 8 + hills + peaks).astype(np.int64)
        warmth = np.searchsorted(_WARMTH_STEPS, self._warmth.plane(*square))
        wetness = np.searchsorted(_WETNESS_STEPS, self._wetness.plane(*square))
        biome = _CLIMATES[warmth, wetness]
        # No mouth opens where a lake would drain into it or sand would hang over it.
        firm = (top > SEA_LEVEL + 4) & (biome != Biome.DESERT)
        mouths = firm & (self._mouths.plane(*square) > 0.45)
        return Relief(top, biome, mouths, self._gravel.plane(*square) > 0.3)


def chunk_rng(seed: int, purpose: str, cx: int, cz: int) -> np.random.Generator:
    """Random numbers that belong to one chunk and one purpose."""
    return np.random.default_rng([seed, int.from_bytes(purpose.encode()), cx % 2**32, cz % 2**32])


def around(cx: int, cz: int) -> list[tuple[int, int]]:
    """A chunk and its eight neighbours, whose trees and veins may reach into it."""
    return [(cx + dx, cz + dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1)]
