"""Levers, buttons and pressure plates, the doors that they swing, and the blocks that conduct."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.gamedata import Blocks, GameData
from aiplayer_world.geometry import CUBE, Box, Face, Pos, Vec, beside, centre
from aiplayer_world.terrain import Terrain

_STONE_BUTTON_TICKS, _WOODEN_BUTTON_TICKS = 20, 30
_PLATE_TICKS, _WEIGHTED_PLATE_TICKS = 20, 10
_INSULATORS = (
    *("glass", "leaves", "ice", "grate", "bulb", "piston", "glowstone", "sea_lantern", "beacon"),
    *("observer", "redstone_block", "tnt"),
)
_CONDUCTORS = ("packed_ice", "blue_ice", "soul_sand", "mud")  # against their name or shape


@dataclass(frozen=True, slots=True, eq=False)
class Switchgear:
    """Each is indexed by block state."""

    hinged: NDArray[np.bool_]  # doors, trapdoors and gates
    by_hand: NDArray[np.bool_]  # those of them that a click swings
    handles: NDArray[np.bool_]  # levers and buttons
    plates: NDArray[np.bool_]
    conducts: NDArray[np.bool_]


@lru_cache(maxsize=4)
def switchgear(data: GameData) -> Switchgear:
    blocks, tags = data.blocks, data.block_tags
    hinged = blocks.mask(tags["doors"] | tags["trapdoors"] | tags["fence_gates"])
    cubes = np.array([shape == CUBE for shape in blocks.shapes])[blocks.shape_of]
    insulates = blocks.mask(name for name in blocks.by_name if name.endswith(_INSULATORS))
    return Switchgear(
        hinged=hinged,
        by_hand=hinged & ~blocks.mask(["iron_door", "iron_trapdoor"]),
        handles=blocks.mask(["lever", *tags["buttons"]]),
        plates=blocks.mask(tags["pressure_plates"]),
        conducts=cubes & ~insulates | blocks.mask(_CONDUCTORS),
    )


def is_on(blocks: Blocks, state: int) -> bool:
    properties = blocks.properties(state)
    return properties.get("powered") == "true" or properties.get("power", "0") != "0"


def held_ticks(name: str) -> int | None:
    """How long a switch stays on by itself. None for a lever."""
    if name.endswith("_button"):
        return _STONE_BUTTON_TICKS if "stone" in name else _WOODEN_BUTTON_TICKS
    if name.endswith("_plate"):
        return _WEIGHTED_PLATE_TICKS if "weighted" in name else _PLATE_TICKS
    return None


def mounting(blocks: Blocks, state: int) -> Face:
    """The side on which a switch or a torch has the block that holds it."""
    properties = blocks.properties(state)
    if properties.get("face") == "ceiling":
        return Face.UP
    if properties.get("face") == "floor" or "facing" not in properties:
        return Face.DOWN
    return Face[properties["facing"].upper()].opposite


def handle_point(terrain: Terrain, pos: Pos) -> Vec:
    """A point inside the outline of a button or a lever, which has no collision shape."""
    (x, y, z), (dx, dy, dz) = centre(pos), mounting(terrain.blocks, terrain.get(*pos)).offset
    depth = 0.5 - 1 / 32
    return x + dx * depth, y + dy * depth, z + dz * depth


def plate_box(pos: Pos) -> Box:
    """Whatever reaches into this presses the plate."""
    x, y, z = pos
    return x + 1 / 16, y, z + 1 / 16, x + 15 / 16, y + 0.25, z + 15 / 16


def leaves_of(terrain: Terrain, pos: Pos) -> tuple[Pos, ...]:
    """The cells that swing as one, the lowest first."""
    half = terrain.properties(pos).get("half")
    other = beside(pos, Face.UP if half == "lower" else Face.DOWN)
    if half in ("lower", "upper") and terrain.name(other) == terrain.name(pos):
        return min(pos, other), max(pos, other)
    return (pos,)
