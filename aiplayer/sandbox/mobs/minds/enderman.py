"""The enderman, which minds its own business until it is looked in the eye or hit."""

import math

from aiplayer.sandbox.boxes import cells
from aiplayer.sandbox.mobs.habitat import Visitor, towards
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.mob import Stride
from aiplayer.sandbox.mobs.paths import BARRED, FLOOR
from aiplayer_world.collision import collides
from aiplayer_world.gamedata import WATER
from aiplayer_world.geometry import Vec, block_at, direction
from aiplayer_world.inventory import HEAD

_GAZE = 0.025  # Over the distance, it is what the cosine of the miss may fall short of 1.
_GLANCE_TICKS, _GLANCES = 2, 3  # between two checks; and how many in a row make a stare
_ANGRY_PACE = 1.5
_TOO_CLOSE, _TOO_FAR = 4, 16  # blocks
_FAR_TICKS = 30  # before it teleports after its target
_SUN_PATIENCE_TICKS = 600
_DODGES = 64


class Enderman(Hunter):
    _glances = _far_for = _target_changed_at = 0
    _frozen = False

    def dodges(self, cause: str) -> bool:
        if cause not in ("arrow", "trident"):
            return False
        any(self._flit() for _ in range(_DODGES))
        return True

    def provoke(self, by: Visitor | None) -> None:
        if by:
            self.hunt(by)
        elif self.mob.alive and self._rng.randrange(10):
            self._flit()

    def hunt(self, prey: Visitor, memory: float = math.inf) -> None:
        super().hunt(prey, memory)
        self._target_changed_at = self._habitat.ticks

    def think(self) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        if mob.fluid == WATER:
            self._around.hurt(mob, 1, "drown")
        if now % _GLANCE_TICKS == 0:
            self._shun_the_sun()
            self._meet_gazes()
        stride = super().think()
        mob.idle_until = min(mob.idle_until, now - now % _GLANCE_TICKS + _GLANCE_TICKS)
        return stride

    def _look_for_prey(self) -> None:
        """It looks for none."""

    def _meet_gazes(self) -> None:
        if prey := self.target:
            stared, gap = self._is_stared_at_by(prey), self._gap(prey)
            self._frozen = stared and gap <= _TOO_FAR
            if stared:
                self._far_for = 0
                if gap < _TOO_CLOSE:
                    self._flit()
            elif gap > _TOO_FAR:
                self._far_for += _GLANCE_TICKS
                if self._far_for > _FAR_TICKS and self._flit_towards(prey):
                    self._far_for = 0
            return
        prey = next(filter(self._is_stared_at_by, self._habitat.prey()), None)
        self._glances = self._glances + 1 if prey else 0
        if prey and self._glances >= _GLANCES:
            self._glances, self._frozen = 0, True
            self.hunt(prey)

    def _is_stared_at_by(self, prey: Visitor) -> bool:
        motion, hat = prey.player.motion, prey.player.backpack.slots[HEAD]
        line, look = towards(motion.eye, self.mob.eye), direction(motion.yaw, motion.pitch)
        along = sum(a * b for a, b in zip(line, look, strict=True))
        if along <= math.hypot(*line) - _GAZE or (hat and hat.item == "carved_pumpkin"):
            return False
        return self._notices(prey) and self._can_see(prey)

    def _attack(self, prey: Visitor) -> Stride | None:
        return None if self._frozen else super()._attack(prey)

    def _chase(self, prey: Visitor, pace: float = _ANGRY_PACE) -> Stride | None:
        return super()._chase(prey, pace)

    def _shun_the_sun(self) -> None:
        habitat = self._habitat
        if habitat.daytime.night or habitat.ticks < self._target_changed_at + _SUN_PATIENCE_TICKS:
            return
        feet = block_at(self.mob.position)
        if self._rng.random() < habitat.sun_chance(_GLANCE_TICKS) and habitat.light.under_sky(feet):
            self._give_up()
            self._target_changed_at = 0
            self._flit()

    def _flit(self) -> bool:
        (x, y, z), rng = self.mob.position, self._rng
        return self._teleport(
            (x + rng.uniform(-32, 32), y + rng.randrange(-32, 32), z + rng.uniform(-32, 32))
        )

    def _flit_towards(self, prey: Visitor) -> bool:
        (x, y, z), rng = self.mob.position, self._rng
        line = towards((x, y + self.mob.height / 2, z), prey.player.motion.eye)
        dx, dy, dz = (part * _TOO_FAR / math.hypot(*line) for part in line)
        return self._teleport(
            (
                x + dx + rng.uniform(-4, 4),
                y + dy + rng.randrange(-8, 8),
                z + dz + rng.uniform(-4, 4),
            )
        )

    def _teleport(self, wish: Vec) -> bool:
        """To the ground below that point, if it is dry and has room."""
        mob, terrain, (x, y, z) = self.mob, self._habitat.terrain, block_at(wish)
        footing = self._habitat.paths.footing
        while y > terrain.min_y and footing(x, y - 1, z) not in (FLOOR, BARRED):
            y -= 1
        place = wish[0], float(y), wish[2]
        box = mob.box_at(place)
        if y <= terrain.min_y or footing(x, y - 1, z) != FLOOR or collides(terrain, box):
            return False
        if any(terrain.blocks.fluid[terrain.get(*cell)] for cell in cells(box)):
            return False
        mob.trail.append((self._habitat.ticks, mob.position))
        mob.position, mob.fallen, mob.fluid = place, 0.0, 0
        mob.disturb()
        self._way, self._goal = [], None
        return True
