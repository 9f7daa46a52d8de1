"""The flight of an arrow from a fully drawn bow, and the aim that meets a moving target."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from aiplayer_world.geometry import Vec

DRAW_TICKS = 20
SPEED = 3.0  # blocks a tick, as it leaves the bow
GRAVITY, DRAG = 0.05, 0.99
SCATTER = 0.0172275  # blocks off its line at most, on each axis, for each block that it flies

_BELOW_THE_EYE = 0.1
_LONGEST_FLIGHT = 40  # ticks
_REFINEMENTS = 8


class Shot(NamedTuple):
    heading: Vec  # a unit vector
    ticks: float  # until it gets there


def nock(eye: Vec) -> Vec:
    """Where the arrow starts."""
    return eye[0], eye[1] - _BELOW_THE_EYE, eye[2]


def course(eye: Vec, heading: Vec) -> Iterator[Vec]:
    """Where it is in each tick, beginning at the bow."""
    (x, y, z), (vx, vy, vz) = nock(eye), (SPEED * part for part in heading)
    while True:
        yield x, y, z
        x, y, z = x + vx, y + vy, z + vz
        vx, vy, vz = vx * DRAG, vy * DRAG - GRAVITY, vz * DRAG


def shot_at(eye: Vec, target: Vec, pace: Vec = (0.0, 0.0, 0.0)) -> Shot | None:
    """For a target that moves `pace` blocks a tick. None if it is out of range.

    Drag is linear, so the arrow is where it would be with no gravity, less a drop that depends
    on the time alone. The time and the point to aim at are found from each other in turn.
    """
    start, ticks = nock(eye), 0.0
    for _ in range(_REFINEMENTS):
        drop = GRAVITY * (ticks - _coasted(ticks)) / (1 - DRAG)
        dx, dy, dz = (target[n] + pace[n] * ticks - start[n] for n in range(3))
        length = math.hypot(dx, dy + drop, dz)
        if not 0 < length < SPEED * _coasted(_LONGEST_FLIGHT):
            return None
        ticks = math.log(1 - length / SPEED * (1 - DRAG), DRAG)
    return Shot((dx / length, (dy + drop) / length, dz / length), ticks)


def _coasted(ticks: float) -> float:
    """Blocks flown, for each block a tick of the first speed."""
    return (1 - math.pow(DRAG, ticks)) / (1 - DRAG)
