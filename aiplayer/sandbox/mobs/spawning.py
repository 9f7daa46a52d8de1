"""Where mobs come from: animals with each new chunk, and monsters out of the dark."""

import itertools
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from aiplayer.sandbox.blocks.opacity import opaque
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.paths import OPEN
from aiplayer_world.geometry import Pos, Vec, foot_of

MONSTER_CAP = 70
NEAREST, FURTHEST = 24, 128
PACK = 4
# Vanilla tries every chunk in every tick. These few also refill the cap faster than it drains.
TRIES_PER_TICK = 16

_HERD_CHANCE = 0.1
_BABY_CHANCE = 0.05
_ANIMALS = {"sheep": 12, "pig": 10, "chicken": 10, "cow": 8}
_MONSTERS = ("zombie", "skeleton", "creeper", "spider")
_WOOL = {"white": 81.836, "black": 5, "gray": 5, "light_gray": 5, "brown": 3, "pink": 0.164}
_AROUND = [
    offset
    for offset in itertools.product(range(-8, 9), repeat=2)
    if math.hypot(*offset) * 16 <= FURTHEST
]


class Birth(NamedTuple):
    kind: str
    position: Vec
    baby: bool = False
    colour: str = "white"


def _draw(rng: Random, weights: dict[str, int] | dict[str, float]) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _scatter(rng: Random, most: int) -> int:
    return rng.randint(0, most) - rng.randint(0, most)


def herds(habitat: Habitat, seed: int, cx: int, cz: int) -> Iterator[Birth]:
    """The animals of a chunk, whenever and in whatever order it is first loaded."""
    rng = Random(f"herds {seed} {cx} {cz}")
    while rng.random() < _HERD_CHANCE:
        kind, x, z, born = _draw(rng, _ANIMALS), rng.randrange(16), rng.randrange(16), 0
        for _ in range(4 * PACK):
            if born < PACK and (pos := _pasture(habitat, cx * 16 + x, cz * 16 + z)):
                baby = born > 0 and rng.random() < _BABY_CHANCE
                yield Birth(kind, foot_of(pos), baby, _draw(rng, _WOOL))
                born += 1
            x, z = (x + _scatter(rng, 4)) % 16, (z + _scatter(rng, 4)) % 16


def _pasture(habitat: Habitat, x: int, z: int) -> Pos | None:
    """The cell above the ground, under any leaves, if that is grass with room on it."""
    terrain, footing = habitat.terrain, habitat.paths.footing
    y = habitat.light.sky_from(x, z)
    while y > terrain.min_y and (
        footing(x, y - 1, z) == OPEN or terrain.name((x, y - 1, z)).endswith("_leaves")
    ):
        y -= 1
    roomy = footing(x, y, z) == footing(x, y + 1, z) == OPEN
    return (x, y, z) if roomy and terrain.name((x, y - 1, z)) == "grass_block" else None


class Darkness:
    """Vanilla's natural spawning of monsters."""

    def __init__(self, habitat: Habitat, world_spawn: Vec) -> None:
        self._habitat = habitat
        self._world_spawn = world_spawn
        self._opaque = opaque(habitat.terrain.blocks).tobytes()
        self._columns: list[tuple[int, int]] = []
        self.cap = 0

    def survey(self) -> None:
        """Where less is loaded than 128 blocks around, the cap shrinks to keep the density."""
        wanted = {
            ((math.floor(motion.x) >> 4) + dx, (math.floor(motion.z) >> 4) + dz)
            for motion in (each.player.motion for each in self._habitat.visitors)
            for dx, dz in _AROUND
        }
        self._columns = sorted(wanted & self._habitat.terrain.columns.keys())
        self.cap = MONSTER_CAP * len(self._columns) // len(_AROUND)

    def births(self) -> Iterator[Birth]:
        habitat, terrain, luck = self._habitat, self._habitat.terrain, self._habitat.rng.random
        for cx, cz in habitat.rng.choices(self._columns, k=TRIES_PER_TICK):
            x, z = cx * 16 + int(luck() * 16), cz * 16 + int(luck() * 16)
            y = terrain.min_y + int(luck() * (habitat.light.sky_from(x, z) + 1 - terrain.min_y))
            if not self._opaque[terrain.get(x, y, z)]:
                yield from itertools.islice(self._packs(x, y, z), PACK)

    def _packs(self, start_x: int, y: int, start_z: int) -> Iterator[Birth]:
        rng = self._habitat.rng
        for _ in range(3):
            x, z, kind = start_x, start_z, rng.choice(_MONSTERS)
            for _ in range(PACK):
                x, z = x + _scatter(rng, 5), z + _scatter(rng, 5)
                pos = x, y, z
                if self._has_room(kind, x, y, z) and self._lonely(pos) and self._dark(pos):
                    baby = kind == "zombie" and rng.random() < _BABY_CHANCE
                    yield Birth(kind, foot_of(pos), baby)

    def _has_room(self, kind: str, x: int, y: int, z: int) -> bool:
        terrain, footing = self._habitat.terrain, self._habitat.paths.footing
        if not self._opaque[terrain.get(x, y - 1, z)] or terrain.name((x, y - 1, z)) == "bedrock":
            return False
        around = (-1, 0, 1) if kind == "spider" else (0,)
        floor = all(footing(x + dx, y, z + dz) == OPEN for dx in around for dz in around)
        return floor and footing(x, y + 1, z) == OPEN

    def _lonely(self, pos: Pos) -> bool:
        [away] = self._habitat.nearest_visitor([foot_of(pos)])
        return NEAREST < away <= FURTHEST and math.dist(foot_of(pos), self._world_spawn) > NEAREST

    def _dark(self, pos: Pos) -> bool:
        habitat = self._habitat
        darkening = habitat.daytime.darkening
        most_sky = min(habitat.rng.randrange(32), habitat.rng.randrange(8) + darkening)
        if most_sky < 15 and habitat.light.under_sky(pos):
            return False  # without the cost of a flood
        sky, lamps = habitat.light.levels(pos)
        return not lamps and sky <= most_sky
