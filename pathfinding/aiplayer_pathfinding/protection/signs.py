"""What each block state says of who put it there, as lookup arrays indexed by state id."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.materials import FLOOR, SOLID, materials
from aiplayer_world.gamedata import GameData
from aiplayer_world.search import Mask

Marks = NDArray[np.uint8]

# What is known of a cell.
BUILT = 1
BARRIER = 2  # built, and in a walker's way
INDOORS = 4  # furniture or a roof: the house around it may be of plain earth or rock
DOUBTFUL = 8  # too regular or too foreign for the land, but not surely a build
ANNEX = 16  # part of any build that stands beside it
OUTBUILDING = 32  # part of any build that stands in the same yard
TILLAGE = 64  # built, but with no yard: an open field may lie anywhere

# What a block is to the search for shapes.
OPEN = 1  # air, and what grows
GROUND = 2
STUFF = 4  # ground that one can build with, and that is not known for built by its name
TIMBER = 8
SPIKY = 16  # the game makes pillars of it
OBSIDIAN = 32
PLAIN_AIR = 64  # not the cave air of what the game has dug
FENCE = 128

# Besides natural ground, these come of themselves. Every other block counts as built.
_WILD = """
    air cave_air void_air unloaded water lava bubble_column fire soul_fire ice frosted_ice
    grass short_grass tall_grass fern large_fern dead_bush bush firefly_bush short_dry_grass
    tall_dry_grass leaf_litter pink_petals wildflowers sunflower lilac rose_bush peony
    brown_mushroom red_mushroom cactus cactus_flower sugar_cane pumpkin melon sweet_berry_bush
    bamboo_sapling mangrove_propagule vine glow_lichen bee_nest creaking_heart resin_clump
    pale_moss_carpet pale_hanging_moss open_eyeblossom closed_eyeblossom
    seagrass tall_seagrass kelp kelp_plant sea_pickle turtle_egg frogspawn magma_block
    pointed_dripstone cave_vines cave_vines_plant spore_blossom big_dripleaf_stem small_dripleaf
    hanging_roots budding_amethyst amethyst_cluster large_amethyst_bud medium_amethyst_bud
    small_amethyst_bud sculk_vein sculk_sensor sculk_catalyst sculk_shrieker infested_stone
    infested_deepslate suspicious_sand suspicious_gravel bone_block mossy_cobblestone
    cobweb spawner chain iron_chain glowstone shroomlight warped_fungus crimson_fungus
    warped_roots crimson_roots nether_sprouts weeping_vines weeping_vines_plant twisting_vines
    twisting_vines_plant chorus_plant chorus_flower
    potent_sulfur sulfur_spike shelf_mushroom red_shrub
"""
_WILD_TAGS = ("small_flowers", "coral_blocks", "corals", "wall_corals")
# Mineshafts and dungeons are made of these, and are known by what else the game leaves in them.
_RUINS = """
    cobblestone mossy_cobblestone chest rail wall_torch
    oak_planks oak_fence dark_oak_planks dark_oak_fence
"""
_RUIN_TELLS = ("cave_air", "cobweb", "spawner")
_FURNITURE = """
    chest trapped_chest barrel ender_chest crafting_table furnace blast_furnace smoker stonecutter
    smithing_table enchanting_table brewing_stand anvil chipped_anvil damaged_anvil grindstone loom
    cartography_table fletching_table lectern bookshelf jukebox nether_portal
"""
_GROWN = """
    brown_mushroom_block red_mushroom_block mushroom_stem mangrove_roots nether_wart_block
    warped_wart_block
"""
_WILD_STUFF = "mossy_cobblestone bone_block glowstone ice magma_block"
_SPIKY = "packed_ice blue_ice ice basalt dripstone_block glowstone bone_block"
_LOOSE = "sand red_sand gravel clay soul_sand obsidian"
_EARTH = "dirt grass_block coarse_dirt podzol rooted_dirt mycelium mud moss_block pale_moss_block"


@dataclass(frozen=True, slots=True, eq=False)
class Signs:
    marks: Marks
    forms: Marks
    trunk: Mask  # logs as they grow: not stripped, and with no bark on their ends
    ore: Mask
    loose: Mask  # is tipped out in heaps more often than it is built with
    earth: Mask
    soil: Mask  # what the land is covered with: earth or sand
    ruin: Mask
    ruin_tell: Mask
    cobblestone: Mask
    lava_tell: Mask
    made: Mask
    telling: Mask  # a section with none of these holds no build that is known by its blocks
    sunless: Mask  # far from the sky, only a section with one of these is searched for shapes
    standing: Mask  # ground, or a log


@lru_cache(maxsize=4)
def signs(data: GameData) -> Signs:
    blocks, tags, kinds = data.blocks, data.block_tags, materials(data)
    grown = (log for log in tags["logs"] if log.endswith(("_log", "_stem")))
    trunk = blocks.mask(log for log in grown if not log.startswith("stripped_"))
    wild = blocks.mask(set(_WILD.split()).union(*(tags[tag] for tag in _WILD_TAGS)))
    # Leaves that were placed stay a sign of a builder.
    wild |= blocks.mask(data.new_blocks.wild - tags["leaves"])
    made = ~(kinds.natural | trunk | wild)
    solid = kinds.flags & SOLID != 0
    furniture = blocks.mask(set(_FURNITURE.split()) | tags["doors"] | tags["beds"])
    stuff = kinds.natural & ~kinds.foliage & ~blocks.mask([*_GROWN.split(), "bedrock"])
    stuff |= blocks.mask(_WILD_STUFF.split())
    ground = stuff | (made & solid) | blocks.mask(["unloaded", "bedrock", "infested_stone"])
    obsidian, earth = blocks.mask(["obsidian"]), blocks.mask(_EARTH.split())
    forms = (
        OPEN * (~ground & (blocks.fluid == 0))
        + GROUND * ground
        + STUFF * stuff
        + TIMBER * trunk
        + SPIKY * blocks.mask(_SPIKY.split())
        + OBSIDIAN * obsidian
        + PLAIN_AIR * (~solid & (blocks.fluid == 0) & ~blocks.mask(["cave_air"]))
        + FENCE * (made & (kinds.flags & (SOLID | FLOOR) == SOLID))
    )
    tillage = blocks.mask({"farmland"} | tags["crops"])
    return Signs(
        (made * (BUILT + BARRIER * solid + INDOORS * furniture + TILLAGE * tillage)).astype(
            np.uint8
        ),
        forms.astype(np.uint8),
        trunk,
        blocks.mask(name for name in blocks.by_name if name.endswith(("_ore", "ancient_debris"))),
        blocks.mask(_LOOSE.split()),
        earth,
        earth | blocks.mask(["sand", "red_sand"]),
        blocks.mask(_RUINS.split()),
        blocks.mask(_RUIN_TELLS),
        blocks.mask(["cobblestone"]),
        blocks.mask(["lava", "obsidian"]),
        made,
        made | trunk,
        made | obsidian,
        ground | trunk,
    )
