"""Monsters out of the dark: while they are under their cap, each chunk tries once a tick."""

import math
from collections.abc import Callable, Iterator
from itertools import islice, product

import numpy as np

from aiplayer.sandbox.mobs.birth import BABY_CHANCE, Birth
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.heightmap import Heightmap
from aiplayer.sandbox.mobs.spawning.lists import Entry, monsters_of
from aiplayer.sandbox.mobs.spawning.rules import SpawnRules
from aiplayer.sandbox.mobs.species import SPECIES
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Column, Pos, Vec, foot_of

MONSTER_CAP = 70  # for each player, if they are far apart
NEAREST, FURTHEST = 24, 128

_AIR = ("air", "cave_air", "void_air")
_PACKS, _MOST_AT_ONCE = 3, 4  # from one try
_AROUND = [each for each in product(range(-8, 9), repeat=2) if math.hypot(*each) * 16 <= FURTHEST]


class NaturalSpawning:
    def __init__(
        self, data: GameData, habitat: Habitat, rules: SpawnRules, world_spawn: Vec
    ) -> None:
        self.cap = 0
        self._data = data
        self._habitat = habitat
        self._rules = rules
        self._world_spawn = world_spawn
        # Grass and snow count, so that a pack may start above them and reach higher ground.
        self._surface = Heightmap(habitat.terrain, ~data.blocks.mask(_AIR))
        self._luck = np.random.default_rng(habitat.rng.getrandbits(64))
        self._columns: list[Column] = []
        self._surveyed: object = None
        # Of the columns: their corners, and for each x and z how many heights a try may have.
        self._corners = self._heights = np.zeros((0, 2), np.int64)
        self._stale = True

    def survey(self, ticks: int) -> None:
        """Called every so many ticks.

        Where less is loaded than 128 blocks around, the cap shrinks to keep the density.
        """
        habitat, loaded = self._habitat, self._habitat.terrain.columns
        motions = (each.player.motion for each in habitat.visitors)
        middles = {(math.floor(each.x) >> 4, math.floor(each.z) >> 4) for each in motions}
        if (state := (middles, habitat.terrain.revision)) != self._surveyed:
            wanted = {(cx + dx, cz + dz) for cx, cz in middles for dx, dz in _AROUND}
            self._columns = sorted(wanted & loaded.keys())
            self._surveyed, self._stale = state, True
            self.cap = MONSTER_CAP * len(self._columns) // len(_AROUND)
        habitat.inhabited.update(dict.fromkeys(self._columns, ticks))

    def births(self, monsters: Callable[[], int]) -> Iterator[Birth]:
        """One tick's. Each must be in the world before the next is asked for."""
        terrain, count = self._habitat.terrain, len(self._columns)
        if self._stale:
            tops = np.array([self._surface.of(*column) for column in self._columns])
            self._heights = tops.reshape(count, 256) + 1 - terrain.min_y
            self._corners, self._stale = np.array(self._columns) * 16, False
        across, up = self._luck.random((2, count))
        cell = (across * 256).astype(np.intp)
        xs, zs = self._corners[:, 0] + (cell & 15), self._corners[:, 1] + (cell >> 4)
        ys = (up * self._heights[np.arange(count), cell]).astype(np.intp) + terrain.min_y
        solid, get = self._rules.solid, terrain.get
        tries = zip(xs.tolist(), ys.tolist(), zs.tolist(), strict=True)
        starts = [(x, y, z) for x, y, z in tries if not solid[get(x, y, z)] and y > terrain.min_y]
        self._habitat.rng.shuffle(starts)
        for start in starts:
            if monsters() < self.cap:
                packs = (birth for _ in range(_PACKS) for birth in self._pack(*start))
                yield from islice(packs, _MOST_AT_ONCE)

    def _pack(self, x: int, y: int, z: int) -> Iterator[Birth]:
        """It wanders from the place tried, on that level, and its kind is drawn on the way."""
        habitat, luck = self._habitat, self._habitat.rng.random
        entry, baby, steps, most = None, None, 0, math.ceil(luck() * 4)
        while steps < most:
            steps += 1
            x += int(luck() * 6) - int(luck() * 6)
            z += int(luck() * 6) - int(luck() * 6)
            if entry is None:
                if not self._is_lonely((x, y, z)):
                    continue
                if (entry := self._draw((x, y, z))) is None:
                    return
                most = entry.least + int(luck() * (entry.most - entry.least + 1))
            pos = x, y, z
            allowed = self._rules.allow(entry.kind, pos) and self._is_lonely(pos, FURTHEST)
            if allowed and entry in monsters_of(self._data, habitat.biomes.at(pos)):
                if baby is None:  # as is the first, so are the others
                    baby = SPECIES[entry.kind].has_young and luck() < BABY_CHANCE
                yield Birth(entry.kind, foot_of(pos), baby, wild=True)

    def _draw(self, pos: Pos) -> Entry | None:
        entries = monsters_of(self._data, self._habitat.biomes.at(pos))
        left = self._habitat.rng.random() * sum([entry.weight for entry in entries])
        for entry in entries:
            if (left := left - entry.weight) < 0:
                return entry
        return None

    def _is_lonely(self, pos: Pos, furthest: float = math.inf) -> bool:
        habitat, spot = self._habitat, foot_of(pos)
        players = (each.player for each in habitat.visitors)
        away = min([math.dist(spot, each.motion.position) for each in players], default=math.inf)
        far = NEAREST < away <= furthest and math.dist(spot, self._world_spawn) > NEAREST
        return far and habitat.terrain.loaded(pos[0], pos[2])
