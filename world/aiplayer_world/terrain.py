"""The blocks of one dimension, kept as columns of 16 x 16 x 16 sections."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.border import Border
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Box, Pos

States = NDArray[np.uint16]  # block states, indexed [y, z, x]


class Packed(Protocol):
    """A section as it came off the wire or the disk."""

    @property
    def palette(self) -> Sequence[int] | None: ...

    def unpack(self) -> States: ...


Section = int | States | Packed
Biomes = Callable[[int, int, int], str | None]  # of one column, by x, height over its foot, and z


class Terrain:
    """Block states by position. A missing column is `blocks.unloaded` at every height."""

    def __init__(self, blocks: Blocks, min_y: int, height: int) -> None:
        self.blocks = blocks
        self.min_y = min_y
        self.height = height
        self.columns: dict[tuple[int, int], list[Section]] = {}
        self.border = Border()
        self.bulks: tuple[Box, ...] = ()  # of the entities that are as solid as blocks
        self.revision = 0  # goes up whenever a block, a column or a bulk changes
        self.block_listeners: list[Callable[[Pos, int, int], None]] = []
        self.column_listeners: list[Callable[[int, int], None]] = []
        # Flat views of the sections read so far: they give plain ints, unlike numpy, and faster.
        self._views: dict[Pos, memoryview] = {}
        self._last_state = np.full(
            (16, 16, 16), blocks.unloaded, np.uint16
        )  # quicker than a scalar
        self._biomes: dict[tuple[int, int], Biomes | None] = {}

    def set_column(
        self, cx: int, cz: int, sections: Sequence[Section], biomes: Biomes | None = None
    ) -> None:
        """Put in a column, bottom section first. Its arrays now belong to the terrain."""
        if len(sections) != self.height >> 4:
            raise ValueError(f"a column has {self.height >> 4} sections, not {len(sections)}")
        self.columns[cx, cz] = list(map(self._admit, sections))
        self._biomes[cx, cz] = biomes
        self._column_changed(cx, cz)

    def drop_column(self, cx: int, cz: int) -> None:
        self._biomes.pop((cx, cz), None)
        if self.columns.pop((cx, cz), None) is not None:
            self._column_changed(cx, cz)

    def clear(self) -> None:
        """Free the land of a world that is gone. No listener is told."""
        self.revision += 1
        for table in (self.columns, self._views, self._biomes):
            table.clear()

    def set_bulks(self, bulks: tuple[Box, ...]) -> None:
        if bulks != self.bulks:
            self.bulks = bulks
            self.revision += 1

    def loaded(self, x: int, z: int) -> bool:
        return (x >> 4, z >> 4) in self.columns

    def get(self, x: int, y: int, z: int) -> int:
        view = self._views.get((x >> 4, y >> 4, z >> 4))
        if view is None:
            view = self._view(x >> 4, y >> 4, z >> 4)
        return view[(y & 15) * 256 + (z & 15) * 16 + (x & 15)]

    def name(self, pos: Pos) -> str:
        x, y, z = pos
        return self.blocks.name(self.get(x, y, z))

    def properties(self, pos: Pos) -> Mapping[str, str]:
        return self.blocks.properties(self.get(*pos))

    def biome(self, pos: Pos) -> str | None:
        x, y, z = pos
        biomes = self._biomes.get((x >> 4, z >> 4))
        return biomes(x, min(max(y - self.min_y, 0), self.height - 1), z) if biomes else None

    def set(self, x: int, y: int, z: int, state: int) -> None:
        """Change a block. Outside the loaded world there is none to change, and nobody is told."""
        cx, sy, cz = x >> 4, y >> 4, z >> 4
        if not self._holds(cx, sy, cz):
            return
        old, new = self.get(x, y, z), self._known(state)
        if new != old:
            self.revision += 1
            section = self.section(cx, sy, cz)
            if isinstance(section, int):
                section = np.full((16, 16, 16), section, np.uint16)
                self.columns[cx, cz][sy - (self.min_y >> 4)] = section
                del self._views[cx, sy, cz]
            section[y & 15, z & 15, x & 15] = new
        for listener in self.block_listeners:
            listener((x, y, z), old, new)

    def section(self, cx: int, sy: int, cz: int) -> int | States:
        """One state if the section is uniform, else its array, which is not a copy."""
        column, index = self.columns.get((cx, cz)), sy - (self.min_y >> 4)
        if column is None:
            return self.blocks.unloaded
        if not 0 <= index < len(column):
            return self.blocks.air
        section = column[index]
        if not isinstance(section, (int, np.ndarray)):
            section = column[index] = np.minimum(section.unpack(), self._last_state)
        return section

    def region(self, low: Pos, high: Pos) -> States:
        """A copy of the blocks from `low` up to, but without, `high`."""
        size_x, size_y, size_z = (max(0, b - a) for a, b in zip(low, high, strict=True))
        states = np.empty((size_y, size_z, size_x), np.uint16)
        for along_x, along_y, along_z in product(*map(_spans, low, high)):
            (cx, from_x, to_x), (sy, from_y, to_y), (cz, from_z, to_z) = along_x, along_y, along_z
            section = self.section(cx, sy, cz)
            part = section if isinstance(section, int) else section[from_y, from_z, from_x]
            states[to_y, to_z, to_x] = part
        return states

    def _holds(self, cx: int, sy: int, cz: int) -> bool:
        return (cx, cz) in self.columns and 0 <= sy * 16 - self.min_y < self.height

    def _view(self, cx: int, sy: int, cz: int) -> memoryview:
        section = self.section(cx, sy, cz)
        view = _uniform_view(section) if isinstance(section, int) else section.ravel().data
        if self._holds(cx, sy, cz):
            self._views[cx, sy, cz] = view
        return view

    def _column_changed(self, cx: int, cz: int) -> None:
        self.revision += 1
        for sy in range(self.min_y >> 4, (self.min_y + self.height) >> 4):
            self._views.pop((cx, sy, cz), None)
        for listener in self.column_listeners:
            listener(cx, cz)

    def _admit(self, section: Section) -> Section:
        if isinstance(section, (int, np.integer)):
            return self._known(section)
        return self._own(section) if isinstance(section, np.ndarray) else section

    def _known(self, state: int) -> int:
        """A modded or newer server may send states past the table: they are not to be touched."""
        return int(state) if 0 <= state < self.blocks.unloaded else self.blocks.unloaded

    def _own(self, states: States) -> States:
        states = np.require(states, np.uint16, ["C", "W"]).reshape(16, 16, 16)
        return np.minimum(states, self._last_state, out=states)


@lru_cache(maxsize=64)
def _uniform_view(state: int) -> memoryview:
    return np.full(4096, state, np.uint16).data


def _spans(low: int, high: int) -> Iterator[tuple[int, slice, slice]]:
    """Cut a range at section borders: the section, the part of it, and the part of the range."""
    start = low
    while start < high:
        base = start & ~15
        stop = min(high, base + 16)
        yield start >> 4, slice(start - base, stop - base), slice(start - low, stop - low)
        start = stop
