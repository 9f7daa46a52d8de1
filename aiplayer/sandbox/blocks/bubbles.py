"""Columns of bubbles, which stand in still water over soul sand or magma."""

from functools import cache

from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.terrain import Terrain

_FORMING_TICKS, _FADING_TICKS = 20, 5
_DRAGS = {"soul_sand": "false", "magma_block": "true"}


@cache
def occupiable(blocks: Blocks) -> bytes:
    """By state: a source of water, or bubbles."""
    sources = blocks.mask(["water"]) & (blocks.fluid_level == 0)
    return bytes(sources | blocks.mask(["bubble_column"]))


def state_at(terrain: Terrain, pos: Pos) -> int:
    """What such a cell becomes, by the block under it."""
    blocks, below = terrain.blocks, terrain.get(*beside(pos, Face.DOWN))
    if (name := blocks.name(below)) == "bubble_column":
        return below
    if name in _DRAGS:
        return blocks.state("bubble_column", drag=_DRAGS[name])
    return blocks.state("water")


def delay_ticks(blocks: Blocks, state: int) -> int:
    return _FORMING_TICKS if blocks.name(state) == "water" else _FADING_TICKS
