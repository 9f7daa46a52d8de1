"""What the sandbox asks of terrain, and where a player can stand on it."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.dimensions import NETHER
from aiplayer_world.gamedata import Blocks
from aiplayer_world.terrain import States

Column = list[int | States]

_OVERHEAD = ("_leaves", "_log", "_wood", "mushroom_block", "mushroom_stem", "bee_nest", "cocoa")
_HARMFUL = ("cactus", "magma_block", "fire", "soul_fire", "sweet_berry_bush", "powder_snow")
NETHER_ROOF = 123


class LandError(Exception):
    """Terrain that cannot be had. The message is one line for the user."""


class Land(Protocol):
    dimension: str  # a key of DIMENSIONS
    min_y: int
    height: int

    def column(self, cx: int, cz: int) -> Column | None:
        """A chunk's sections from the bottom up, or None if it does not exist.

        A section is one state, or an array [y, z, x] that is the caller's to change.
        """

    def spawn(self) -> tuple[int, int]:
        """The x and z of a dry place to start."""


def as_sections(states: States) -> Column:
    """A whole chunk [y, z, x], cut up."""
    return [
        int(section.min()) if section.min() == section.max() else section.copy()
        for section in np.split(states, len(states) // 16)
    ]


def standing_y(land: Land, blocks: Blocks, x: int, z: int) -> int:
    """The height of the feet of a player on the ground or the water at x, z, under any tree."""
    column = land.column(x >> 4, z >> 4)
    if column is None:
        raise LandError(f"{x},{z} is outside the saved part of the world")
    feet = _feet(land, blocks, _shaft(column, x & 15, z & 15))
    if feet is None:
        raise LandError(f"there is nowhere to stand at {x},{z}")
    return land.min_y + feet


def dry_spot(land: Land, blocks: Blocks, chunks: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """The first place in these chunks with safe ground under the feet and nothing in the way."""
    solid, overhead = _kinds(blocks)
    unsafe = blocks.mask(_HARMFUL) | (blocks.fluid != 0)
    for cx, cz in chunks:
        column = land.column(cx, cz)
        if column is None:
            continue
        for x, z in product((8, 4, 12), repeat=2):
            shaft = _shaft(column, x, z)
            feet = _feet(land, blocks, shaft)
            if feet is None or unsafe[shaft[feet - 1 : feet + 2]].any():
                continue
            if solid[shaft[feet - 1]] and not overhead[shaft[feet - 1]]:
                return cx * 16 + x, cz * 16 + z
    raise LandError("the world has no dry ground to start on")


def _shaft(column: Column, x: int, z: int) -> States:
    """The states at one x and z of a chunk, from the bottom up."""
    return np.concatenate(
        [
            np.full(16, part, np.uint16) if isinstance(part, int) else part[:, z, x]
            for part in column
        ]
    )


def _feet(land: Land, blocks: Blocks, shaft: States) -> int | None:
    """The index in a shaft of the first room for a player above its ground."""
    solid, overhead = _kinds(blocks)
    nether = land.dimension == NETHER
    if nether:
        shaft = shaft[:NETHER_ROOF]
    filled = solid[shaft] | (blocks.fluid[shaft] != 0)
    stands = np.flatnonzero(filled[:-2] & ~filled[1:-1] & ~filled[2:]) + 1
    ground = np.flatnonzero(filled & ~overhead[shaft])
    if not len(stands) or not len(ground):
        return None
    if nether:
        return int(stands[-1])
    above = stands[stands > ground[-1]]
    return int(above[0]) if len(above) else None


@cache
def _kinds(blocks: Blocks) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """By state: what a player bumps into, and what belongs to a tree."""
    solid = np.array([bool(boxes) for boxes in blocks.shapes])[blocks.shape_of]
    solid |= blocks.mask(["powder_snow"])
    return solid, blocks.mask(name for name in blocks.by_name if name.endswith(_OVERHEAD))
