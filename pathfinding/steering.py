"""Which way to face and which keys to hold, to bring a body to rest on a point."""

import math
from typing import NamedTuple

from pathfinding.grid import Grid
from pathfinding.materials import CLIMB
from world.geometry import block_at
from world.physics import Controls, Motion

_DRAG, _WATER_DRAG, _GRAVITY, _FALL_DRAG = 0.91, 0.8, 0.08, 0.98
CLOSE_ENOUGH = 0.12  # half of what one tick of walking adds to a glide


class Steer(NamedTuple):
    yaw: float
    controls: Controls


class Pilot:
    """One tick's view of a body, and of how far it would glide with no key held."""

    __slots__ = ("hangs", "motion", "slip")

    def __init__(self, grid: Grid, motion: Motion) -> None:
        x, y, z = block_at(motion.position)
        self.motion = motion
        self.hangs = motion.in_water or bool(grid.flags((x, y, z)) & CLIMB)
        floor = grid.terrain.get(x, math.floor(motion.y - 0.500001), z)
        self.slip = grid.data.blocks.type(floor).friction

    def miss(self, x: float, y: float, z: float) -> tuple[float, float]:
        """From where the body would come to rest, on a floor at height y, to the point."""
        motion, glide = self.motion, self._glide(y)
        return x - motion.x - motion.vx * glide, z - motion.z - motion.vz * glide

    def towards(
        self, x: float, y: float, z: float, *, jump: bool = False, sprint: bool = False
    ) -> Steer:
        dx, dz = self.miss(x, y, z)
        if math.hypot(dx, dz) < CLOSE_ENOUGH:
            return Steer(self.motion.yaw, Controls(jump=jump))
        return Steer(yaw_along(dx, dz), Controls(forward=1, jump=jump, sprint=sprint))

    def _glide(self, floor: float) -> float:
        """The distance still to be covered, per unit of present speed."""
        motion = self.motion
        if motion.in_water:
            return 1 / (1 - _WATER_DRAG)
        on_ground = 1 / (1 - _DRAG * self.slip)
        if motion.on_ground:
            return on_ground
        y, vy, speed, glide = motion.y, motion.vy, 1.0, 0.0
        while True:
            glide += speed
            speed *= _DRAG
            y += vy
            if vy < 0 and y <= floor:
                return glide + speed * on_ground
            vy = (vy - _GRAVITY) * _FALL_DRAG


def yaw_along(dx: float, dz: float) -> float:
    return math.degrees(math.atan2(-dx, dz))
