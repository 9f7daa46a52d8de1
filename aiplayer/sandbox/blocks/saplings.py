"""A sapling's growth into a tree."""

from itertools import product
from random import Random
from typing import NamedTuple

from aiplayer.sandbox.blocks.states import amend
from aiplayer.sandbox.land.trees import tree_of
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.terrain import Terrain

_VARIANTS = 24
_SQUARE = tuple(product((0, 1), repeat=2))


class Grower(NamedTuple):
    alone: str | None  # the kind of tree that one sapling gives
    in_fours: str | None = None
    bole: int = 1  # so many of the trunk's lowest blocks need no room beside them
    room: int = 1  # blocks round the rest of it


TREES = {
    "oak_sapling": Grower("oak"),
    "birch_sapling": Grower("birch"),
    "jungle_sapling": Grower("jungle", "giant"),
    "spruce_sapling": Grower("spruce", bole=2, room=2),
    "acacia_sapling": Grower("acacia", room=2),
    "cherry_sapling": Grower("cherry", room=2),
    "dark_oak_sapling": Grower(None, "dark_oak"),
    "pale_oak_sapling": Grower(None, "pale_oak"),
}


def advance(data: GameData, terrain: Terrain, pos: Pos, rng: Random) -> None:
    """To its second stage, and from that to a tree if there is room for one."""
    if terrain.properties(pos)["stage"] == "0":
        amend(terrain, pos, stage="1")
        return
    grower = TREES[terrain.name(pos)]
    corner = _square_at(terrain, pos) if grower.in_fours else None
    if (kind := grower.in_fours if corner else grower.alone) is None:
        return
    x, y, z = corner or pos
    parts = tree_of(data.blocks, kind, rng.randrange(_VARIANTS)).T.tolist()
    height = 1 + max(dy for _, dy, _, _, from_log in parts if not from_log)
    around = range(-grower.room, grower.room + 1)
    needed = product(around, range(grower.bole, height + 2), around)
    logs = data.block_tags["logs"]
    cells = [(x + dx, y + dy, z + dz) for dx, dy, dz in needed]
    if all(_gives_way(data, terrain, cell) or terrain.name(cell) in logs for cell in cells):
        for dx, dy, dz, state, from_log in parts:
            cell = x + dx, y + dy, z + dz
            is_foot = not (from_log or dy)
            if is_foot or (dy >= 0 and _gives_way(data, terrain, cell)):
                terrain.set(*cell, state)


def _square_at(terrain: Terrain, pos: Pos) -> Pos | None:
    """The north-west one of four saplings of a kind."""
    (x, y, z), name = pos, terrain.name(pos)
    for a, b in _SQUARE:
        if all(terrain.name((x - a + dx, y, z - b + dz)) == name for dx, dz in _SQUARE):
            return x - a, y, z - b
    return None


def _gives_way(data: GameData, terrain: Terrain, pos: Pos) -> bool:
    kind, tags = data.blocks.type(terrain.get(*pos)), data.block_tags
    soft = kind.name in tags["leaves"] or kind.name in tags.get("replaceable_by_trees", ())
    return soft or kind.replaceable
