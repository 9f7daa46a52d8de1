"""An endless overworld made from a seed."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.land.biomes import ColumnBiomes, biome_id, section_biomes
from aiplayer.sandbox.land.caves import Caves
from aiplayer.sandbox.land.names import state_of
from aiplayer.sandbox.land.ores import Ores
from aiplayer.sandbox.land.relief import (
    HEIGHT,
    INNER,
    MIN_Y,
    SEA_LEVEL,
    SIDE,
    TREE_LINE,
    Biome,
    Landscape,
    Relief,
    chunk_rng,
)
from aiplayer.sandbox.land.source import Column, dry_spot
from aiplayer.sandbox.land.trees import TALLEST, Woods
from aiplayer_world.gamedata import GameData
from aiplayer_world.terrain import States

MOUNTAIN_Y = 100  # emerald lies under ground this high
SOIL_DEPTH = 4
SPAWN_SEARCH_CHUNKS = 32

_BIOME_IDS = np.array([biome_id(biome.name.lower()) for biome in Biome], np.uint8)
_Z, _X = np.indices((SIDE, SIDE))
_SPACED = (_X & _Z & 1 == 1)[:16, :16]
_MATERIALS = (
    *("air", "stone", "deepslate", "bedrock", "water", "dirt", "grass_block", "sand"),
    *("sandstone", "gravel", "snow", "short_grass", "poppy", "dandelion", "dead_bush", "cactus"),
)


class GeneratedLand:
    """Each chunk depends only on the seed and its place, never on which were made before."""

    dimension = "overworld"
    min_y = MIN_Y
    height = HEIGHT

    def __init__(self, seed: int, data: GameData) -> None:
        self._seed = seed % 2**64
        self._blocks = data.blocks
        self._state = {name: state_of(data.blocks, name, {}) for name in _MATERIALS}
        self._snowy_grass = data.blocks.state("grass_block", snowy="true")
        rng = np.random.default_rng(self._seed)
        self._relief = lru_cache(maxsize=128)(Landscape(rng).relief)
        self._caves = Caves(rng, data.blocks)
        self._ores = Ores(self._seed, data.blocks)
        self._woods = Woods(self._seed, data.blocks, self._relief)

    def column(self, cx: int, cz: int) -> Column:
        relief = self._relief(cx, cz)
        rng = chunk_rng(self._seed, "soil", cx, cz)
        ground = self._rock(relief, rng)
        self._lay_soil(ground, relief)
        self._caves.carve(ground, relief, cx, cz)
        self._ores.lay(ground, cx, cz, mountain=relief.top.max() >= MOUNTAIN_Y)
        # The spare section is for the crowns of trees that stand on higher ground next door.
        sections = (len(ground) + TALLEST) // 16 + 2
        states = np.full((sections * 16, 16, 16), self._blocks.air, np.uint16)
        states[: len(ground)] = ground[INNER]
        self._woods.plant(states, cx, cz)
        self._cover(states, relief, rng)
        parts = states.reshape(-1, 16, 16, 16)
        used = (parts != self._blocks.air).any(axis=(1, 2, 3))
        column: Column = [self._blocks.air] * (HEIGHT // 16)
        for index in np.flatnonzero(used):
            column[index] = parts[index].copy()
        return column

    def biomes(self, cx: int, cz: int) -> ColumnBiomes:
        """The same at every height. Its lakes count as rivers."""
        relief, middles = self._relief(cx, cz), (slice(3, -1, 4),) * 2
        ids = _BIOME_IDS[relief.biome[middles]]
        ids[relief.top[middles] < SEA_LEVEL] = biome_id("river")
        return [section_biomes(ids.tobytes() * 4)] * (HEIGHT // 16)

    def spawn(self) -> tuple[int, int]:
        span = range(-SPAWN_SEARCH_CHUNKS, SPAWN_SEARCH_CHUNKS + 1)
        chunks = sorted((cx * cx + cz * cz, cx, cz) for cx in span for cz in span)
        return dry_spot(self, self._blocks, ((cx, cz) for _, cx, cz in chunks))

    def _rock(self, relief: Relief, rng: np.random.Generator) -> States:
        """Stone up to the surface, under water or air, for a chunk and its rim."""
        state = self._state
        y = np.arange(MIN_Y, max(relief.top.max(), SEA_LEVEL) + 2, dtype=np.int16)[:, None, None]
        rock = np.where(y < 0, state["deepslate"], state["stone"]).astype(np.uint16)
        above = np.where(y <= SEA_LEVEL, state["water"], state["air"]).astype(np.uint16)
        states = np.where(y <= relief.top.astype(np.int16), rock, above)
        for name, start, depth in (("bedrock", 0, 5), ("deepslate", -MIN_Y, 8)):
            thinning = rng.random((depth, SIDE, SIDE)) >= np.arange(depth)[:, None, None] / depth
            states[start : start + depth][thinning] = state[name]
        return states

    def _lay_soil(self, states: States, relief: Relief) -> None:
        state = self._state
        shore = relief.top <= SEA_LEVEL + 1
        soil = np.full(shore.shape, state["dirt"], np.uint16)
        soil[shore | (relief.biome == Biome.DESERT)] = state["sand"]
        soil[shore & relief.gravelly] = state["gravel"]
        soil[relief.top >= TREE_LINE] = state["stone"]
        top = relief.top - MIN_Y
        states[top - np.arange(1, SOIL_DEPTH)[:, None, None], _Z, _X] = soil
        states[top, _Z, _X] = np.where(soil == state["dirt"], state["grass_block"], soil)
        sandy = soil == state["sand"]
        states[top - SOIL_DEPTH, _Z, _X] = np.where(sandy, state["sandstone"], state["stone"])

    def _cover(self, states: States, relief: Relief, rng: np.random.Generator) -> None:
        """Snow, grass, flowers and cacti, on ground that is open."""
        state = self._state
        top, biome = relief.top[INNER] - MIN_Y, relief.biome[INNER]
        z, x = _Z[:16, :16], _X[:16, :16]
        floor, over = states[top, z, x], states[top + 1, z, x]
        grass = (floor == state["grass_block"]) & (over == state["air"])
        dunes = (floor == state["sand"]) & (over == state["air"]) & (biome == Biome.DESERT)
        snowy = grass & (biome == Biome.SNOWY_TAIGA)
        # A cactus needs room on all sides.
        roomy = (relief.top[INNER] >= _highest_neighbour(relief)) & _SPACED
        luck = rng.random((16, 16))
        covers = {
            "snow": snowy,
            "poppy": grass & (luck < 0.006),
            "dandelion": grass & (luck < 0.012),
            "short_grass": grass & (luck < 0.14),
            "cactus": dunes & roomy & (luck < 0.012),
            "dead_bush": dunes & (luck > 0.994),
        }
        for name, where in reversed(covers.items()):
            over[where] = state[name]
        states[top + 1, z, x] = over
        states[top[snowy], z[snowy], x[snowy]] = self._snowy_grass


def _highest_neighbour(relief: Relief) -> NDArray[np.int64]:
    top = relief.top
    return np.maximum(
        np.maximum(top[:-2, 1:-1], top[2:, 1:-1]), np.maximum(top[1:-1, :-2], top[1:-1, 2:])
    )
