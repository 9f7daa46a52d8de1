"""What physics and sight ask of a block state, in plain sequences: numpy is slow cell by cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Box

_ACT_ON_TOUCH = ("cobweb", "sweet_berry_bush", "powder_snow", "bubble_column", "honey_block")
SCAFFOLD, HANGING_SCAFFOLD = 1, 2  # the second juts out over nothing, and has a bottom


@dataclass(frozen=True, slots=True)
class Tables:
    """Each is indexed by block state. None is a list, which every full collection would walk."""

    boxes: Sequence[tuple[Box, ...]]  # none for scaffolding, which has `scaffold_floors`
    seen_boxes: Sequence[tuple[Box, ...]]  # without the part of a fence that only stops walkers
    fluid: bytes
    fluid_ninths: bytes  # the height of the fluid, with none above it
    fluid_falls: bytes
    acts_on_touch: bytes
    scaffold: bytes


@cache
def tables(blocks: Blocks) -> Tables:
    level = blocks.fluid_level.astype(np.int16)
    falls = level >= 8
    shape_of = blocks.shape_of.tolist()
    seen = [
        tuple((x0, y0, z0, x1, min(y1, 1.0), z1) for x0, y0, z0, x1, y1, z1 in shape)
        for shape in blocks.shapes
    ]
    scaffold = blocks.mask(["scaffolding"])
    hanging = scaffold & blocks.where("bottom", "true") & ~blocks.where("distance", "0")
    boxes = list(map(blocks.shapes.__getitem__, shape_of))
    for state in np.flatnonzero(scaffold).tolist():
        boxes[state] = ()
    return Tables(
        boxes=tuple(boxes),
        seen_boxes=tuple(map(seen.__getitem__, shape_of)),
        fluid=blocks.fluid.astype(np.uint8).tobytes(),
        fluid_ninths=np.where(falls, 8, 8 - level).astype(np.uint8).tobytes(),
        fluid_falls=falls.tobytes(),
        acts_on_touch=blocks.mask(_ACT_ON_TOUCH).tobytes(),
        scaffold=(scaffold.astype(np.uint8) + hanging).tobytes(),
    )
