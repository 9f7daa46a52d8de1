"""Small questions about block states, and the turns between sides."""

from functools import cache

from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Box, Face, Pos
from aiplayer_world.terrain import Terrain

HEADINGS = (Face.SOUTH, Face.WEST, Face.NORTH, Face.EAST)  # by quarter turns of yaw


def heading(yaw: float) -> Face:
    return HEADINGS[int((yaw + 45) // 90) % 4]


def clockwise(side: Face) -> Face:
    return HEADINGS[(HEADINGS.index(side) + 1) % 4]


def anticlockwise(side: Face) -> Face:
    return clockwise(side).opposite


def word(face: Face) -> str:
    return face.name.lower()


def flag(value: object) -> str:
    return "true" if value else "false"


def facing(blocks: Blocks, state: int) -> Face:
    return Face[blocks.properties(state)["facing"].upper()]


def as_text(blocks: Blocks, state: int) -> str:
    """As the game writes it: `oak_log[axis=y]`."""
    listed = ",".join(f"{key}={value}" for key, value in sorted(blocks.properties(state).items()))
    return f"{blocks.name(state)}[{listed}]" if listed else blocks.name(state)


def amended(blocks: Blocks, state: int, **properties: str) -> int:
    return blocks.state(blocks.name(state), **{**blocks.properties(state), **properties})


def amend(terrain: Terrain, pos: Pos, **properties: str) -> None:
    terrain.set(*pos, amended(terrain.blocks, terrain.get(*pos), **properties))


def sturdy(terrain: Terrain, pos: Pos, face: Face) -> bool:
    """Whether that side of a block is whole, so that things can be fixed to it."""
    whole = _covers(terrain.blocks.boxes(terrain.get(*pos)), face)
    return whole and not terrain.name(pos).endswith("_leaves")


@cache
def _covers(boxes: tuple[Box, ...], face: Face) -> bool:
    axis = next(axis for axis in range(3) if face.offset[axis])
    u, v = (axis + 1) % 3, (axis + 2) % 3
    flush = [b for b in boxes if (b[axis + 3] >= 1 if face.offset[axis] > 0 else b[axis] <= 0)]
    return sum((b[u + 3] - b[u]) * (b[v + 3] - b[v]) for b in flush) > 0.999
