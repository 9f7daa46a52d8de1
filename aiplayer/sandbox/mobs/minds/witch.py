"""The witch, which throws the potion that its target lacks, and drinks when it is hurt."""

import math

from aiplayer.sandbox.mobs.habitat import Visitor, towards
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.mob import Stride
from aiplayer.sandbox.mobs.projectiles import Potion, muzzle, scattered

THROW_TICKS = 60
DRINK_TICKS = 33

_HEALING = 4
_SWIFT_TICKS, _SWIFT_PACE, _SWIFT_FROM = 3600, 1.2, 11  # the last in blocks
_FIREPROOF_TICKS = 3600
_INACCURACY = 8


class Witch(Hunter):
    shows_anger = False
    _brew = ""
    _drunk_at = _swift_until = _fireproof_until = 0

    def dodges(self, cause: str) -> bool:
        return cause in ("lava", "onFire") and self._habitat.ticks < self._fireproof_until

    def think(self) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        if not mob.drinking:
            self._brew, self._drunk_at = self._thirst(), now + DRINK_TICKS
            mob.drinking = bool(self._brew)
        elif now >= self._drunk_at:
            mob.drinking = False
            self._feel(self._brew)
        stride = super().think()
        if mob.drinking or mob.health < mob.max_health:
            mob.idle_until = 0
        return None if mob.drinking else stride

    def _thirst(self) -> str:
        mob, now, luck = self.mob, self._habitat.ticks, self._rng.random
        if mob.burning and now >= self._fireproof_until and luck() < 0.15:
            return "fire_resistance"
        if mob.health < mob.max_health and luck() < 0.05:
            return "healing"
        far = self.target and self._gap(self.target) > _SWIFT_FROM
        return "swiftness" if far and now >= self._swift_until and luck() < 0.5 else ""

    def _feel(self, brew: str) -> None:
        mob, now = self.mob, self._habitat.ticks
        if brew == "healing":
            mob.health = min(mob.health + _HEALING, mob.max_health)
        elif brew == "swiftness":
            self._swift_until = now + _SWIFT_TICKS
        else:
            self._fireproof_until = now + _FIREPROOF_TICKS

    def _attack(self, prey: Visitor) -> Stride | None:
        if self._throw_is_due(prey, THROW_TICKS) and not self.mob.drinking:
            self._throw(prey)
        swift = self._habitat.ticks < self._swift_until
        return self._close_to_throw(prey, _SWIFT_PACE if swift else 1.0)

    def _throw(self, prey: Visitor) -> None:
        mob, player = self.mob, prey.player
        dx, dy, dz = towards(mob.position, player.motion.eye)
        far, brew = math.hypot(dx, dz), "harming"
        if far >= 8 and "slowness" not in player.effects:
            brew = "slowness"
        elif player.health >= 8 and "poison" not in player.effects:
            brew = "poison"
        elif far <= 3 and "weakness" not in player.effects and self._rng.random() < 0.25:
            brew = "weakness"
        aim, speed = (dx, dy - 1.1 + 0.2 * far, dz), 0.45 if far <= 2 else 0.75
        kind = (
            "splash_potion" if "splash_potion" in self._around.data.entities.by_name else "potion"
        )
        thrown = scattered(self._rng, aim, speed, _INACCURACY)
        self._around.launch(Potion(mob, muzzle(mob.eye), thrown, kind, brew=brew))
