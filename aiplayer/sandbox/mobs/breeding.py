"""Feeding farm animals, and the young that follow."""

import math
from collections import Counter
from collections.abc import Callable

from aiplayer.sandbox.experience.orbs import Orbs
from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer_world.livestock import FODDER, LOVE_TICKS, MATING_RANGE, REST_TICKS
from aiplayer_world.ticks import SECOND

COURTING_TICKS = 60

_MATES_WITHIN = 3
_MOST_POINTS = 7  # of experience


class Breeding:
    def __init__(self, bear: Callable[[Birth], object], orbs: Orbs) -> None:
        self.born: Counter[str] = Counter()
        self._bear = bear
        self._orbs = orbs
        self._now = 0
        self._in_love: dict[Mob, int] = {}  # until which tick
        self._courting: Counter[Mob] = Counter()  # for how many ticks

    def feed(self, mob: Mob, item: str) -> bool:
        """Whether it eats."""
        if item not in FODDER.get(mob.kind, ()) or mob.age > 0 or mob in self._in_love:
            return False
        if mob.baby:  # It is spared a tenth of the wait, in whole seconds.
            mob.age += -mob.age // SECOND // 10 * SECOND
        else:
            self._in_love[mob] = self._now + LOVE_TICKS
        return True

    def tick(self, now: int) -> None:
        self._now = now
        for mob in list(self._in_love):
            if now >= self._in_love.get(mob, now) or not mob.alive:
                self.cool(mob)
            elif not mob.no_ai:
                self._court(mob)

    def _court(self, mob: Mob) -> None:
        def gap(other: Mob) -> float:
            return math.dist(mob.position, other.position)

        others = (each for each in self._in_love if each is not mob and each.kind == mob.kind)
        near = [each for each in others if each.alive and gap(each) <= MATING_RANGE]
        mate = mob.mate = min(near, key=gap, default=None)
        self._courting[mob] = self._courting[mob] + 1 if mate else 0
        mob.idle_until = 0
        if mate and self._courting[mob] >= COURTING_TICKS and gap(mate) < _MATES_WITHIN:
            for parent in (mob, mate):
                parent.age = REST_TICKS
                self.cool(parent)
            self._bear(Birth(mob.kind, mob.position, True, mob.colour))
            self._orbs.award(mob.position, self._orbs.rng.randint(1, _MOST_POINTS))
            self.born[mob.kind] += 1

    def cool(self, mob: Mob) -> None:
        self._in_love.pop(mob, None)
        del self._courting[mob]
        mob.mate = None
