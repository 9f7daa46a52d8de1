"""Block names of one release, as states of another."""

from collections.abc import Mapping

from aiplayer_world.gamedata import Blocks

_RENAMED = (
    ("grass", "short_grass"),
    ("chain", "iron_chain"),
    ("scute", "turtle_scute"),  # an item
    ("sweeping", "sweeping_edge"),  # an enchantment
)
OTHER_NAME = dict(_RENAMED) | {new: old for old, new in _RENAMED}
# For blocks newer than the release served: how the name ends, and an old block that acts alike.
_STAND_INS = {
    "_leaves": "oak_leaves",
    "_log": "oak_log",
    "_wood": "oak_wood",
    "_planks": "oak_planks",
    "_slab": "stone_slab",
    "_stairs": "stone_stairs",
    "_wall": "cobblestone_wall",
    "_fence": "oak_fence",
    "_trapdoor": "oak_trapdoor",
    "_door": "oak_door",
    "_bars": "iron_bars",
    "_chain": "chain",
    "_sand": "sand",
    "_gravel": "gravel",
    "mud": "dirt",
    "_roots": "rooted_dirt",
    "moss_block": "moss_block",
}
_SMALL_THINGS = (
    *("bush", "grass", "leaf_litter", "flower", "flowers", "petals", "blossom", "dandelion"),
    *("_sapling", "_propagule", "_carpet", "_moss", "_vein", "_torch", "_sign", "_button"),
)


def state_of(blocks: Blocks, name: str, properties: Mapping[str, str]) -> int:
    """The state nearest to a saved block. A property that the release lacks is left out."""
    name = _known_name(blocks, name.removeprefix("minecraft:"))
    known = blocks.properties(blocks.by_name[name].default_state)
    return blocks.state(name, **{key: value for key, value in properties.items() if key in known})


def _known_name(blocks: Blocks, name: str) -> str:
    alike = (old for ending, old in _STAND_INS.items() if name.endswith(ending))
    for candidate in (name, OTHER_NAME.get(name, name), *alike):
        if candidate in blocks.by_name:
            return candidate
    return "air" if name.endswith(_SMALL_THINGS) else "stone"
