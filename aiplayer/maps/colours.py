"""How each block looks on a map, as lookup arrays indexed by state id."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.materials import SOLID, materials
from aiplayer_world.gamedata import GameData

# The first pattern found in a block's name gives its colour.
_COLOURS = (
    ("unloaded|^(cave_|void_)?air$", "#0d1117"),
    ("^water|seagrass|kelp|bubble", "#3b6fd0"),
    ("^lava|fire$|magma", "#ff7a1a"),
    ("torch|lantern|glowstone", "#ffe08a"),
    ("cherry_leaves|^pink", "#e8a9c6"),
    ("spruce_leaves", "#35593f"),
    ("birch_leaves", "#5c8a45"),
    ("leaves|azalea|cactus|bamboo$|lily_pad", "#3c7a34"),
    ("grass_block|moss_|^lime|^green|melon", "#79a852"),
    ("snow|^white|quartz|calcite", "#e9eff2"),
    ("ice$|glass|^light_blue", "#a3c4f0"),
    ("red_sand|terracotta|^orange|pumpkin|copper", "#b0683c"),
    ("nether|crimson|^red_|^brick", "#7d3535"),
    ("warped|prismarine|^cyan|sculk", "#2c7f7a"),
    ("soul_|podzol|^mud|^brown|_log$|_wood$", "#63492f"),
    ("sand|end_stone|^yellow|hay_|wheat", "#dbcf9c"),
    ("dirt|farmland|dripstone", "#8d6746"),
    ("mycelium|amethyst|purp|^magenta", "#86709c"),
    ("obsidian|bedrock|^black|basalt", "#34313d"),
    ("deepslate|^gray", "#61636e"),
    ("tuff", "#6d7069"),
    ("granite", "#997565"),
    ("diorite|clay|^light_gray", "#adb0b5"),
    ("^blue|lapis", "#3d4fa8"),
    (
        "oak|spruce|birch|jungle|acacia|mangrove|cherry|bamboo|chest|barrel|crafting|bookshelf",
        "#b48e58",
    ),
    ("", "#8a8c8f"),
)
_ORE = re.compile(r"_ore$|^ancient_debris$|^raw_\w+_block$")
_SPECKS = (
    ("coal", "#050506"),
    ("iron", "#e3b896"),
    ("copper", "#e07a45"),
    ("gold", "#ffd23c"),
    ("redstone", "#f02b2b"),
    ("lapis", "#3563f0"),
    ("diamond", "#55f0e4"),
    ("emerald", "#2fe06a"),
    ("debris", "#b98670"),
    ("", "#f2ece4"),
)
# What ore grows in. Unless these all look alike, hidden ore shows as a spot in another rock.
_HOSTS = {
    "deepslate": r"^deepslate_\w+_ore$|^(tuff|raw_iron_block)$",
    "netherrack": r"^nether_\w+_ore$|^(ancient_debris|basalt|blackstone)$",
    "stone": rf"{_ORE.pattern}|^(granite|diorite|andesite)$",
}


@dataclass(frozen=True, slots=True, eq=False)
class BlockColours:
    colour: NDArray[np.uint8]  # red, green and blue; an ore has that of its rock
    speck: NDArray[np.uint8]  # of an ore
    ore: NDArray[np.bool_]
    drawn: NDArray[np.bool_]  # the eye passes through the rest: air, grass, flowers
    wall: NDArray[np.bool_]
    plain: NDArray[np.uint16]  # the state to show when ore is hidden


@lru_cache(maxsize=4)
def block_colours(data: GameData) -> BlockColours:
    blocks = data.blocks
    names = [block.name for block in blocks.types]
    hosts = [_host(name) for name in names]
    ore = np.array([bool(_ORE.search(name)) for name in names])
    colour, speck = np.zeros((2, len(names), 3), np.uint8)
    for number, (name, host) in enumerate(zip(names, hosts, strict=True)):
        colour[number] = _pick(_COLOURS, host if host and ore[number] else name)
        if ore[number]:
            speck[number] = _pick(_SPECKS, name)
    plain = np.arange(len(blocks.type_of), dtype=np.uint16)
    for block, host in zip(blocks.types, hosts, strict=True):
        if host:
            plain[block.min_state : block.max_state + 1] = blocks.state(host)
    wall = materials(data).flags & SOLID != 0
    drawn = wall | (blocks.fluid != 0) | blocks.mask(["snow", "torch", "wheat", "fire"])
    of = blocks.type_of
    return BlockColours(colour[of], speck[of], ore[of], drawn, wall, plain)


def _host(name: str) -> str | None:
    return next((host for host, pattern in _HOSTS.items() if re.search(pattern, name)), None)


def _pick(table: tuple[tuple[str, str], ...], name: str) -> list[int]:
    colour = next(colour for pattern, colour in table if re.search(pattern, name))
    return list(bytes.fromhex(colour[1:]))
