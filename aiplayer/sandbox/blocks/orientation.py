"""Which way round a block goes in, from the click and the look of whoever places it."""

from collections.abc import Callable
from dataclasses import dataclass

from aiplayer.sandbox.blocks import joins
from aiplayer.sandbox.blocks.states import (
    HEADINGS,
    anticlockwise,
    clockwise,
    facing,
    flag,
    heading,
    sturdy,
    word,
)
from aiplayer_world.gamedata import WATER
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside, direction
from aiplayer_world.opacity import full_cubes
from aiplayer_world.terrain import Terrain

Parts = dict[Pos, int]

_AXES = "yyzzxx"  # by face


@dataclass(frozen=True, slots=True)
class Placement:
    """`block` is to go into `pos`, after a click at `point` on a side that looks towards `face`."""

    terrain: Terrain
    block: str
    pos: Pos
    face: Face
    point: Vec
    yaw: float
    pitch: float
    sneaking: bool

    @property
    def heading(self) -> Face:
        return heading(self.yaw)

    @property
    def half(self) -> str:
        high = self.point[1] - self.pos[1] > 0.5 if self.face in SIDES else self.face == Face.DOWN
        return "top" if high else "bottom"

    @property
    def flooded(self) -> bool:
        blocks, there = self.terrain.blocks, self.terrain.get(*self.pos)
        return bool(blocks.fluid[there] == WATER and not blocks.fluid_level[there])

    def state(self, **properties: str) -> int:
        """With those of these properties that the block has."""
        blocks = self.terrain.blocks
        wanted = {"waterlogged": flag(self.flooded), **properties}
        has = dict(blocks.by_name[self.block].properties)
        return blocks.state(self.block, **{k: v for k, v in wanted.items() if v in has.get(k, ())})


def parts(placement: Placement) -> Parts:
    """The states that placing gives, or none if nothing would hold the block."""
    block = placement.block
    if joins.is_chest(block):
        return _chest(placement)
    if "lower" in dict(placement.terrain.blocks.by_name[block].properties).get("half", ()):
        return _two_high(placement)
    rule = next((rule for ending, rule in _RULES.items() if block.endswith(ending)), _plain)
    return rule(placement)


def _plain(at: Placement) -> Parts:
    front = word(at.heading.opposite)
    return {at.pos: at.state(axis=_AXES[at.face], facing=front, persistent="true")}


def _turned_away(at: Placement) -> Parts:
    return {at.pos: at.state(facing=word(at.heading), half=at.half, lit=flag(not at.flooded))}


def _slab(at: Placement) -> Parts:
    if at.terrain.name(at.pos) == at.block:
        return {at.pos: at.state(type="double", waterlogged="false")}
    return {at.pos: at.state(type=at.half)}


def _trapdoor(at: Placement) -> Parts:
    front = at.face if at.face in SIDES else at.heading.opposite
    return {at.pos: at.state(facing=word(front), half=at.half)}


def _barrel(at: Placement) -> Parts:
    look = direction(at.yaw, at.pitch)
    lid = min(Face, key=lambda face: sum(a * b for a, b in zip(face.offset, look, strict=True)))
    return {at.pos: at.state(facing=word(lid))}


def _shulker_box(at: Placement) -> Parts:
    return {at.pos: at.state(facing=word(at.face))}


def _clinging(at: Placement) -> Parts:
    wall = word(at.face.opposite)
    return {at.pos: at.state(facing=wall, **{wall: "true"})}


def _bed(at: Placement) -> Parts:
    cells = {at.pos: "foot", beside(at.pos, at.heading): "head"}
    return {cell: at.state(facing=word(at.heading), part=part) for cell, part in cells.items()}


def _two_high(at: Placement) -> Parts:
    if not sturdy(at.terrain, beside(at.pos, Face.DOWN), Face.UP):
        return {}
    halves = {at.pos: "lower", beside(at.pos, Face.UP): "upper"}
    shared = {"facing": word(at.heading), "hinge": _hinge(at)}
    return {cell: at.state(half=half, **shared) for cell, half in halves.items()}


def _hinge(at: Placement) -> str:
    """Away from a door beside it, or else at the fuller wall, or else on the side clicked."""
    terrain, right = at.terrain, clockwise(at.heading)
    cubes = full_cubes(terrain.blocks)

    def wall(side: Face) -> int:
        low = beside(at.pos, side)
        return sum(int(cubes[terrain.get(*cell)]) for cell in (low, beside(low, Face.UP)))

    def door(side: Face) -> bool:
        low = beside(at.pos, side)
        half = terrain.properties(low).get("half")
        return terrain.name(low).endswith("_door") and half == "lower"

    walls, doors = wall(right) - wall(right.opposite), door(right.opposite) - door(right)
    if walls or doors:
        return "right" if max(walls, doors) > 0 else "left"
    aside = sum((at.point[axis] - at.pos[axis] - 0.5) * right.offset[axis] for axis in (0, 2))
    return "right" if aside > 0 else "left"


def _chest(at: Placement) -> Parts:
    """It joins a single chest beside it. Sneaking, it joins only the one that was clicked."""
    terrain, blocks = at.terrain, at.terrain.blocks

    def single(side: Face) -> Face | None:
        there = beside(at.pos, side)
        state = terrain.get(*there)
        lone = blocks.name(state) == at.block and not joins.other_half(blocks, there, state)
        return facing(blocks, state) if lone else None

    front = at.heading.opposite
    if at.sneaking and (clicked := single(at.face.opposite)) and at.face in SIDES:
        front = clicked if clicked not in (at.face, at.face.opposite) else front
    for kind, side in (("left", clockwise(front)), ("right", anticlockwise(front))):
        if single(side) == front and (not at.sneaking or side == at.face.opposite):
            return {at.pos: at.state(facing=word(front), type=kind)}
    return {at.pos: at.state(facing=word(front))}


def _hung(at: Placement) -> Parts:
    """A torch or ladder takes the face clicked if that holds it, or else any that does."""
    terrain = at.terrain
    for side in (at.face, Face.UP, *HEADINGS):
        holder = beside(at.pos, side.opposite)
        if side in SIDES and sturdy(terrain, holder, side):
            on_wall = at.block.replace("torch", "wall_torch")
            return {at.pos: terrain.blocks.state(on_wall, facing=word(side))}
        if side == Face.UP and at.block != "ladder":
            post = terrain.name(holder).endswith(("_fence", "_wall", "_pane", "_bars"))
            if post or sturdy(terrain, holder, side):
                return {at.pos: at.state()}
    return {}


# By how the block's name ends.
_RULES: dict[str, Callable[[Placement], Parts]] = {
    **dict.fromkeys(("torch", "ladder"), _hung),
    **dict.fromkeys(("_stairs", "_fence_gate", "campfire"), _turned_away),
    **dict.fromkeys(("cocoa", "vine", "glow_lichen", "sculk_vein"), _clinging),
    "_slab": _slab,
    "_trapdoor": _trapdoor,
    "_bed": _bed,
    "barrel": _barrel,
    "shulker_box": _shulker_box,
}
