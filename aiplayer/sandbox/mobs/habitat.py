"""What mobs know of the world around them, and the players whom they can hurt."""

import itertools
import math
import random
from collections import Counter
from typing import Protocol

from aiplayer.sandbox.daytime import NIGHT_DARKENING, Daytime
from aiplayer.sandbox.land.biomes import BiomeMap
from aiplayer.sandbox.mobs.difficulty import LocalDifficulty
from aiplayer.sandbox.mobs.light import Light
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.mobs.paths import Paths
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.settings import Settings
from aiplayer_world.geometry import Column, Pos, Vec
from aiplayer_world.sight import raycast
from aiplayer_world.terrain import Terrain


class Visitor(Protocol):
    """A player whom mobs heed: one with a connection, or the scripted owner while exposed."""

    @property
    def player(self) -> Player: ...

    @property
    def stride(self) -> Vec:
        """How far they moved in their last tick."""

    def struck(
        self, amount: float, cause: str, by: Mob | Player, along: Vec, source: Vec | None = None
    ) -> bool:
        """Whether a hit hurts, given its damage on normal, its direction, and where it comes from
        if not from the attacker."""

    def afflict(self, effect: str, ticks: int) -> None: ...

    def ignite(self, ticks: int) -> None: ...

    def blasted(self, middle: Vec, power: float, by: Mob | None) -> None: ...


class Habitat:
    def __init__(
        self, terrain: Terrain, biomes: BiomeMap, daytime: Daytime, settings: Settings
    ) -> None:
        self.terrain = terrain
        self.biomes = biomes
        self.daytime = daytime
        self.seed = settings.seed
        self.inhabited: Counter[Column] = Counter()  # ticks that players have spent near it
        self.difficulty = settings.difficulty
        # Its own stream, so that mobs leave the luck of digging as it would be without them.
        self.rng = random.Random(f"mobs {settings.seed}")
        self.light = Light(terrain, daytime)
        self.paths = Paths(terrain)
        self.visitors: list[Visitor] = []
        self.ticks = 0

    def prey(self) -> list[Visitor]:
        return [each for each in self.visitors if each.player.alive and each.player.mortal]

    def local_difficulty(self, pos: Pos) -> LocalDifficulty:
        inhabited = self.inhabited[pos[0] >> 4, pos[2] >> 4]
        return LocalDifficulty.of(self.difficulty, self.daytime.ticks, inhabited)

    def sun_chance(self, ticks: int) -> float:
        """That the sun gets at a monster under the open sky within so many ticks."""
        if (darkening := self.daytime.darkening) >= NIGHT_DARKENING:
            return 0.0
        light = 1 - darkening / 15
        return 1 - (1 - (light / (4 - 3 * light) - 0.4) / 15) ** ticks

    def nearest_visitor(self, points: list[Vec]) -> list[float]:
        """The distance from each point."""
        gaps = [math.inf] * len(points)
        for visitor in self.visitors:
            here = itertools.repeat(visitor.player.motion.position)
            gaps = list(map(min, gaps, map(math.dist, points, here)))
        return gaps


def towards(origin: Vec, target: Vec) -> Vec:
    return target[0] - origin[0], target[1] - origin[1], target[2] - origin[2]


def in_sight(terrain: Terrain, eye: Vec, target: Vec) -> bool:
    return raycast(terrain, eye, towards(eye, target), math.dist(eye, target)) is None
