"""Block types, and their states as lookup arrays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.geometry import CUBE, Box

WATER = 1
LAVA = 2

_ALWAYS_IN_WATER = ("water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")


@dataclass(frozen=True, slots=True)
class BlockType:
    """A kind of block. Its states count through `properties`, the last one fastest."""

    id: int
    name: str
    min_state: int
    max_state: int
    default_state: int
    hardness: float  # -1 is unbreakable
    requires_tool: bool = False
    friction: float = 0.6
    speed_factor: float = 1.0
    jump_factor: float = 1.0
    replaceable: bool = False
    falls: bool = False
    properties: tuple[tuple[str, tuple[str, ...]], ...] = ()


class Blocks:
    """All block states of one version, and one more that stands for terrain not yet seen."""

    def __init__(
        self, types: Sequence[BlockType], shapes: Sequence[tuple[Box, ...]], shape_of: Sequence[int]
    ) -> None:
        self.unloaded = last = types[-1].max_state + 1
        self.types = (*types, BlockType(len(types), "unloaded", last, last, last, hardness=-1))
        self.by_name: Mapping[str, BlockType] = {block.name: block for block in self.types}
        self.air = self.by_name["air"].default_state
        self.shapes = tuple(shapes)

        sizes = [block.max_state - block.min_state + 1 for block in self.types]
        self.type_of = np.repeat(np.arange(len(sizes), dtype=np.uint16), sizes)
        self._type_of = self.type_of.data  # gives plain ints, unlike numpy, and faster
        self.shape_of = np.array([*shape_of, self.shapes.index(CUBE)], dtype=np.uint16)
        self.fluid = np.zeros(last + 1, dtype=np.uint8)
        self.fluid[self.mask(_ALWAYS_IN_WATER) | self.where("waterlogged", "true")] = WATER
        self.fluid[self.mask(["lava"])] = LAVA
        self.fluid_level = np.zeros(last + 1, dtype=np.uint8)
        for name in ("water", "lava"):
            self.fluid_level[self.mask([name])] = np.arange(16)
        # One table serves every world of this version.
        for array in (self.type_of, self.shape_of, self.fluid, self.fluid_level):
            array.flags.writeable = False

    def type(self, state: int) -> BlockType:
        return self.types[self._type_of[state]]

    def name(self, state: int) -> str:
        return self.types[self._type_of[state]].name

    def boxes(self, state: int) -> tuple[Box, ...]:
        """The collision boxes, measured from the block's low corner."""
        return self.shapes[self.shape_of.item(state)]

    def properties(self, state: int) -> Mapping[str, str]:
        block = self.type(state)
        rest = int(state) - block.min_state
        found = {}
        for key, values in reversed(block.properties):
            rest, index = divmod(rest, len(values))
            found[key] = values[index]
        return found

    def state(self, name: str, /, **properties: str) -> int:
        """The state with these properties and defaults for the rest. KeyError if there is none."""
        block = self.by_name[name]
        if not properties:
            return block.default_state
        wanted = {**self.properties(block.default_state), **properties}
        offset = 0
        for key, values in block.properties:
            value = wanted.pop(key)
            if value not in values:
                raise KeyError(f"{name} cannot have {key}={value}")
            offset = offset * len(values) + values.index(value)
        if wanted:
            raise KeyError(f"{name} has no property {', '.join(wanted)}")
        return block.min_state + offset

    def mask(self, names: Iterable[str]) -> NDArray[np.bool_]:
        """By state, whether it is one of these blocks. Unknown names are ignored."""
        chosen = np.zeros(len(self.types), dtype=np.bool_)
        chosen[[self.by_name[name].id for name in names if name in self.by_name]] = True
        return chosen.take(self.type_of)

    def where(self, property: str, value: str) -> NDArray[np.bool_]:
        """By state, whether it has this value of this property."""
        found = np.zeros(len(self.type_of), dtype=np.bool_)
        for block in self.types:
            stride = 1
            for key, values in reversed(block.properties):
                if key == property and value in values:
                    states = found[block.min_state : block.max_state + 1]
                    states.reshape(-1, len(values), stride)[:, values.index(value)] = True
                stride *= len(values)
        return found
