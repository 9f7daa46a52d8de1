"""Skeletons, and their kin whose arrows are tipped."""

import math

from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.mob import Stride
from aiplayer.sandbox.mobs.paths import FLOOR
from aiplayer.sandbox.mobs.projectiles import skeleton_arrow
from aiplayer_world.geometry import angles, block_at

BOW_RANGE = 15
DRAW_TICKS = 20

_TIPS = {"stray": ("slowness", 600), "bogged": ("poison", 100), "parched": ("weakness", 600)}
_SLOW_KINDS = ("bogged", "parched")  # They rest 30 ticks longer.
_MELEE_PACE = 1.2


class Skeleton(Hunter):
    _drawn = 0
    _sideways = _forwards = 0.5

    def _idle(self) -> Stride | None:
        mob, light = self.mob, self._habitat.light
        if mob.burning and not self._way and light.under_sky(block_at(mob.position)):
            self._seek(lambda pos: not light.under_sky(pos), (-3, 2))
        return super()._idle()

    def _attack(self, prey: Visitor) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        if mob.weapon != "bow":
            return super()._attack(prey)
        self._drawn += now >= self._ready_at
        if self._drawn > DRAW_TICKS and self._sees:
            arrow = skeleton_arrow(self._habitat, mob, prey.player.motion.box)
            arrow.tip = _TIPS.get(mob.kind)
            self._around.launch(arrow)
            rest = 20 if self._habitat.difficulty == "hard" else 40
            self._drawn, self._ready_at = 0, now + rest + 30 * (mob.kind in _SLOW_KINDS)
        if self._watched < 20 or self._gap(prey) > BOW_RANGE:
            return self._chase(prey)
        self._way, self._goal = [], None
        return self._circle(prey)

    def _chase(self, prey: Visitor, pace: float = 1.0) -> Stride | None:
        return super()._chase(prey, pace if self.mob.weapon == "bow" else _MELEE_PACE)

    def _circle(self, prey: Visitor) -> Stride | None:
        """Sidesteps, keeping between a half and seven eighths of its range."""
        mob, share = self.mob, (self._gap(prey) / BOW_RANGE) ** 2
        if self._watched % 20 == 0:
            self._sideways *= -1 if self._rng.random() < 0.3 else 1
            self._forwards *= -1 if self._rng.random() < 0.3 else 1
        self._forwards = 0.5 if share > 0.75 else -0.5 if share < 0.25 else self._forwards
        mob.yaw = angles(mob.position, prey.player.motion.position)[0]
        sine, cosine = math.sin(math.radians(mob.yaw)), math.cos(math.radians(mob.yaw))
        east = self._sideways * cosine - self._forwards * sine
        south = self._forwards * cosine + self._sideways * sine
        x, y, z = mob.position
        if self._habitat.paths.footing(*block_at((x + east, y - 0.5, z + south))) != FLOOR:
            return None
        # At a quarter of its speed with the keys half down, which `Stride` would square.
        return Stride(east, south, math.sqrt(mob.species.speed / 4))
