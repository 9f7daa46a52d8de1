"""Where plants take root, and how fast crops grow."""

import itertools
from functools import cache

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.gamedata import WATER, Blocks, GameData
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.terrain import Terrain

RIPE_AGE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}

# Up to 1.21.11 the first tag has them all.
_EARTH_TAGS = ("dirt", "grass_blocks", "moss_blocks", "mud")


def takes_root(data: GameData, terrain: Terrain, block: str, pos: Pos) -> bool:
    """False for a plant that cannot be set in the ground under `pos`."""
    below, tags = beside(pos, Face.DOWN), data.block_tags
    ground = terrain.name(below)
    earth, sand = any(ground in tags.get(tag, ()) for tag in _EARTH_TAGS), ground in tags["sand"]
    if block == "sugar_cane":
        wet = any(terrain.blocks.fluid[terrain.get(*beside(below, s))] == WATER for s in SIDES)
        return ground == block or (wet and (earth or sand))
    if block == "cactus":
        return ground == block or sand
    if block == "bamboo":
        return ground in (block, "bamboo_sapling", "gravel") or earth or sand
    if block.endswith("_sapling") or block == "sweet_berry_bush":
        return earth or ground == "farmland"
    return block != "nether_wart" or ground == "soul_sand"


@cache
def unripe(blocks: Blocks) -> NDArray[np.bool_]:
    """By state, whether it is a crop that has yet to grow."""
    found = blocks.mask(RIPE_AGE)
    found[[blocks.state(crop, age=str(age)) for crop, age in RIPE_AGE.items()]] = False
    return found


def growth_chance(terrain: Terrain, pos: Pos) -> float:
    """Of one random tick. Moist farmland around helps, and so does planting in rows."""
    (x, y, z), crop = pos, terrain.name(pos)
    speed, kin = 1.0, set()
    for dx, dz in itertools.product((-1, 0, 1), repeat=2):
        soil = terrain.blocks.properties(terrain.get(x + dx, y - 1, z + dz))
        if "moisture" in soil:
            speed += (1 if soil["moisture"] == "0" else 3) / (4 if dx or dz else 1)
        if terrain.name((x + dx, y, z + dz)) == crop:
            kin.add((abs(dx), abs(dz)))
    if (1, 1) in kin or {(0, 1), (1, 0)} <= kin:
        speed /= 2
    return (2 / 3 if crop == "beetroots" else 1) / (25 // speed + 1)
