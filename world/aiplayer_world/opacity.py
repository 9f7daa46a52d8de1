"""Which blocks hide what is behind them, and suffocate whoever is inside."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import CUBE

_CLEAR_ENDINGS = ("glass", "leaves", "spawner", "grate", "mangrove_roots")


@cache
def full_cubes(blocks: Blocks) -> NDArray[np.bool_]:
    cubes: NDArray[np.bool_] = np.array([shape == CUBE for shape in blocks.shapes])
    return cubes[blocks.shape_of]


@cache
def opaque(blocks: Blocks) -> NDArray[np.bool_]:
    clear = blocks.mask(name for name in blocks.by_name if name.endswith(_CLEAR_ENDINGS))
    return full_cubes(blocks) & ~clear
