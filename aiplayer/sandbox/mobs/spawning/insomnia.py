"""Phantoms, which come at night for a player in the open who has not slept for three days."""

from collections.abc import Iterator

from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.paths import OPEN
from aiplayer.sandbox.mobs.spawning.rules import SEA_LEVEL
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer_world.geometry import block_at, foot_of
from aiplayer_world.state import DAY_TICKS
from aiplayer_world.ticks import SECOND

SLEEPLESS_TICKS = 3 * DAY_TICKS

_LEAST_DARKENING = 5


class Insomnia:
    def __init__(self, habitat: Habitat) -> None:
        self._habitat = habitat
        self._next_try = 0

    def births(self) -> Iterator[Birth]:
        habitat, rng = self._habitat, self._habitat.rng
        if habitat.ticks < self._next_try:
            return
        self._next_try = habitat.ticks + rng.randrange(60, 120) * SECOND
        if habitat.daytime.darkening < _LEAST_DARKENING:
            return
        for player in (each.player for each in habitat.visitors if each.player.present):
            x, y, z = feet = block_at(player.motion.position)
            if y < SEA_LEVEL or not habitat.light.under_sky(feet):
                continue
            tired = rng.randrange(max(1, player.awake_ticks)) >= SLEEPLESS_TICKS
            if tired and habitat.local_difficulty(feet).level > rng.random() * 3:
                pos = x + rng.randint(-10, 10), y + rng.randint(20, 34), z + rng.randint(-10, 10)
                if habitat.paths.footing(*pos) == OPEN:
                    count = 1 + rng.randint(0, DIFFICULTIES.index(habitat.difficulty))
                    yield from [Birth("phantom", foot_of(pos), wild=True)] * count
