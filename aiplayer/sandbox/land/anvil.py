"""Terrain that the game saved, from 1.18 on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from aiplayer.sandbox.dimensions import DIMENSIONS, END, NETHER, OVERWORLD
from aiplayer.sandbox.land.names import state_of
from aiplayer.sandbox.land.region import Region
from aiplayer.sandbox.land.source import Column, LandError, dry_spot
from aiplayer_protocol import nbt
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.sections import BIOMES, NO_STATE, PackedSection, unpack_longs
from aiplayer_world.gamedata import GameData
from aiplayer_world.terrain import States

Chunk = tuple[int, int]
# By section from the bottom up, where it has any: 1 for each 4 x 4 x 4 blocks of that biome.
DeepDark = dict[int, int | States]

_DEEP_DARK = "minecraft:deep_dark"
_REGION_NAME = re.compile(r"r\.(-?\d+)\.(-?\d+)\.mca")
# Within a world's folder. Since 26.1 all three lie under `dimensions`.
_OWN_FOLDERS = {
    dimension: (f"{old}region", f"dimensions/minecraft/{dimension}/region")
    for dimension, old in ((OVERWORLD, ""), (NETHER, "DIM-1/"), (END, "DIM1/"))
}
_BIOMES = {
    NETHER: "nether_wastes soul_sand_valley basalt_deltas crimson_forest warped_forest",
    END: "the_end end_highlands end_midlands end_barrens small_end_islands",
}
_DIMENSION_OF = {
    f"minecraft:{biome}": dimension
    for dimension, names in _BIOMES.items()
    for biome in names.split()
}


class NothingSaved(LandError):
    """A folder in which the game has finished no chunk."""


class AnvilLand:
    """A world folder, or its region folder. Only chunks that the game finished exist.

    With no `dimension`, the chunks tell which it is. Every file's header is checked at once;
    damage inside a chunk shows when it is read.
    """

    def __init__(self, folder: Path, data: GameData, dimension: str | None = None) -> None:
        self._folder, self._data = folder, data
        self._blocks = data.blocks
        self.deep_dark: dict[Chunk, DeepDark] = {}  # of the columns that have been read
        self._states: dict[object, int] = {}
        regions = _regions(folder, (*_OWN_FOLDERS[dimension or OVERWORLD], "region", "."))
        self._regions = {chunk: region for region in regions for chunk in region.chunks}
        self.dimension = self._dimension_shown() or dimension or OVERWORLD
        if dimension and dimension != self.dimension:
            held, wanted = DIMENSIONS[self.dimension].title, DIMENSIONS[dimension].title
            raise LandError(f"{folder} holds {held}, not {wanted}")
        self.min_y, self.height = DIMENSIONS[self.dimension][:2]

    def other_dimension(self, dimension: str) -> "AnvilLand | None":
        """That of the same world, if anyone has been there."""
        for inner in _OWN_FOLDERS[dimension] if dimension != OVERWORLD else ():
            if (self._folder / inner).is_dir():
                with suppress(NothingSaved):
                    return AnvilLand(self._folder / inner, self._data, dimension)
        return None

    def mentions(self, chunk: Chunk, block: str) -> bool:
        """False if the chunk cannot have that block. Much quicker than reading it."""
        return chunk in self._regions and block.encode() in self._regions[chunk].read(chunk)

    def column(self, cx: int, cz: int) -> Column | None:
        with self._sections((cx, cz)) as sections:
            if sections is None:
                return None
            column: Column = [self._blocks.air] * (self.height // 16)
            for section in sections:
                index = section["Y"] - self.min_y // 16
                if 0 <= index < len(column) and "block_states" in section:
                    column[index] = self._unpack(section["block_states"])
                    if _DEEP_DARK in section.get("biomes", {}).get("palette", ()):
                        self.deep_dark.setdefault((cx, cz), {})[index] = _dark(section["biomes"])
            return column

    def spawn(self) -> tuple[int, int]:
        return dry_spot(self, self._blocks, self._from_the_middle())

    def _from_the_middle(self) -> Iterator[Chunk]:
        chunks = list(self._regions)
        if chunks:
            places = np.array(chunks)
            distances = ((places - np.median(places, axis=0)) ** 2).sum(axis=1)
            yield from (chunks[index] for index in np.argsort(distances, kind="stable"))

    def _dimension_shown(self) -> str | None:
        """By the biomes, or by blocks under y 0. A data pack's world may show neither."""
        for chunk in self._from_the_middle():
            with self._sections(chunk) as sections:
                if sections is not None:
                    palettes = (part["biomes"]["palette"] for part in sections if "biomes" in part)
                    deep = any(part["Y"] < -1 and "block_states" in part for part in sections)
                    shown = filter(None, map(_DIMENSION_OF.get, next(palettes, ())))
                    return next(shown, OVERWORLD if deep else None)
        raise NothingSaved(f"{self._folder} holds no fully generated chunk")

    @contextmanager
    def _sections(self, chunk: Chunk) -> Iterator[list[dict[str, Any]] | None]:
        """A finished chunk's sections. Any surprise in them, while in use, blames the file."""
        region = self._regions.get(chunk)
        if region is None:
            yield None
            return
        try:
            root = nbt.loads(region.read(chunk))
            if "Level" in root:
                raise _too_old(region.path)
            finished = root["Status"].removeprefix("minecraft:") == "full"
            yield root["sections"] if finished else None
        except (ProtocolError, LookupError, TypeError, ValueError, AttributeError) as error:
            raise region.damaged(f"chunk {chunk} is not laid out as the game saves it") from error

    def _unpack(self, container: dict[str, Any]) -> int | States:
        palette = [self._state(entry) for entry in container["palette"]]
        if len(palette) == 1:
            return palette[0]
        bits = max(4, (len(palette) - 1).bit_length())
        states = PackedSection(palette, bits, container["data"].astype(">i8").tobytes()).unpack()
        if states.max() == NO_STATE:
            raise IndexError("a block is not in its section's palette")
        return states

    def _state(self, entry: dict[str, Any]) -> int:
        name, properties = entry["Name"], entry.get("Properties", {})
        key = (name, *properties.items()) if properties else name
        if key not in self._states:
            self._states[key] = state_of(self._blocks, name, properties)
        return self._states[key]


def _dark(biomes: dict[str, Any]) -> int | States:
    palette = biomes["palette"]
    if len(palette) == 1:
        return 1
    indexes = unpack_longs(biomes["data"], (len(palette) - 1).bit_length(), BIOMES)
    dark: States = (indexes == palette.index(_DEEP_DARK)).astype(np.uint16)
    return dark


def _regions(folder: Path, inner_folders: tuple[str, ...]) -> list[Region]:
    if not folder.is_dir():
        raise LandError(f"{folder} is not a folder")
    for inner in inner_folders:
        regions = [
            Region(path, int(name[1]), int(name[2]))
            for path in sorted((folder / inner).glob("*.mca"))
            if (name := _REGION_NAME.fullmatch(path.name))
        ]
        if regions:
            return regions
        for path in (folder / inner).glob("*.mcr"):
            raise _too_old(path)
    raise NothingSaved(f"{folder} holds no region files (r.X.Z.mca)")


def _too_old(path: Path) -> LandError:
    return LandError(f"{path} was saved before Minecraft 1.18: use Optimize World in a newer game")
