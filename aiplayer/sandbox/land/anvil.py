"""Terrain that the game saved, from 1.18 on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from aiplayer.sandbox.dimensions import DIMENSIONS, END, NETHER, OVERWORLD
from aiplayer.sandbox.land.belongings import Belongings, belongings
from aiplayer.sandbox.land.biomes import DIMENSION_OF, ColumnBiomes, biome_id, section_biomes
from aiplayer.sandbox.land.names import state_of
from aiplayer.sandbox.land.region import Region
from aiplayer.sandbox.land.source import Column, LandError, dry_spot
from aiplayer_protocol import nbt
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.sections import BIOMES, NO_STATE, PackedSection, unpack_longs
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.terrain import States

Chunk = tuple[int, int]

_REGION_NAME = re.compile(r"r\.(-?\d+)\.(-?\d+)\.mca")
# Within a world's folder. Since 26.1 all three lie under `dimensions`.
_OWN_FOLDERS = {
    dimension: (f"{old}region", f"dimensions/minecraft/{dimension}/region")
    for dimension, old in ((OVERWORLD, ""), (NETHER, "DIM-1/"), (END, "DIM1/"))
}
_ELSEWHERE = {
    f"minecraft:{name}": where for name, where in DIMENSION_OF.items() if where != OVERWORLD
}


class Extras(NamedTuple):
    """What a chunk has besides its blocks."""

    biomes: ColumnBiomes
    spawners: dict[Pos, str]  # each with the kind of its mob
    inhabited: int  # ticks that players have spent near it
    belongings: Belongings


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
        self.extras: dict[Chunk, Extras] = {}  # of the columns that have been read
        self._states: dict[object, int] = {}
        regions = _regions(folder, (*_OWN_FOLDERS[dimension or OVERWORLD], "region", "."))
        self._regions = {chunk: region for region in regions for chunk in region.chunks}
        self.entity_regions = _regions_in(regions[0].path.parent.parent / "entities")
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
        with self._chunk((cx, cz)) as root:
            if root is None:
                return None
            column: Column = [self._blocks.air] * (self.height // 16)
            biomes = [bytes([biome_id("", self.dimension)])] * len(column)
            for section in root["sections"]:
                index = section["Y"] - self.min_y // 16
                if 0 <= index < len(column) and "block_states" in section:
                    column[index] = self._unpack(section["block_states"])
                    if "biomes" in section:
                        biomes[index] = self._biomes(section["biomes"])
            block_entities, inhabited = root.get("block_entities", []), root.get("InhabitedTime", 0)
            left = belongings(block_entities, self._among_frames((cx, cz)), self._data)
            self.extras[cx, cz] = Extras(biomes, _spawners(block_entities), inhabited, left)
            return column

    def _among_frames(self, chunk: Chunk) -> list[Any]:
        """The entities of a chunk that has an item frame."""
        saved = (region.read(chunk) for region in self.entity_regions if chunk in region.chunks)
        return [
            each for raw in saved if b"item_frame" in raw for each in nbt.loads(raw)["Entities"]
        ]

    def biomes(self, cx: int, cz: int) -> ColumnBiomes:
        """Of a column that has been read."""
        return self.extras[cx, cz].biomes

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
            with self._chunk(chunk) as root:
                if root is not None:
                    sections = root["sections"]
                    palettes = (part["biomes"]["palette"] for part in sections if "biomes" in part)
                    deep = any(part["Y"] < -1 and "block_states" in part for part in sections)
                    shown = filter(None, map(_ELSEWHERE.get, next(palettes, ())))
                    return next(shown, OVERWORLD if deep else None)
        raise NothingSaved(f"{self._folder} holds no fully generated chunk")

    @contextmanager
    def _chunk(self, chunk: Chunk) -> Iterator[dict[str, Any] | None]:
        """A finished chunk. Any surprise in it, while in use, blames the file."""
        region = self._regions.get(chunk)
        if region is None:
            yield None
            return
        try:
            root = nbt.loads(region.read(chunk))
            if "Level" in root:
                raise _too_old(region.path)
            finished = root["Status"].removeprefix("minecraft:") == "full"
            yield root if finished else None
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

    def _biomes(self, container: dict[str, Any]) -> bytes:
        palette = [biome_id(name, self.dimension) for name in container["palette"]]
        if len(palette) == 1:
            return bytes(palette)
        indexes = unpack_longs(container["data"], (len(palette) - 1).bit_length(), BIOMES)
        return section_biomes(np.array(palette, np.uint8)[indexes].tobytes())

    def _state(self, entry: dict[str, Any]) -> int:
        name, properties = entry["Name"], entry.get("Properties", {})
        key = (name, *properties.items()) if properties else name
        if key not in self._states:
            self._states[key] = state_of(self._blocks, name, properties)
        return self._states[key]


def _spawners(block_entities: list[dict[str, Any]]) -> dict[Pos, str]:
    return {
        (each["x"], each["y"], each["z"]): kind.removeprefix("minecraft:")
        for each in block_entities
        if (kind := each.get("SpawnData", {}).get("entity", {}).get("id"))
    }


def _regions(folder: Path, inner_folders: tuple[str, ...]) -> list[Region]:
    if not folder.is_dir():
        raise LandError(f"{folder} is not a folder")
    for inner in inner_folders:
        if regions := _regions_in(folder / inner):
            return regions
        for path in (folder / inner).glob("*.mcr"):
            raise _too_old(path)
    raise NothingSaved(f"{folder} holds no region files (r.X.Z.mca)")


def _regions_in(folder: Path) -> list[Region]:
    return [
        Region(path, int(name[1]), int(name[2]))
        for path in sorted(folder.glob("*.mca"))
        if (name := _REGION_NAME.fullmatch(path.name))
    ]


def _too_old(path: Path) -> LandError:
    return LandError(f"{path} was saved before Minecraft 1.18: use Optimize World in a newer game")
