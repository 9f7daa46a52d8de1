"""Where plants take root, and how fast crops grow."""

import itertools

from aiplayer_world.gamedata import WATER, GameData
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.terrain import Terrain

FRUITS = {"melon_stem": "melon", "pumpkin_stem": "pumpkin"}
RIPE_AGE = {
    **dict.fromkeys(("wheat", "carrots", "potatoes", *FRUITS), 7),
    **dict.fromkeys(("beetroots", "nether_wart", "sweet_berry_bush"), 3),
    "cocoa": 2,
}
LEAST_LIGHT = 8  # for a crop to be sown
_WATERED_WITHIN = 4  # blocks

# Up to 1.21.11 the first tag has them all.
_EARTH_TAGS = ("dirt", "grass_blocks", "moss_blocks", "mud")


def takes_root(data: GameData, terrain: Terrain, block: str, pos: Pos) -> bool:
    """False for a plant that cannot be set in the ground under `pos`."""
    below, tags = beside(pos, Face.DOWN), data.block_tags
    ground = terrain.name(below)
    earth, sand = _is_earth(data, ground), ground in tags["sand"]
    if block == "sugar_cane":
        wet = any(terrain.blocks.fluid[terrain.get(*beside(below, s))] == WATER for s in SIDES)
        return ground == block or (wet and (earth or sand))
    if block == "cactus":
        return ground == block or sand
    if block == "bamboo":
        return ground in (block, "bamboo_sapling", "gravel") or earth or sand
    if block.endswith("_sapling") or block == "sweet_berry_bush":
        return is_soil(data, ground)
    return block != "nether_wart" or ground == "soul_sand"


def _is_earth(data: GameData, block: str) -> bool:
    return any(block in data.block_tags.get(tag, ()) for tag in _EARTH_TAGS)


def is_soil(data: GameData, block: str) -> bool:
    return block == "farmland" or _is_earth(data, block)


def age_of(terrain: Terrain, pos: Pos) -> int:
    return int(terrain.properties(pos)["age"])


def is_near_water(terrain: Terrain, farmland: Pos) -> bool:
    (x, y, z), reach = farmland, _WATERED_WITHIN
    states = terrain.region((x - reach, y, z - reach), (x + reach + 1, y + 2, z + reach + 1))
    return bool((terrain.blocks.fluid.take(states) == WATER).any())


def keeps_farmland(data: GameData, block: str) -> bool:
    """Whether dry farmland under this block stays farmland."""
    tags = data.block_tags
    return block.removeprefix("attached_") in tags.get("maintains_farmland", tags["crops"])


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
