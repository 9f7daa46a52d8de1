"""Which way to face and which keys to hold, to bring a body to rest on a point."""

import math
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, SOLID, WATER
from aiplayer_world.geometry import block_at
from aiplayer_world.physics import Controls, Motion

_DRAG, _WATER_DRAG, _GRAVITY, _FALL_DRAG = 0.91, 0.8, 0.08, 0.98
CLOSE_ENOUGH = 0.12  # half of what one tick of walking adds to a glide
_WORTH_A_SPRINT = 0.17  # a tick of sprinting adds 0.28


class Steer(NamedTuple):
    yaw: float
    controls: Controls


class Pilot:
    """One tick's view of a body, and of how far it would glide with no key held."""

    __slots__ = ("grid", "hangs", "motion")

    def __init__(self, grid: Grid, motion: Motion) -> None:
        self.grid = grid
        self.motion = motion
        self.hangs = motion.in_water or bool(grid.flags(block_at(motion.position)) & CLIMB)

    @property
    def lookahead(self) -> float:
        """How far past a cell to aim so as not to slow down for it."""
        return 1 + 4 * math.hypot(self.motion.vx, self.motion.vz)

    def miss(self, x: float, y: float, z: float) -> tuple[float, float]:
        """From where the body would come to rest, on a floor at height y, to the point."""
        motion, glide = self.motion, self._glide(x, y, z)
        return x - motion.x - motion.vx * glide, z - motion.z - motion.vz * glide

    def towards(
        self, x: float, y: float, z: float, *, jump: bool = False, hurry: bool = False
    ) -> Steer:
        dx, dz = self.miss(x, y, z)
        motion, distance = self.motion, math.hypot(dx, dz)
        if distance < CLOSE_ENOUGH:
            return Steer(motion.yaw, Controls(jump=jump))
        # A sprinting jump flies too far, and a sprint under water turns into a dive.
        sprint = hurry and distance > _WORTH_A_SPRINT and not (jump or self.hangs)
        return Steer(yaw_along(dx, dz), Controls(forward=1, jump=jump, sprint=sprint))

    def swim(self, x: float, y: float, z: float) -> Steer:
        """At the surface, keep the head well up; under it, or at a low roof, keep down."""
        motion = self.motion
        low = bool(self.grid.flags(block_at((x, y + 1, z))) & WATER) or self._near_a_roof(y)
        over = motion.y + 4 * motion.vy - y
        yaw, controls = self.towards(x, y, z, jump=over < (0.05 if low else 0.4))
        return Steer(yaw, replace(controls, sneak=low and over > 0.25))

    def _near_a_roof(self, floor: float) -> bool:
        """A swimmer must duck beforehand: a bump throws the body upwards, as at a bank."""
        x, y, z = block_at((self.motion.x, floor + 2, self.motion.z))
        cells = product((x - 1, x, x + 1), (y,), (z - 1, z, z + 1))
        return any(self.grid.flags(cell) & SOLID for cell in cells)

    def _slip(self, x: float, y: float, z: float) -> float:
        floor = self.grid.terrain.get(*block_at((x, y - 0.500001, z)))
        return self.grid.data.blocks.type(floor).friction

    def _glide(self, x: float, floor: float, z: float) -> float:
        """The distance still to be covered, per unit of present speed."""
        motion = self.motion
        if motion.in_water:
            return glide_on(None)
        slip = self._slip(x, floor, z)
        if motion.on_ground:
            return glide_on(max(slip, self._slip(*motion.position)))
        on_ground = glide_on(slip)
        y, vy, speed, glide = motion.y, motion.vy, 1.0, 0.0
        while True:
            glide += speed
            speed *= _DRAG
            y += vy
            if vy < 0 and y <= floor:
                return glide + speed * on_ground
            vy = (vy - _GRAVITY) * _FALL_DRAG


def glide_on(friction: float | None) -> float:
    """How far a body slides per unit of speed: on such a floor, or with None in water."""
    return 1 / (1 - (_WATER_DRAG if friction is None else _DRAG * friction))


def yaw_along(dx: float, dz: float) -> float:
    return math.degrees(math.atan2(-dx, dz))
