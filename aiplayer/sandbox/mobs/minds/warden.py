"""The warden, which is blind: it grows angry at what it hears or smells, and then hunts it."""

import math
from collections import Counter

from aiplayer.sandbox.mobs.habitat import Habitat, Visitor, towards
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.minds.mind import Surroundings
from aiplayer.sandbox.mobs.mob import Mob, Stride
from aiplayer.sandbox.player import Effect, Player
from aiplayer_world.geometry import Pos, Vec, block_at
from aiplayer_world.sculk import within
from aiplayer_world.ticks import SECOND

DARKNESS_TICKS = 260
EMERGING_TICKS, ROAR_TICKS, BURROW_TICKS = 134, 84, 1200
BOOM_DAMAGE, BOOM_SIDEWAYS, BOOM_UPWARDS = 10, 15, 20

_HEARING, _DEAF_TICKS = 16, 40  # blocks; and ticks after each vibration
_SMELL, _SNIFF_TICKS = 6, 184
_GLOOM, _GLOOM_TICKS = 20, 120  # blocks; and ticks between two waves of darkness
_ANNOYANCE, _ANGRY, _WOUNDED, _FURIOUS = 35, 80, 100, 150
_BLOW_TICKS = 18
_FIRST_BOOM, _CHARGE, _AFTER_BOOM, _AFTER_BLOW = 200, 34, 66, 40  # ticks
_PROWLING = 0.7 / 1.2  # of its pace in a fight
_PROWL_CELLS = 128


def darken(habitat: Habitat, source: Vec, blocks: float) -> None:
    for prey in habitat.prey():
        if math.dist(prey.player.motion.position, source) < blocks:
            old, new = prey.player.effects.get("darkness"), Effect(1, DARKNESS_TICKS, False)
            if old is None or new.strength > old.strength:
                prey.player.effects["darkness"] = new


class Warden(Hunter):
    def __init__(self, mob: Mob, habitat: Habitat, around: Surroundings) -> None:
        super().__init__(mob, habitat, around)
        self._anger: Counter[Player] = Counter()
        self._still_until = self._deaf_until = self._disturbed_at = habitat.ticks + EMERGING_TICKS
        self._boom_from = 0
        self._boom_at: int | None = None

    @property
    def bored(self) -> bool:
        return self._habitat.ticks - self._disturbed_at > BURROW_TICKS and not self.mob.name

    def hear(self, source: Pos, player: Player) -> None:
        now = self._habitat.ticks
        if now >= self._deaf_until and within(source, block_at(self.mob.eye), _HEARING):
            self._deaf_until = now + _DEAF_TICKS
            self._annoy(player, _ANNOYANCE)
            if not self.target:
                self._head_for(source, _PROWLING, _PROWL_CELLS)

    def provoke(self, by: Visitor | None) -> None:
        if by:
            self._annoy(by.player, _WOUNDED)
            if not self.target:
                self.target, self._boom_from = by, self._habitat.ticks + _FIRST_BOOM

    def think(self) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        if (now + mob.id) % _GLOOM_TICKS == 0:
            darken(self._habitat, mob.position, _GLOOM)
        if now % SECOND == 0:
            self._anger -= Counter(self._anger.keys())
        if now < self._still_until:
            return None
        if now % _SNIFF_TICKS == 0:
            for prey in self._habitat.prey():
                if self._is_within(prey, _SMELL):
                    self._annoy(prey.player, _ANNOYANCE)
        self._choose_target()
        mob.aggressive = self.target is not None
        if self.target and now >= self._still_until:
            self._disturbed_at = now
            return self._attack(self.target)
        return self._walk() if self._way else None

    def _annoy(self, player: Player, amount: int) -> None:
        self._anger[player] = min(self._anger[player] + amount, _FURIOUS)
        self._disturbed_at = self._habitat.ticks

    def _choose_target(self) -> None:
        hated = [prey for prey in self._habitat.prey() if self._anger[prey.player] >= _ANGRY]
        if self.target not in hated:
            self.target, self._boom_at = next(iter(hated), None), None
            if self.target:
                self._way, self._still_until = [], self._habitat.ticks + ROAR_TICKS
                self._boom_from = self._still_until + _FIRST_BOOM

    def _attack(self, prey: Visitor) -> Stride | None:
        mob, now, motion = self.mob, self._habitat.ticks, prey.player.motion
        along, in_range = (
            towards(mob.position, motion.position),
            self._is_within(prey, BOOM_SIDEWAYS),
        )
        if self._boom_at == now:
            self._boom_at, self._boom_from = None, now + _AFTER_BOOM
            if in_range:
                prey.struck(BOOM_DAMAGE, "sonic_boom", mob, along)
        elif self._boom_at is None and now >= self._boom_from and in_range:
            self._boom_at, self._ready_at = now + _CHARGE, now + 60
        elif now >= self._ready_at and self._reaches(prey):
            self._ready_at, self._boom_from = now + _BLOW_TICKS, now + _AFTER_BLOW
            prey.struck(mob.species.damage, "mob", mob, along)
        return self._chase(prey)

    def _is_within(self, prey: Visitor, sideways: float) -> bool:
        dx, dy, dz = towards(self.mob.position, prey.player.motion.position)
        return math.hypot(dx, dz) < sideways and abs(dy) < BOOM_UPWARDS
