"""What each block state means to a walker, as lookup arrays indexed by state id."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Box
from aiplayer_world.switches import switchgear

# The low byte goes into the search's grids; the high byte only serves to build them.
FLOOR = 1  # can be stood on
LAVA = 2
WATER = 4
CLIMB = 8
DOOR = 16  # opens by hand, or stands open
EMPTY = 32  # a block can be placed here
PERCH = 64  # may be dug from under one's own feet: leaves, and the bot's own blocks
HAZARD = 128  # hurts or traps what is in it or on it
SOLID = 256  # in the body's way
FALLS = 512
TILLED = 1024  # farmland, which a landing tramples
CURRENT = 2048
SLOW = 4096
ASKEW = 8192  # stands off the middle of its cell, by an amount that is not modelled
WET = 16384  # holds a liquid, as a waterlogged block does

STEPPED_OVER = 0.1875  # the highest thing on a floor that leaves headroom in a two-high gap

_GROUND = """
    stone granite diorite andesite deepslate tuff calcite dripstone_block smooth_basalt bedrock
    dirt grass_block coarse_dirt podzol rooted_dirt mycelium mud clay moss_block pale_moss_block
    gravel sand red_sand sandstone red_sandstone snow_block powder_snow packed_ice blue_ice obsidian
    terracotta white_terracotta orange_terracotta yellow_terracotta brown_terracotta
    red_terracotta light_gray_terracotta raw_iron_block raw_copper_block sculk amethyst_block
    netherrack basalt blackstone soul_sand soul_soil crimson_nylium warped_nylium ancient_debris
    nether_wart_block warped_wart_block end_stone mangrove_roots muddy_mangrove_roots
    brown_mushroom_block red_mushroom_block mushroom_stem sulfur cinnabar
"""
_GROWTH = """
    snow lily_pad azalea flowering_azalea bamboo cocoa big_dripleaf moss_carpet shelf_mushroom
"""
_DISGUISES = """
    ancient_debris raw_iron_block raw_copper_block obsidian clay mossy_cobblestone oak_planks
    chest ender_chest
"""
_HAZARDS = """
    lava fire soul_fire cactus magma_block sweet_berry_bush powder_snow cobweb wither_rose
    campfire soul_campfire bubble_column nether_portal end_portal end_gateway
    tripwire lava_cauldron powder_snow_cauldron sculk_shrieker
"""
# Solid, but they tip over, break or throw whoever lands on them.
_BAD_FLOORS = "big_dripleaf turtle_egg slime_block honey_block scaffolding shelf_mushroom"


@dataclass(frozen=True, slots=True, eq=False)
class Materials:
    flags: NDArray[np.uint16]
    height: NDArray[np.uint8]  # of the collision shape, in sixteenths of a block
    unsafe_floors: NDArray[np.bool_]
    sheets: NDArray[np.bool_]  # low enough to be stepped over, where they lie on a floor
    natural: NDArray[np.bool_]  # may be broken to make way
    foliage: NDArray[np.bool_]  # natural, and brushed aside even on a walk
    wild_leaves: NDArray[np.bool_]  # grown, not placed
    disguises: NDArray[np.bool_]  # what a server's anti-xray hides, or shows in place of rock


@lru_cache(maxsize=4)
def materials(data: GameData) -> Materials:
    blocks, tags = data.blocks, data.block_tags
    flags = np.array([_shape_flags(shape) for shape in blocks.shapes], np.uint16)[blocks.shape_of]
    tops = np.array([round(16 * _top(shape)) for shape in blocks.shapes], np.uint8)
    height = tops[blocks.shape_of]
    height[blocks.mask(["ladder"])] = 0
    flags[blocks.mask(["powder_snow"])] = SOLID  # to be dug away, never waded through
    flags[blocks.mask(["lily_pad"])] = SOLID  # too flat to trip a walker, but it stops a swimmer
    flags[blocks.mask(["ladder"])] = 0  # leaves room for a body in the middle of its cell

    spikes = tags.get("speleothems", frozenset()) | {"pointed_dripstone"}
    hazards = blocks.mask([*_HAZARDS.split(), *spikes])
    hazards &= ~(blocks.mask(["campfire", "soul_campfire"]) & blocks.where("lit", "false"))
    hazards &= ~(blocks.mask(["tripwire"]) & blocks.where("attached", "false"))  # only string
    unsafe_floors = hazards | blocks.mask([*_BAD_FLOORS.split(), "unloaded"])
    unsafe_floors |= blocks.mask(data.new_blocks.shapeless)
    flags[unsafe_floors] &= ~np.uint16(FLOOR)
    water = (blocks.fluid == 1) & (flags & SOLID == 0)
    wild_leaves = blocks.mask(tags["leaves"]) & blocks.where("persistent", "false")
    for flag, states in (
        (WATER, water),
        (CURRENT, water & (blocks.fluid_level > 0)),
        (LAVA, blocks.fluid == 2),
        (HAZARD, hazards),
        (CLIMB, blocks.mask(tags["climbable"] - {"scaffolding"})),
        (DOOR, blocks.mask(tags["doors"] | tags["fence_gates"]) & switchgear(data).by_hand),
        (DOOR, blocks.mask(tags["doors"]) & blocks.where("open", "true")),
        (FALLS, blocks.mask(t.name for t in blocks.types if t.falls)),
        (EMPTY, blocks.mask(t.name for t in blocks.types if t.replaceable) & (height == 0)),
        (PERCH, wild_leaves),
        (TILLED, blocks.mask(["farmland"])),
        (ASKEW, blocks.mask(["bamboo", *spikes])),
        (SLOW, blocks.mask(["soul_sand"])),
    ):
        flags[states] |= flag
    flags[hazards] &= ~np.uint16(EMPTY)
    flags[flags & DOOR != 0] = DOOR | SOLID
    flags[blocks.fluid != 0] |= WET

    foliage = wild_leaves | blocks.mask(_GROWTH.split())
    ores = [name for name in blocks.by_name if name.endswith("_ore")]
    natural = foliage | blocks.mask([*_GROUND.split(), *ores, *data.new_blocks.ground])
    disguises = blocks.mask([*_DISGUISES.split(), *ores])
    sheets = (height > 0) & (flags & SOLID == 0)
    return Materials(flags, height, unsafe_floors, sheets, natural, foliage, wild_leaves, disguises)


def _top(shape: tuple[Box, ...]) -> float:
    return max((box[4] for box in shape), default=0.0)


def _shape_flags(shape: tuple[Box, ...]) -> int:
    top = _top(shape)
    if top <= STEPPED_OVER:
        return 0
    broad = any(box[3] - box[0] >= 0.75 and box[5] - box[2] >= 0.75 for box in shape)
    # A body in the middle of a cauldron or a composter is not on its rim, but inside.
    middle = tuple(b for b in shape if b[0] < 0.8 and b[3] > 0.2 and b[2] < 0.8 and b[5] > 0.2)
    if top > 1 or not broad or _top(middle) < top:
        return SOLID
    return SOLID | FLOOR
