"""Monster spawners, with the game's usual settings."""

import math
from collections.abc import Iterator, Mapping

from aiplayer.sandbox.boxes import grown, overlap
from aiplayer.sandbox.mobs.birth import BABY_CHANCE, Birth
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.mobs.spawning.rules import SpawnRules
from aiplayer.sandbox.mobs.species import SPECIES
from aiplayer_world.geometry import Pos, box_of, centre

PLAYER_RANGE = 16
SPAWN_RANGE = 4
TRIES, MOST_NEARBY = 4, 6
FIRST_DELAY, DELAYS = 20, (200, 800)  # ticks

_RETRY_TICKS = 5  # The game tries a lit spawner in every tick, which here costs too much light.


class Spawners:
    def __init__(self, habitat: Habitat, rules: SpawnRules, mobs: Mapping[int, Mob]) -> None:
        self._habitat = habitat
        self._rules = rules
        self._mobs = mobs
        self._kinds: dict[Pos, str] = {}
        self._delays: dict[Pos, int] = {}
        self._near: list[Pos] = []

    def set(self, pos: Pos, kind: str) -> None:
        """One for a mob that the sandbox does not have stays idle."""
        self._kinds.pop(pos, None)
        if kind in SPECIES and SPECIES[kind].monster and self._habitat.difficulty != "peaceful":
            self._kinds[pos], self._delays[pos] = kind, FIRST_DELAY

    def survey(self) -> None:
        """Finds those that a player can come within range of before the next survey."""
        gaps = self._habitat.nearest_visitor([centre(pos) for pos in self._kinds])
        close = zip(self._kinds, gaps, strict=True)
        self._near = [pos for pos, away in close if away < 2 * PLAYER_RANGE]

    def births(self) -> Iterator[Birth]:
        """One tick's. Each must be in the world before the next is asked for."""
        for pos in self._near:
            if pos in self._kinds and self._is_active(pos):
                self._delays[pos] -= 1
                if self._delays[pos] < 0:
                    yield from self._spawn(pos, self._kinds[pos])

    def _is_active(self, pos: Pos) -> bool:
        players = (each.player for each in self._habitat.visitors if each.player.present)
        near = any(math.dist(each.motion.position, centre(pos)) < PLAYER_RANGE for each in players)
        return near and self._habitat.terrain.name(pos) == "spawner"

    def _spawn(self, pos: Pos, kind: str) -> Iterator[Birth]:
        rng, around = self._habitat.rng, grown(box_of(pos), SPAWN_RANGE, SPAWN_RANGE)
        rest = False
        for _ in range(TRIES):
            x, z = (pos[axis] + 0.5 + rng.triangular(-1, 1) * SPAWN_RANGE for axis in (0, 2))
            place = x, float(pos[1] + rng.randint(-1, 1)), z
            if not self._rules.allow_from_spawner(kind, place):
                continue
            rest = True
            kin = (mob for mob in self._mobs.values() if mob.kind == kind)
            if sum(overlap(around, mob.box) for mob in kin) >= MOST_NEARBY:
                break
            baby = SPECIES[kind].has_young and rng.random() < BABY_CHANCE
            yield Birth(kind, place, baby, wild=True)
        self._delays[pos] = rng.randrange(*DELAYS) if rest else _RETRY_TICKS - 1
