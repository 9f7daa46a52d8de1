"""The blocks that a search by whole cells misjudges, and what each does to a body."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.materials import ASKEW, HAZARD, LAVA, STEPPED_OVER, TILLED, materials
from aiplayer_world.gamedata import WATER, GameData
from aiplayer_world.geometry import CUBE, Box, Pos
from aiplayer_world.switches import switchgear
from aiplayer_world.tables import tables
from aiplayer_world.terrain import Terrain

# What a block does to a body that is in it or on it.
GROUND = 1  # bears it
SCAFFOLD = 2  # but not if it sneaks
CLIMBING = 4
SWIMMING = 8
RISING = 16  # bubbles
SINKING = 32
HOT = 64  # burns whoever does not sneak
WEB = 128
WIRE = 256  # sets something off
STICKY = 512  # no jump gets far
SOFT = 1024  # a landing tramples it
UNSAFE = 2048  # never to be stood on
HOLDS = CLIMBING | SWIMMING
BUBBLES = RISING | SINKING


@dataclass(frozen=True, slots=True, eq=False)
class Fittings:
    """Each is indexed by block state."""

    fitted: NDArray[np.bool_]  # calls for the fine search
    boxes: Sequence[tuple[Box, ...]]  # what must not be touched counts as a whole block
    inside: memoryview  # what it does to a body in its cell
    on_top: memoryview
    posts: bytes  # a quarter of a block in from the sides of its cell
    thin: bytes  # a ledge along a side of its cell, which bears only a body that is flush with it


@lru_cache(maxsize=4)
def fittings(data: GameData) -> Fittings:
    blocks, kinds, gear = data.blocks, materials(data), switchgear(data)
    bubbles, magma = blocks.mask(["bubble_column"]), blocks.mask(["magma_block"])
    scaffolding, webs = blocks.mask(["scaffolding"]), blocks.mask(["cobweb"])
    wires = blocks.mask(["tripwire"]) & (kinds.flags & HAZARD != 0)
    springy = blocks.mask(["slime_block", "honey_block"])
    shunned = (kinds.flags & (HAZARD | ASKEW | LAVA) != 0) & ~(bubbles | magma | webs | wires)

    inside, on_top = np.zeros((2, len(shunned)), np.uint16)
    for table, trait, states in (
        (inside, CLIMBING, blocks.mask(data.block_tags["climbable"])),
        (inside, SWIMMING, blocks.fluid == WATER),
        (inside, RISING, bubbles & blocks.where("drag", "false")),
        (inside, SINKING, bubbles & blocks.where("drag", "true")),
        (inside, WEB, webs),
        (inside, WIRE, wires),
        (on_top, HOT, magma),
        (on_top, STICKY, blocks.mask(["honey_block"])),
        (on_top, SOFT, kinds.flags & TILLED != 0),
        (on_top, UNSAFE, shunned | kinds.unsafe_floors & ~(magma | springy)),
    ):
        table[states] |= trait

    boxes = list(tables(blocks).boxes)
    for state in np.flatnonzero(shunned).tolist():
        boxes[state] = CUBE
    partial = np.array([_is_partial(shape) for shape in blocks.shapes])[blocks.shape_of]
    drifts = blocks.mask(["snow"]) & (kinds.height > 16 * STEPPED_OVER)
    fitted = partial & ~shunned & ~kinds.natural | drifts
    fitted |= bubbles | scaffolding | webs | wires | springy | gear.hinged
    thin = np.array([_is_thin(shape) for shape in blocks.shapes])[blocks.shape_of]
    posts = np.array([_is_post(shape) for shape in blocks.shapes])[blocks.shape_of]
    return Fittings(fitted, tuple(boxes), inside.data, on_top.data, bytes(posts), bytes(thin))


def fitted_near(data: GameData, terrain: Terrain, pos: Pos, radius: int) -> bool:
    x, y, z = pos
    low, high = (
        (x - radius, y - radius, z - radius),
        (x + radius + 1, y + radius + 1, z + radius + 1),
    )
    return bool(fittings(data).fitted.take(terrain.region(low, high)).any())


def _is_partial(shape: tuple[Box, ...]) -> bool:
    """Paths and farmland are whole blocks to a walker."""
    return bool(shape) and shape not in (CUBE, ((0.0, 0.0, 0.0, 1.0, 15 / 16, 1.0),))


def _is_post(shape: tuple[Box, ...]) -> bool:
    return any(0.25 in (x0, z0, 1 - x1, 1 - z1) for x0, _, z0, x1, _, z1 in shape)


def _is_thin(shape: tuple[Box, ...]) -> bool:
    return any(x1 <= 0.2 or x0 >= 0.8 or z1 <= 0.2 or z0 >= 0.8 for x0, _, z0, x1, _, z1 in shape)
