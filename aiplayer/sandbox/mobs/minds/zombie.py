"""Zombies and husks, who come to each other's aid, and the drowned."""

import math

from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.habitat import Visitor, towards
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.mob import Stride, glide
from aiplayer.sandbox.mobs.paths import WET
from aiplayer.sandbox.mobs.projectiles import Trident, mob_shot
from aiplayer.sandbox.mobs.spawning.rules import SEA_LEVEL
from aiplayer_world.gamedata import WATER
from aiplayer_world.geometry import Vec, angles, block_at, foot_of
from aiplayer_world.ticks import SECOND

TRIDENT_TICKS = 40

_EARSHOT_UP = 10  # blocks; sideways it is the follow range
_HELP_TRIES, _HELP_RANGE, _HELP_COST = 50, (7, 40), 0.05


class Zombie(Hunter):
    _angered_by: Visitor | None = None

    def provoke(self, by: Visitor | None) -> None:
        newly = by is not None and by is not self._angered_by
        super().provoke(by)
        if by and newly and self.mob.alive:
            self._angered_by = by
            self._alert_others(by)
        hard = self._habitat.difficulty == "hard"
        if self.target and hard and self._rng.random() < self.mob.calls_help:
            self._call_for_help(self.target)

    def _give_up(self) -> None:
        super()._give_up()
        self._angered_by = None

    def _alert_others(self, prey: Visitor) -> None:
        """All its kin heed a plain zombie, husks heed a husk, and nobody heeds the drowned."""
        mob, reach = self.mob, self.mob.species.follow_range
        for mind in self._around.minds.values():
            other = mind.mob
            kin = mob.kind == "zombie" or other.kind == mob.kind != "drowned"
            if kin and isinstance(mind, Zombie) and not mind.target and not other.no_ai:
                dx, dy, dz = towards(mob.position, other.position)
                if max(abs(dx), abs(dz)) <= reach and abs(dy) <= _EARSHOT_UP:
                    mind.hunt(prey)
                    self._around.wake(other)

    def _call_for_help(self, prey: Visitor) -> None:
        mob, rng = self.mob, self._rng
        for _ in range(_HELP_TRIES):
            x, y, z = (
                part + rng.randint(*_HELP_RANGE) * rng.randint(-1, 1)
                for part in block_at(mob.position)
            )
            place = foot_of((x, y, z))
            [away] = self._habitat.nearest_visitor([place])
            if away >= _HELP_RANGE[0] and self._around.rules.allow(mob.kind, (x, y, z)):
                helper = self._around.summon(Birth(mob.kind, place, wild=True))
                helper.calls_help -= _HELP_COST
                mob.calls_help -= _HELP_COST
                if isinstance(mind := self._around.minds[helper.id], Hunter):
                    mind.hunt(prey)
                return

    def _strike(self, prey: Visitor) -> bool:
        mob, hurt = self.mob, super()._strike(prey)
        if hurt and mob.weapon == "air":
            level = self._habitat.local_difficulty(block_at(mob.position)).level
            if mob.burning and self._rng.random() < 0.3 * level:
                prey.ignite(2 * int(level) * SECOND)
            if mob.kind == "husk" and level >= 1:
                prey.afflict("hunger", 140 * int(level))
        return hurt


class Drowned(Zombie):
    """By day it keeps to the water, and goes only for those who are in it."""

    _swims_to: Vec | None = None

    def think(self) -> Stride | None:
        self._swims_to = None
        return super().think()

    def move(self, stride: Stride | None) -> float:
        mob = self.mob
        if self._swims_to is None:
            return super().move(stride)
        dx, dy, dz = towards(mob.position, self._swims_to)
        (vx, vy, vz), speed = mob.velocity, mob.species.speed
        # Its stroke, and its pull to the next cell of its way.
        level = speed * (0.0098 + 0.005) / (math.hypot(dx, dz) or 1)
        rise = 0.1 * speed * dy / (math.hypot(dx, dy, dz) or 1) + 0.002 * (dy > 0)
        mob.velocity = vx + dx * level, vy + rise, vz + dz * level
        mob.yaw = angles(mob.position, self._swims_to)[0]
        glide(self._habitat.terrain, mob, 0.9)
        return 0.0

    def _wants(self, prey: Visitor) -> bool:
        return self._habitat.daytime.night or prey.player.motion.in_water

    def _idle(self) -> Stride | None:
        mob, night, (x, y, z) = self.mob, self._habitat.daytime.night, self.mob.position
        if night and y < SEA_LEVEL - 2 and self._is_submerged():
            self._swims_to = x, SEA_LEVEL - 1, z
        elif not (night or mob.fluid or self._way):
            self._seek(lambda pos: self._habitat.paths.footing(*pos) == WET, (-5, 2))
        return super()._idle()

    def _attack(self, prey: Visitor) -> Stride | None:
        mob, motion = self.mob, prey.player.motion
        if mob.weapon == "trident":
            if self._throw_is_due(prey, TRIDENT_TICKS):
                shot = mob_shot(self._habitat, mob, motion.box)
                self._around.launch(Trident(mob, *shot, kind="trident"))
            return self._close_to_throw(prey)
        if not self._wants(prey):
            mob.aggressive = False
            return None
        return super()._attack(prey)

    def _chase(self, prey: Visitor, pace: float = 1.0) -> Stride | None:
        motion = prey.player.motion
        if self._is_submerged() and self._sees and (motion.in_water or motion.y > self.mob.eye[1]):
            self._swims_to = motion.position
            self.mob.resting = False
            return None
        return super()._chase(prey, pace)

    def _is_submerged(self) -> bool:
        terrain = self._habitat.terrain
        return bool(terrain.blocks.fluid[terrain.get(*block_at(self.mob.eye))] == WATER)
