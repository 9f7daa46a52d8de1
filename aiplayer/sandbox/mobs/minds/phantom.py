"""The phantom, which circles high over a player and swoops."""

import math

from aiplayer.sandbox.boxes import grown, overlap
from aiplayer.sandbox.mobs.habitat import Habitat, Visitor, towards
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.minds.mind import Surroundings, turned
from aiplayer.sandbox.mobs.mob import Mob, Stride, glide
from aiplayer.sandbox.mobs.spawning.rules import SEA_LEVEL
from aiplayer_world.geometry import Vec, block_at, direction

_SCAN_TICKS, _POISE_TICKS = 60, 10
_SIDEWAYS, _RANGE = 16, 64  # blocks within which it finds a player
_CAT_RANGE = 16
_TURN = 4  # degrees a tick
_SLOWEST, _FASTEST = 0.2, 1.8


class Phantom(Hunter):
    def __init__(self, mob: Mob, habitat: Habitat, around: Surroundings) -> None:
        super().__init__(mob, habitat, around)
        x, y, z = self._aim = mob.position
        self._anchor: Vec = x, y + 5, z
        self._speed, self._angle, self._swoop_at, self._blocked = 0.1, 0.0, 0, False
        self._search_at = habitat.ticks + 20
        self._begin_circling()

    def provoke(self, by: Visitor | None) -> None:
        if self._is_swooping:
            self._break_off()

    def think(self) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        mob.resting = False
        if self.target is None and now >= self._search_at:
            self._search_at = now + _SCAN_TICKS
            if prey := next(filter(self._finds, self._habitat.prey()), None):
                x, y, z = prey.player.motion.position
                self._anchor = x, max(y + self._rng.randrange(20, 40), SEA_LEVEL + 1), z
                self.target, self._swoop_at = prey, now + _POISE_TICKS
        if self.target and self._is_swooping:
            self._swoop(self.target)
        elif math.dist(self._aim, mob.position) < 2:
            self._next_on_circle()
        return None

    def move(self, stride: Stride | None) -> float:
        mob = self.mob
        if not mob.alive:
            return super().move(stride)
        if self._blocked:
            mob.yaw, self._speed = mob.yaw + 180, 0.1
        dx, dy, dz = towards(mob.position, self._aim)
        if (level := math.hypot(dx, dz)) > 1e-5:
            # A steep aim shortens the level part, and one steeper than 55 degrees turns it round.
            scale = 1 - abs(0.7 * dy) / level
            self._steer(dx * scale, dy, dz * scale)
        self._blocked = glide(self._habitat.terrain, mob, 0.8 if mob.fluid else 0.91)
        return 0.0

    def _steer(self, dx: float, dy: float, dz: float) -> None:
        mob, before, length = self.mob, self.mob.yaw, math.hypot(dx, dy, dz) or 1
        mob.yaw = turned(before, math.degrees(math.atan2(-dx, dz)), _TURN)
        if abs(mob.yaw - before) < 3:
            self._speed = min(self._speed + 0.005 * _FASTEST / self._speed, _FASTEST)
        else:
            self._speed += max(-0.025, min(_SLOWEST - self._speed, 0.025))
        east, _, south = direction(mob.yaw, 0)
        wish = east * abs(dx), dy * abs(dy) / length, south * abs(dz)
        vx, vy, vz = (
            0.8 * old + 0.2 * self._speed * part / length
            for old, part in zip(mob.velocity, wish, strict=True)
        )
        mob.velocity = vx, vy, vz

    @property
    def _is_swooping(self) -> bool:
        return self.target is not None and self._habitat.ticks >= self._swoop_at

    def _finds(self, prey: Visitor) -> bool:
        dx, _, dz = towards(self.mob.position, prey.player.motion.position)
        near = max(abs(dx), abs(dz)) <= _SIDEWAYS and self._gap(prey) <= _RANGE
        return near and self._can_see(prey)

    def _swoop(self, prey: Visitor) -> None:
        mob, motion, now = self.mob, prey.player.motion, self._habitat.ticks
        self._aim = motion.x, motion.y + motion.pose.height / 2, motion.z
        hidden = now % 2 == 0 and not self._can_see(prey)
        if prey not in self._habitat.prey() or hidden or (now % 20 == 0 and self._smells_cat()):
            self._break_off()
        elif overlap(grown(mob.box, 0.2, 0.2), motion.box):
            self._strike(prey)
            self._break_off()
        elif self._blocked:
            self._break_off()

    def _smells_cat(self) -> bool:
        around = grown(self.mob.box, _CAT_RANGE, _CAT_RANGE)
        others = (mind.mob for mind in self._around.minds.values())
        return any(each.kind == "cat" and overlap(around, each.box) for each in others)

    def _break_off(self) -> None:
        x, _, z = block_at(self._anchor)
        self._anchor = x, self._habitat.light.sky_from(x, z) + self._rng.randrange(10, 30), z
        self.target, self._search_at = None, self._habitat.ticks + _SCAN_TICKS
        self._begin_circling()

    def _begin_circling(self) -> None:
        rng = self._rng
        self._radius, self._height = rng.uniform(5, 15), rng.uniform(-8, 1)
        self._step = rng.choice((1, -1)) * math.radians(15)
        self._next_on_circle()

    def _next_on_circle(self) -> None:
        self._angle += self._step
        (x, y, z), radius = self._anchor, self._radius
        east, south = radius * math.cos(self._angle), radius * math.sin(self._angle)
        self._aim = x + east, y + self._height, z + south
