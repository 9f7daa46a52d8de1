"""Where a dropped item ends up, and how to throw one to somebody."""

import math

from pathfinding.goals import Goal
from pathfinding.grid import Grid
from pathfinding.materials import HAZARD, WATER
from pathfinding.stands import eye_at, picks_up
from world.collision import sweep
from world.geometry import Pos, Vec, angles, block_at, direction

_HALF_WIDTH, _HEIGHT = 0.125, 0.25
_GRAVITY, _DRAG, _GROUND_DRAG = 0.04, 0.98, 0.98 * 0.6
_THROW_SPEED, _THROW_LIFT, _HAND_BELOW_EYE = 0.3, 0.1, 0.3
_PITCHES = (40, 30, 50, 20, 60, 10, 70, 0, -15, -30)


def resting_place(grid: Grid, start: Vec, velocity: Vec = (0.0, 0.0, 0.0)) -> Vec | None:
    """Where an item comes to rest or floats, or None if it burns or falls out of range."""
    (x, y, z), (vx, vy, vz) = start, velocity
    for _ in range(40):
        cell = block_at((x, y, z))
        if grid.flags(cell) & HAZARD and grid.terrain.name(cell) in ("lava", "fire", "cactus"):
            return None
        if grid.flags(cell) & WATER:
            while grid.flags((cell[0], cell[1] + 1, cell[2])) & WATER:
                cell = (cell[0], cell[1] + 1, cell[2])
            return x, cell[1] + 0.7, z
        vy -= _GRAVITY
        box = (x - _HALF_WIDTH, y, z - _HALF_WIDTH, x + _HALF_WIDTH, y + _HEIGHT, z + _HALF_WIDTH)
        dx, dy, dz = sweep(grid.terrain, box, (vx, vy, vz))
        x, y, z = x + dx, y + dy, z + dz
        landed = dy > vy
        if landed and math.hypot(vx, vz) < 0.02:
            return x, y, z
        drag = _GROUND_DRAG if landed else _DRAG
        vx, vz = (vx * drag if dx == vx else 0.0), (vz * drag if dz == vz else 0.0)
        vy = vy * _DRAG if dy == vy else 0.0
    return None


def throw_look(grid: Grid, eye: Vec, feet: Vec, receiver: Vec) -> tuple[float, float] | None:
    """The yaw and pitch that land an item at the receiver's feet and out of the thrower's reach."""
    yaw = angles(eye, receiver)[0]
    hand = (eye[0], eye[1] - _HAND_BELOW_EYE, eye[2])

    def lands_well(pitch: float, scatter: float) -> bool:
        vx, vy, vz = (part * _THROW_SPEED for part in direction(yaw, pitch))
        rest = resting_place(grid, hand, (vx, vy + _THROW_LIFT + scatter, vz))
        return rest is not None and picks_up(receiver, rest, 0.3) and not picks_up(feet, rest, -0.1)

    # The game adds up to 0.1 to the lift, either way; most throws fall within 0.06.
    good = (p for p in _PITCHES if all(lands_well(p, scatter) for scatter in (0, 0.06, -0.06)))
    return next(((yaw, float(pitch)) for pitch in good), None)


def throw_goal(grid: Grid, receiver: Vec) -> Goal:
    def accepts(feet: Pos) -> bool:
        point = (feet[0] + 0.5, float(feet[1]), feet[2] + 0.5)
        if not 1.5 < math.hypot(point[0] - receiver[0], point[2] - receiver[2]) < 3.3:
            return False
        return throw_look(grid, eye_at(feet), point, receiver) is not None

    return Goal(block_at(receiver), accepts, radius=3, below=1, above=3)
