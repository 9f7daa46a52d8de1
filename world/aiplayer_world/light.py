"""Which blocks give light, and which let it through. It falls by one level with each step."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.gamedata import Blocks
from aiplayer_world.opacity import opaque

FULL, TORCH = 15, 14
LAMPS = {
    15: (
        *("lava", "fire", "lantern", "glowstone", "sea_lantern", "jack_o_lantern"),
        *("shroomlight", "campfire", "redstone_lamp"),
    ),
    14: ("torch", "wall_torch", "copper_torch", "copper_wall_torch", "end_rod"),
    13: ("furnace", "blast_furnace", "smoker"),
    10: ("soul_torch", "soul_wall_torch", "soul_lantern", "soul_fire", "soul_campfire"),
    7: ("glow_lichen", "redstone_torch", "redstone_wall_torch"),
}


class Optics(NamedTuple):
    """By block state."""

    passes: NDArray[np.bool_]
    shades: NDArray[np.bool_]  # what is below it, from the sky
    glow: NDArray[np.uint8]


@cache
def optics(blocks: Blocks) -> Optics:
    def ending(*endings: str) -> NDArray[np.bool_]:
        return blocks.mask(name for name in blocks.by_name if name.endswith(endings))

    glow = np.zeros(len(blocks.type_of), np.uint8)
    for level, names in LAMPS.items():
        glow[blocks.mask(names)] = level
    glow[blocks.where("lit", "false")] = 0
    blocking = opaque(blocks) | ending("_slab", "_stairs", "tinted_glass", "farmland", "dirt_path")
    return Optics(~blocking | (glow > 0), blocking | ending("_leaves") | (blocks.fluid != 0), glow)


def bits_of(cells: NDArray[np.bool_]) -> int:
    """A box of cells as one number, in which a flood is a few shifts."""
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")
