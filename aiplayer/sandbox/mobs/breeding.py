"""Feeding farm animals, and the young that follow."""

import math
from collections import Counter
from collections.abc import Callable

from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.mob import Mob

LOVE_TICKS = 600
COURTING_TICKS = 60
REST_TICKS = 6000  # before a parent can be fed again

_SEEKS_WITHIN, _MATES_WITHIN = 8, 3
_SEEDS = ("wheat", "melon", "pumpkin", "beetroot", "torchflower")
FODDER = {
    "cow": ("wheat",),
    "sheep": ("wheat",),
    "pig": ("carrot", "potato", "beetroot"),
    "chicken": (*(f"{plant}_seeds" for plant in _SEEDS), "pitcher_pod"),
}


class Breeding:
    def __init__(self, bear: Callable[[Birth], object]) -> None:
        self.born: Counter[str] = Counter()
        self._bear = bear
        self._now = 0
        self._in_love: dict[Mob, int] = {}  # until which tick
        self._courting: Counter[Mob] = Counter()  # for how many ticks

    def feed(self, mob: Mob, item: str) -> bool:
        """Whether it eats."""
        ready = not (mob.baby or mob in self._in_love) and self._now >= mob.fertile_at
        if eats := ready and item in FODDER.get(mob.kind, ()):
            self._in_love[mob] = self._now + LOVE_TICKS
        return eats

    def tick(self, now: int) -> None:
        self._now = now
        for mob in list(self._in_love):
            if now >= self._in_love.get(mob, now) or not mob.alive:
                self._cool(mob)
            elif not mob.no_ai:
                self._court(mob)

    def _court(self, mob: Mob) -> None:
        def gap(other: Mob) -> float:
            return math.dist(mob.position, other.position)

        others = (each for each in self._in_love if each is not mob and each.kind == mob.kind)
        near = [each for each in others if each.alive and gap(each) <= _SEEKS_WITHIN]
        mate = mob.mate = min(near, key=gap, default=None)
        self._courting[mob] = self._courting[mob] + 1 if mate else 0
        mob.idle_until = 0
        if mate and self._courting[mob] >= COURTING_TICKS and gap(mate) < _MATES_WITHIN:
            for parent in (mob, mate):
                parent.fertile_at = self._now + REST_TICKS
                self._cool(parent)
            self._bear(Birth(mob.kind, mob.position, True, mob.colour))
            self.born[mob.kind] += 1

    def _cool(self, mob: Mob) -> None:
        self._in_love.pop(mob, None)
        del self._courting[mob]
        mob.mate = None
