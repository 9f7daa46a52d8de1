"""The game's three dimensions, with the numbers of their dimension types."""

from typing import NamedTuple

from aiplayer_world.geometry import Vec

OVERWORLD, NETHER, END = "overworld", "the_nether", "the_end"


class DimensionType(NamedTuple):
    min_y: int
    height: int
    logical_height: int  # No portal is made above it.
    scale: float  # Overworld blocks to one of its own
    sea_level: int
    biome: str  # the one that the sandbox gives it
    title: str


DIMENSIONS = {
    OVERWORLD: DimensionType(-64, 384, 384, 1.0, 63, "plains", "the Overworld"),
    NETHER: DimensionType(0, 256, 128, 8.0, 32, "nether_wastes", "the Nether"),
    END: DimensionType(0, 256, 256, 1.0, 0, "the_end", "the End"),
}


def scaled(point: Vec, old: str, new: str) -> Vec:
    """Where a point of one dimension lies in another."""
    ratio = DIMENSIONS[old].scale / DIMENSIONS[new].scale
    return point[0] * ratio, point[1], point[2] * ratio
