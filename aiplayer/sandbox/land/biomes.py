"""The game's biomes, and which of them lies where."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from aiplayer.sandbox.dimensions import DIMENSIONS, END, NETHER, OVERWORLD
from aiplayer_world.geometry import Pos

if TYPE_CHECKING:
    from aiplayer.sandbox.land.source import Land

_NAMES = {
    OVERWORLD: """
        plains deep_dark badlands bamboo_jungle beach birch_forest cherry_grove cold_ocean
        dark_forest deep_cold_ocean deep_frozen_ocean deep_lukewarm_ocean deep_ocean desert
        dripstone_caves eroded_badlands flower_forest forest frozen_ocean frozen_peaks frozen_river
        grove ice_spikes jagged_peaks jungle lukewarm_ocean lush_caves mangrove_swamp meadow
        mushroom_fields ocean old_growth_birch_forest old_growth_pine_taiga old_growth_spruce_taiga
        pale_garden river savanna savanna_plateau snowy_beach snowy_plains snowy_slopes snowy_taiga
        sparse_jungle stony_peaks stony_shore sunflower_plains swamp taiga the_void warm_ocean
        windswept_forest windswept_gravelly_hills windswept_hills windswept_savanna wooded_badlands
    """,
    NETHER: "nether_wastes soul_sand_valley basalt_deltas crimson_forest warped_forest",
    END: "the_end end_highlands end_midlands end_barrens small_end_islands",
}
DIMENSION_OF = {name: dimension for dimension, names in _NAMES.items() for name in names.split()}
BIOMES = tuple(DIMENSION_OF)  # A biome's id is its place here.
MOST_IN_A_SECTION = 8

# For each section from the bottom up: one id, or 64 indexed [y, z, x], each for 4 x 4 x 4 blocks.
ColumnBiomes = list[bytes]

_IDS = {name: number for number, name in enumerate(BIOMES)}


def biome_id(name: str, dimension: str = OVERWORLD) -> int:
    """A data pack's own biome counts as the usual one of its dimension."""
    return _IDS.get(name.removeprefix("minecraft:"), _IDS[DIMENSIONS[dimension].biome])


def section_biomes(cells: bytes) -> bytes:
    """Of more than a packet's palette holds, the rarest give way to the commonest."""
    kinds = set(cells)
    if len(kinds) > MOST_IN_A_SECTION:
        kept = [biome for biome, _ in Counter(cells).most_common(MOST_IN_A_SECTION)]
        return bytes(cell if cell in kept else kept[0] for cell in cells)
    return cells if len(kinds) > 1 else cells[:1]


@runtime_checkable
class HasBiomes(Protocol):
    def biomes(self, cx: int, cz: int) -> ColumnBiomes: ...


class BiomeMap:
    """Land that says nothing of its biomes has the usual one of its dimension all over."""

    def __init__(self, land: "Land") -> None:
        usual = [bytes([biome_id("", land.dimension)])] * (land.height // 16)
        self._read: Callable[[int, int], ColumnBiomes] = (
            land.biomes if isinstance(land, HasBiomes) else lambda *_: usual
        )
        self._min_y, self._height = land.min_y, land.height
        self._columns: dict[tuple[int, int], ColumnBiomes] = {}

    def column(self, cx: int, cz: int) -> ColumnBiomes:
        if (cx, cz) not in self._columns:
            self._columns[cx, cz] = self._read(cx, cz)
        return self._columns[cx, cz]

    def at(self, pos: Pos) -> str:
        x, y, z = pos
        height = max(0, min(y - self._min_y, self._height - 1))
        cells = self.column(x >> 4, z >> 4)[height >> 4]
        return BIOMES[cells[(height << 2 & 48 | z & 12 | x >> 2 & 3) % len(cells)]]

    def forget(self, cx: int, cz: int) -> None:
        self._columns.pop((cx, cz), None)
