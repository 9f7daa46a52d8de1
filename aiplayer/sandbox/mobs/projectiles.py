"""Arrows and whatever else is shot or thrown: their aim, their flight, and what they strike."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Protocol

from aiplayer.sandbox.boxes import entry, gap, grown, overlap
from aiplayer.sandbox.mobs.habitat import Habitat, Visitor, towards
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer_world.collision import collides
from aiplayer_world.fluids import fluid_at
from aiplayer_world.geometry import Box, Vec
from aiplayer_world.inventory import Stack
from aiplayer_world.sight import raycast

GRAVITY, AIR_DRAG = 0.05, 0.99
BASE_DAMAGE = 2.0  # of an arrow, for each block a tick of its speed
MOB_SHOT_SPEED = 1.6
TRIDENT_DAMAGE, HARMING = 8, 6
SPLASH_RANGE = 4
STUCK_TICKS = 1200  # after which an arrow in a block is gone

_SPREAD = 0.0172275  # for each point of inaccuracy
_QUIVER_TICKS = 7  # before an arrow in a block can be taken
_REBOUND = -0.1  # of its velocity, off a shield or a body that it cannot hurt
_PUNCH = 0.6  # blocks a tick for each level
_FLAME_TICKS = 100
_BREW_TICKS = {"poison": 900, "slowness": 1800, "weakness": 1800}
_STILL: Vec = (0.0, 0.0, 0.0)


class Field(Protocol):
    """The mobs that a projectile flies among."""

    habitat: Habitat
    present: dict[int, Mob]

    def hurt(
        self,
        mob: Mob,
        amount: float,
        cause: str,
        by: Visitor | None = None,
        along: Vec | None = None,
    ) -> bool: ...


def scattered(rng: Random, aim: Vec, speed: float, inaccuracy: float) -> Vec:
    spread, length = _SPREAD * inaccuracy, math.hypot(*aim) or 1
    vx, vy, vz = (speed * (part / length + rng.triangular(-spread, spread)) for part in aim)
    return vx, vy, vz


def muzzle(eye: Vec) -> Vec:
    return eye[0], eye[1] - 0.1, eye[2]


def mob_shot(habitat: Habitat, shooter: Mob, target: Box) -> tuple[Vec, Vec]:
    """Where an arrow or trident starts, and its velocity.

    It is aimed a third up the target, and higher by a fifth of the way there.
    """
    x0, y0, z0, x1, y1, z1 = target
    start, skill = muzzle(shooter.eye), DIFFICULTIES.index(habitat.difficulty)
    dx, dy, dz = towards(start, ((x0 + x1) / 2, y0 + (y1 - y0) / 3, (z0 + z1) / 2))
    aim = dx, dy + 0.2 * math.hypot(dx, dz), dz
    return start, scattered(habitat.rng, aim, MOB_SHOT_SPEED, 14 - 4 * skill)


@dataclass(slots=True, eq=False)
class Projectile:
    shooter: Mob | Visitor
    position: Vec
    velocity: Vec
    kind: str = "arrow"
    id: int = 0
    age: int = 0
    jolted: bool = False  # It struck something this tick, which a client cannot work out.
    stuck_at: int | None = None  # its age when it went into a block
    taken_by: int | None = None  # the id of the player who picked it up

    @property
    def shooter_id(self) -> int:
        return self.shooter.id if isinstance(self.shooter, Mob) else self.shooter.player.id

    @property
    def _margin(self) -> float:
        """By how much it may miss a body and still strike."""
        return max(0.0, min(0.3, (self.age - 2) / 20))

    def fly(self, field: Field) -> bool:
        """One tick. False once it is gone."""
        raise NotImplementedError

    def _advance(self, field: Field) -> tuple[Mob | Visitor | None, bool]:
        """Moves it as far as it gets. Whom it meets there, and whether it meets a block."""
        (x, y, z), (vx, vy, vz) = start, along = self.position, self.velocity
        speed = math.hypot(vx, vy, vz)
        if not speed:
            return None, False
        wall = raycast(field.habitat.terrain, start, along, speed)
        way, struck = wall.distance if wall else speed, None
        margin = self._margin
        for body, box in self._bodies(field, speed + 4):
            if (away := entry(grown(box, margin, margin), start, along)) <= way:
                way, struck = away, body
        self.position = x + vx * way / speed, y + vy * way / speed, z + vz * way / speed
        return struck, wall is not None and struck is None

    def _bodies(self, field: Field, within: float) -> Iterable[tuple[Mob | Visitor, Box]]:
        for mob in field.present.values():
            near = math.dist(mob.position, self.position) < within
            if near and mob.alive and mob is not self.shooter:
                yield mob, mob.box
        others = (prey for prey in field.habitat.prey() if prey is not self.shooter)
        yield from ((prey, prey.player.motion.box) for prey in others)


@dataclass(slots=True, eq=False)
class Arrow(Projectile):
    power: float = BASE_DAMAGE
    critical: bool = False
    punch: int = 0
    flaming: bool = False
    tip: tuple[str, int] | None = None  # an effect, and its ticks
    pickup: Stack | None = None
    spent: bool = False  # It has glanced off somebody, and only drops.

    def fly(self, field: Field) -> bool:
        self.age, self.jolted = self.age + 1, False
        if self.stuck_at is not None:
            return self._lie(field.habitat, self.age - self.stuck_at)
        struck, walled = self._advance(field)
        self.jolted = bool(struck) or walled
        if walled:
            x, y, z = (
                at - math.copysign(0.05, pace) * bool(pace)
                for at, pace in zip(self.position, self.velocity, strict=True)
            )
            self.position, self.velocity = (x, y, z), _STILL
            self.stuck_at, self.critical = self.age, False
            return True
        if struck:
            if self._strike(field, struck):
                return False
            vx, vy, vz = self.velocity
            self.velocity = vx * _REBOUND, vy * _REBOUND, vz * _REBOUND
            self.spent = True
        vx, vy, vz = self.velocity
        drag = self._water_drag if fluid_at(field.habitat.terrain, self.position) else AIR_DRAG
        self.velocity = vx * drag, vy * drag - GRAVITY, vz * drag
        return self.position[1] > field.habitat.terrain.min_y

    @property
    def _water_drag(self) -> float:
        return 0.6

    def _damage(self, rng: Random) -> float:
        damage = math.ceil(math.hypot(*self.velocity) * self.power)
        return damage + (rng.randrange(damage // 2 + 2) if self.critical else 0)

    def _strike(self, field: Field, body: Mob | Visitor) -> bool:
        """Whether it goes in. Otherwise it glances off."""
        damage, shooter, along = self._damage(field.habitat.rng), self.shooter, self.velocity
        if not isinstance(body, Mob):
            archer = shooter if isinstance(shooter, Mob) else shooter.player
            if not isinstance(archer, Mob):
                archer.note_blow_at(body.player)
            hurt = body.struck(damage, self.kind, archer, along, self.position)
            if hurt and self.tip:
                body.afflict(*self.tip)
            return hurt
        by = None if isinstance(shooter, Mob) else shooter
        if by:
            by.player.attacks.append(body.kind)
        if not field.hurt(body, damage, self.kind, by, along):
            return False
        if self.flaming:
            body.burning = max(body.burning, _FLAME_TICKS)
        if self.punch:
            (vx, vy, vz), push = body.velocity, _PUNCH * self.punch
            push /= math.hypot(along[0], along[2]) or 1
            body.launch((vx + along[0] * push, vy + 0.1, vz + along[2] * push))
        return True

    def _bodies(self, field: Field, within: float) -> Iterable[tuple[Mob | Visitor, Box]]:
        return () if self.spent else Projectile._bodies(self, field, within)

    def _lie(self, habitat: Habitat, ticks: int) -> bool:
        x, y, z = self.position
        if ticks % 5 == 0 and not collides(habitat.terrain, grown((x, y, z, x, y, z), 0.06, 0.06)):
            self.stuck_at, self.jolted = None, True  # Its block is gone.
        elif self.pickup and ticks >= _QUIVER_TICKS:
            box = x - 0.25, y, z - 0.25, x + 0.25, y + 0.5, z + 0.25
            for player in (each.player for each in habitat.visitors if each.player.present):
                near = overlap(grown(player.motion.box, 1, 0.5), box)
                if near and player.backpack.add(self.pickup) is None:
                    self.taken_by = player.id
                    return False
        return ticks < STUCK_TICKS


def skeleton_arrow(habitat: Habitat, archer: Mob, target: Box) -> Arrow:
    skill = DIFFICULTIES.index(habitat.difficulty)
    power = BASE_DAMAGE + 0.11 * skill + habitat.rng.triangular(-0.57425, 0.57425)
    return Arrow(archer, *mob_shot(habitat, archer, target), power=power)


@dataclass(slots=True, eq=False)
class Trident(Arrow):
    @property
    def _water_drag(self) -> float:
        return AIR_DRAG

    def _damage(self, rng: Random) -> float:
        return TRIDENT_DAMAGE


@dataclass(slots=True, eq=False)
class Potion(Projectile):
    """A witch's. It breaks on whatever it meets, and no shield keeps off its splash."""

    brew: str = "harming"

    def fly(self, field: Field) -> bool:
        self.age += 1
        vx, vy, vz = self.velocity
        drag = 0.8 if fluid_at(field.habitat.terrain, self.position) else AIR_DRAG
        self.velocity = vx * drag, (vy - GRAVITY) * drag, vz * drag
        if not any(self._advance(field)):
            return self.position[1] > field.habitat.terrain.min_y
        for prey in field.habitat.prey():
            self._splash(prey)
        return False

    def _splash(self, prey: Visitor) -> None:
        (x, y, z), motion, margin = self.position, prey.player.motion, self._margin + 0.125
        strength = 1 - gap(grown(motion.box, margin, margin), (x, y + 0.125, z)) / SPLASH_RANGE
        if strength <= 0 or not motion.box[1] - 2.25 < y < motion.box[4] + 2:
            return
        assert isinstance(self.shooter, Mob)
        if self.brew == "harming":
            prey.struck(int(strength * HARMING + 0.5), "indirectMagic", self.shooter, self.velocity)
        elif (ticks := int(strength * _BREW_TICKS[self.brew] + 0.5)) > 20:
            prey.afflict(self.brew, ticks)
