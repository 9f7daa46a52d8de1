"""Whether a monster may spawn in a place: its floor, its room, the light, and its own rules."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from aiplayer.sandbox.boxes import cells
from aiplayer.sandbox.dimensions import DIMENSIONS, OVERWORLD
from aiplayer.sandbox.mobs.difficulty import moonlight
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.paths import OPEN
from aiplayer_world.collision import collides
from aiplayer_world.entities import bulk_of
from aiplayer_world.gamedata import WATER, GameData
from aiplayer_world.geometry import Box, Pos, Vec, block_at, foot_of
from aiplayer_world.opacity import opaque

SEA_LEVEL = DIMENSIONS[OVERWORLD].sea_level

_NO_FLOOR = ("bedrock", "barrier", "ice", "frosted_ice", "magma_block", "unloaded")
_NOT_INSIDE = ("rail", "pressure_plate", "_button", "lever", "redstone_wire", "powder_snow")
_UNDER_THE_SKY = ("husk", "stray", "parched")
_SWAMPS, _RIVERS = ("swamp", "mangrove_swamp"), ("river", "frozen_river")
_LARGEST_SLIME = 4


@lru_cache(maxsize=1024)
def is_slime_chunk(seed: int, cx: int, cz: int) -> bool:
    return Random(f"slime {seed} {cx} {cz}").randrange(10) == 0


class SpawnRules:
    def __init__(self, data: GameData, habitat: Habitat, crowded: Callable[[Box], bool]) -> None:
        blocks = data.blocks
        self._data = data
        self._habitat = habitat
        self._crowded = crowded
        self._get = habitat.terrain.get
        self.solid = (opaque(blocks) | blocks.mask(["unloaded"])).tobytes()
        self._floors = (opaque(blocks) & ~blocks.mask(_NO_FLOOR)).tobytes()
        self._barred = blocks.mask(n for n in blocks.by_name if n.endswith(_NOT_INSIDE)).tobytes()
        self._fluid = blocks.fluid.astype("u1").tobytes()

    def allow(self, kind: str, pos: Pos) -> bool:
        """By itself, as opposed to out of a spawner."""
        x, y, z = pos
        if kind == "drowned":
            return self._suits_drowned(pos) and self._has_room(kind, foot_of(pos))
        if not self._floors[self._get(x, y - 1, z)] or self._barred[self._get(x, y, z)]:
            return False
        footing = self._habitat.paths.footing
        if footing(x, y, z) != OPEN or footing(x, y + 1, z) != OPEN:
            return False
        if kind in _UNDER_THE_SKY and not self._habitat.light.under_sky(pos):
            return False
        suits = self._suits_slime(pos) if kind == "slime" else self._is_dark(pos)
        return suits and self._has_room(kind, foot_of(pos))

    def allow_from_spawner(self, kind: str, position: Vec) -> bool:
        """It needs no floor."""
        dark = kind == "slime" or self._is_dark(block_at(position))
        return dark and self._has_room(kind, position)

    def _has_room(self, kind: str, position: Vec) -> bool:
        x0, y0, z0, x1, y1, z1 = box = bulk_of(self._data, kind, position)
        if kind == "slime":
            more = (x1 - x0) * (_LARGEST_SLIME - 1) / 2
            box = x0 - more, y0, z0 - more, x1 + more, y1 + 2 * more, z1 + more
        wet = kind != "drowned" and any(self._fluid[self._get(*cell)] for cell in cells(box))
        return not (wet or collides(self._habitat.terrain, box) or self._crowded(box))

    def _is_dark(self, pos: Pos) -> bool:
        habitat = self._habitat
        darkening = habitat.daytime.darkening
        most_sky = min(habitat.rng.randrange(32), habitat.rng.randrange(8) + darkening)
        if habitat.light.least_sky(pos) > most_sky:
            return False  # without the cost of a flood
        sky, lamps = habitat.light.levels(pos)
        return not lamps and sky <= most_sky

    def _suits_slime(self, pos: Pos) -> bool:
        habitat, rng, (x, y, z) = self._habitat, self._habitat.rng, pos
        in_swamp = 50 < y < 70 and habitat.biomes.at(pos) in _SWAMPS
        moonlit = in_swamp and rng.random() < moonlight(habitat.daytime.ticks) / 2
        if moonlit and habitat.light.brightness(pos) <= rng.randrange(8):
            return True
        return y < 40 and is_slime_chunk(habitat.seed, x >> 4, z >> 4) and rng.randrange(10) == 0

    def _suits_drowned(self, pos: Pos) -> bool:
        habitat, get, (x, y, z) = self._habitat, self._get, pos
        if not self._fluid[get(x, y, z)] == self._fluid[get(x, y - 1, z)] == WATER:
            return False
        if habitat.biomes.at(pos) in _RIVERS:
            lucky = habitat.rng.randrange(15) == 0
        else:
            lucky = habitat.rng.randrange(40) == 0 and y < SEA_LEVEL - 5
        return lucky and not self.solid[get(x, y + 1, z)] and self._is_dark(pos)
