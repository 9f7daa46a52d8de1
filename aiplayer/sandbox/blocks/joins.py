"""Blocks whose shape follows their neighbours. Each rule gives the state that is due."""

from aiplayer.sandbox.blocks.states import (
    amended,
    anticlockwise,
    clockwise,
    facing,
    flag,
    sturdy,
    word,
)
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.terrain import Terrain

_SHUNNED = ("pumpkin", "jack_o_lantern", "melon", "shulker_box", "barrier")


def is_chest(name: str) -> bool:
    return name.endswith("chest") and name != "ender_chest"


def other_half(blocks: Blocks, pos: Pos, state: int) -> Pos | None:
    """Where the state of a chest says that its second half is."""
    turn = {"left": clockwise, "right": anticlockwise}.get(blocks.properties(state)["type"])
    return beside(pos, turn(facing(blocks, state))) if turn else None


def chest(terrain: Terrain, pos: Pos, state: int) -> int:
    blocks, front = terrain.blocks, facing(terrain.blocks, state)
    for kind, side in (("left", clockwise(front)), ("right", anticlockwise(front))):
        there = beside(pos, side)
        other = terrain.get(*there)
        alike = blocks.type(other) is blocks.type(state) and facing(blocks, other) == front
        if alike and other_half(blocks, there, other) == pos:
            return amended(blocks, state, type=kind)
    partner = other_half(blocks, pos, state)
    if partner and terrain.name(partner) not in (blocks.name(state), "unloaded"):
        return amended(blocks, state, type="single")
    return state


def bed(terrain: Terrain, pos: Pos, state: int) -> int | None:
    blocks, to_head = terrain.blocks, facing(terrain.blocks, state)
    is_foot = blocks.properties(state)["part"] == "foot"
    other = terrain.name(beside(pos, to_head if is_foot else to_head.opposite))
    return state if other in (blocks.name(state), "unloaded") else None


def stairs(terrain: Terrain, pos: Pos, state: int) -> int:
    """Stairs turn a corner where others cross them, unless they continue a straight run."""
    blocks, up = terrain.blocks, facing(terrain.blocks, state)
    half = blocks.properties(state)["half"]
    if any(terrain.name(beside(pos, side)) == "unloaded" for side in SIDES):
        return state

    def rising(side: Face) -> Face | None:
        other = terrain.get(*beside(pos, side))
        level = blocks.name(other).endswith("_stairs") and blocks.properties(other)["half"] == half
        return facing(blocks, other) if level else None

    hands = {anticlockwise(up): "left", clockwise(up): "right"}
    behind, before = rising(up), rising(up.opposite)
    if behind in hands and rising(behind.opposite) != up:
        return amended(blocks, state, shape=f"outer_{hands[behind]}")
    if before in hands and rising(before) != up:
        return amended(blocks, state, shape=f"inner_{hands[before]}")
    return amended(blocks, state, shape="straight")


def fence(terrain: Terrain, pos: Pos, state: int) -> int:
    """Fences, panes and bars reach out to their own kind and to whole faces."""
    own = _family(terrain.blocks.name(state))
    known = [side for side in SIDES if terrain.name(beside(pos, side)) != "unloaded"]
    arms = {word(side): flag(_meets(terrain, own, beside(pos, side), side)) for side in known}
    return amended(terrain.blocks, state, **arms)


def _family(name: str) -> str:
    if name.endswith(("_pane", "_bars", "_wall")):
        return "pane"
    return "fence" if name.endswith("_fence") and name != "nether_brick_fence" else name


def _meets(terrain: Terrain, family: str, there: Pos, side: Face) -> bool:
    name = terrain.name(there)
    if name.endswith("_fence_gate"):
        across = facing(terrain.blocks, terrain.get(*there)) not in (side, side.opposite)
        return across and family != "pane"
    whole = sturdy(terrain, there, side.opposite) and not name.endswith(_SHUNNED)
    return whole or _family(name) == family
