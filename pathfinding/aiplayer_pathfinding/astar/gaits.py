"""The keys for going fast: the gaits on land, and the strokes in water."""

import math
from typing import NamedTuple

from aiplayer_pathfinding.astar.open_ground import OpenGround
from aiplayer_world.fluids import eyes_in_water
from aiplayer_world.motion import HALF_WIDTH
from aiplayer_world.physics import Controls, Motion

# Of the feet above the bottom of the top block of water, which is 8/9 full. A swimmer's eyes are
# 0.4 higher, and some versions take 1/9 off that.
_BREATHING_HEIGHT = 0.66
_SINKING_TICKS = 4  # of its present speed, that a swimmer goes on rising or sinking by
_WORTH_A_DIVE = 5  # blocks of water ahead; the dive loses what about three of them gain


class Gait(NamedTuple):
    first: Controls  # the keys for the first tick
    then: Controls
    aim: float  # blocks ahead on the line
    hope: float  # the ticks that it is expected to lose at best: the least is tried first


_SPRINT, _WALK = Controls(forward=1, sprint=True), Controls(forward=1)
_SPRINT_JUMP, _JUMP = Controls(forward=1, jump=True, sprint=True), Controls(forward=1, jump=True)
_DIVE = Controls(forward=1, sneak=True, sprint=True)

ON_LAND = (
    Gait(_SPRINT_JUMP, _SPRINT, 3.0, -4.0),
    Gait(_SPRINT, _SPRINT, 1.5, -1.0),
    Gait(_SPRINT_JUMP, _SPRINT, 1.0, 1.0),
    Gait(_JUMP, _SPRINT, 1.5, 1.5),
    Gait(_WALK, _WALK, 0.6, 3.0),
)
# `stroke` picks the keys in water, so these differ there only in their aim.
IN_WATER = (Gait(_SPRINT, _SPRINT, 1.5, 0.0), Gait(_WALK, _WALK, 0.6, 8.0))


def stroke(ground: OpenGround, motion: Motion, top: float, water_ahead: int) -> Controls:
    """Sprint-swim with the head in the air. A swim begins only with the eyes under water."""
    if motion.swimming:
        low = motion.y + _SINKING_TICKS * motion.vy < top + _BREATHING_HEIGHT
        return _SPRINT_JUMP if low or motion.hit_wall else _SPRINT
    if water_ahead > 1 and not motion.hit_wall and eyes_in_water(ground.grid.terrain, motion):
        return _SPRINT
    if water_ahead >= _WORTH_A_DIVE and _is_deep(ground, motion, top):
        return _DIVE
    return _JUMP


def _is_deep(ground: OpenGround, motion: Motion, top: float) -> bool:
    sides, floor = (-HALF_WIDTH, HALF_WIDTH), math.floor
    under = ((floor(motion.x + a), int(top) - 1, floor(motion.z + c)) for a in sides for c in sides)
    return all(map(ground.is_wet, under))
