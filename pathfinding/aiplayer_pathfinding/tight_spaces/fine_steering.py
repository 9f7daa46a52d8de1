"""The keys that make a stride, to within a few hundredths of a block where the way is tight."""

import math
from dataclasses import replace
from itertools import product, takewhile

from aiplayer_pathfinding.astar.steering import Pilot, Steer, yaw_along
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import HAZARD
from aiplayer_pathfinding.tight_spaces.clearance import NUDGE
from aiplayer_pathfinding.tight_spaces.fittings import (
    BUBBLES,
    CLIMBING,
    GROUND,
    HOT,
    RISING,
    SCAFFOLD,
    SINKING,
    WIRE,
    fittings,
)
from aiplayer_pathfinding.tight_spaces.strides import Spot, Stride
from aiplayer_world.collision import STEP_HEIGHT, collides, shifted
from aiplayer_world.contact import bears, block_underfoot, on_climbable
from aiplayer_world.geometry import block_at
from aiplayer_world.motion import HALF_WIDTH, HEIGHT, STANDING
from aiplayer_world.physics import Controls, Motion, step, walking_push

_PROBES = (0.05, 0.1, 0.15, 0.2)  # blocks off a spot, at which the room round it is tried
_NUDGES = sorted(product((0.0, NUDGE, -NUDGE), repeat=2), key=lambda off: math.hypot(*off))
_TIGHTEST, _LOOSEST = 0.025, 0.12  # how far from its mark the body may come to rest
_AIR_GAIN, _AIR_PUSH = 0.25, 0.02  # wanted speed for each block to go; what a key adds to it
_LEAP_TICKS, _SLIDE = 30, 0.15
_WIRE_HEIGHT = 2.5 / 16


class Mark:
    """The middle of the room that a body has at a spot, and how far off it may be."""

    __slots__ = ("tolerance", "x", "y", "z")

    def __init__(self, grid: Grid, spot: Spot, head: float) -> None:
        x, y, z = spot.point
        body = x - HALF_WIDTH, y, z - HALF_WIDTH, x + HALF_WIDTH, head, z + HALF_WIDTH
        sole = body[0], y - 0.001, body[2], body[3], y + 0.001, body[5]

        def fits(dx: float, dz: float) -> bool:
            borne = not spot.kind & GROUND or bears(grid.terrain, shifted(sole, dx, 0.0, dz))
            return borne and not collides(grid.terrain, shifted(body, dx, 0.0, dz))

        dx, dz = next((nudge for nudge in _NUDGES if fits(*nudge)), _NUDGES[0])
        x, z = x + dx, z + dz

        def room(east: int, south: int) -> float:
            probes = takewhile(lambda far: fits(dx + east * far, dz + south * far), _PROBES)
            return max(probes, default=0.0)

        east, west, south, north = room(1, 0), room(-1, 0), room(0, 1), room(0, -1)
        self.x, self.y, self.z = x + (east - west) / 2, y, z + (south - north) / 2
        slack = 0.4 * min(east + west, south + north)
        self.tolerance = max(_TIGHTEST, min(slack, _LOOSEST))

    def off(self, motion: Motion) -> float:
        return math.hypot(self.x - motion.x, self.z - motion.z)


def approach(grid: Grid, motion: Motion, x: float, z: float, tolerance: float) -> Steer:
    """Towards rest on a point. Less than one push of a key is made of two, at an angle."""
    if motion.on_ground and not motion.in_water:
        dx, dz = Pilot(grid, motion).miss(x, motion.y, z)
        miss = math.hypot(dx, dz)
        if miss < tolerance:
            return Steer(motion.yaw, Controls())
        push = walking_push(block_underfoot(grid.terrain, motion).friction, motion.pose)
        aside = 0.0 if miss > push - tolerance else math.degrees(math.acos(miss / (2 * push)))
        return Steer(yaw_along(dx, dz) + aside, Controls(forward=1))
    dx, dz = (x - motion.x) * _AIR_GAIN - motion.vx, (z - motion.z) * _AIR_GAIN - motion.vz
    if math.hypot(dx, dz) < min(_AIR_PUSH, tolerance * _AIR_GAIN) / 3:
        return Steer(motion.yaw, Controls())
    return Steer(yaw_along(dx, dz), Controls(forward=1))


def rests_on(grid: Grid, motion: Motion, mark: Mark, tolerance: float) -> bool:
    miss = math.hypot(*Pilot(grid, motion).miss(mark.x, motion.y, mark.z))
    return miss < tolerance and mark.off(motion) < tolerance + 0.05


class Strider:
    """Makes one stride, once its doors are swung. `run` is the plain walking straight after it."""

    def __init__(self, grid: Grid, stride: Stride, run: int = 0, flows: bool = False) -> None:
        self._grid = grid
        self._stride = stride
        self._run = run
        self._flows = flows and stride.level  # plain walking follows, in whatever direction
        start, end = stride.start, stride.end
        self.start = Mark(grid, start, start.y + min(stride.height, stride.ceiling - start.y))
        self._end = Mark(grid, end, (end.y if stride.leap else stride.low) + stride.height)

    def arrived(self, motion: Motion) -> bool:
        stride, end, mark = self._stride, self._stride.end, self._end
        rise = motion.y - end.y
        if self._flows:
            if self._run and self._progress(motion) > 0.6:
                return True
            miss = math.hypot(*Pilot(self._grid, motion).miss(mark.x, end.y, mark.z))
            return abs(rise) < 0.05 and miss < mark.tolerance + 0.03 and mark.off(motion) < 0.3
        if end.kind & RISING:
            return rise > -0.05 and mark.off(motion) < 0.2
        if end.kind & GROUND and (motion.on_ground or not motion.in_water):
            landed = motion.on_ground and abs(rise) < 0.05
            return landed and rests_on(self._grid, motion, mark, mark.tolerance)
        if end.kind & SINKING and not end.kind & GROUND:
            return rise < 0.9 and mark.off(motion) < 0.2
        held = motion.in_water or on_climbable(self._grid.data, self._grid.terrain, motion)
        lowest = 0.0 if end.y > stride.start.y else -0.2
        return held and lowest <= rise < 0.9 and mark.off(motion) < mark.tolerance + 0.06

    def steer(self, motion: Motion) -> Steer:
        stride, grid = self._stride, self._grid
        if stride.leap:
            return self._leap(motion)
        held = motion.in_water or on_climbable(grid.data, grid.terrain, motion)
        if stride.vertical:
            yaw, keys = approach(grid, motion, self._end.x, self._end.z, self._end.tolerance)
            jump, sneak = self._rise_or_sink(motion)
        else:
            x, z, jump, sneak = self._cross(motion, held)
            yaw, keys = approach(grid, motion, x, z, self._end.tolerance)
        scalding = stride.start.kind & HOT or (
            stride.end.kind & HOT
            and (motion.y < stride.end.y + STEP_HEIGHT or not motion.on_ground)
        )
        sneak = sneak or bool(scalding) or self._must_duck(motion)
        return Steer(yaw, replace(keys, jump=jump, sneak=sneak, sprint=self._run > 3 and not sneak))

    def lands(self, motion: Motion, may_sprint: bool = True) -> bool:
        """Whether a leap from here ends on its mark, and touches nothing harmful on the way."""
        grid, motion = self._grid, motion.copy()
        for _ in range(_LEAP_TICKS):
            motion.yaw, keys = self._leap(motion)
            keys = replace(keys, sprint=keys.sprint and may_sprint)
            step(grid.data, grid.terrain, motion, keys)
            if motion.y < min(self.start.y, self._end.y) - 0.01 or _brushes_harm(grid, motion):
                return False
            if self.arrived(motion):
                return True
        return False

    def _progress(self, motion: Motion) -> float:
        """0 at the start and 1 at the end."""
        (x0, _, z0), (x1, _, z1) = self._stride.start.point, self._stride.end.point
        dx, dz = x1 - x0, z1 - z0
        return ((motion.x - x0) * dx + (motion.z - z0) * dz) / (dx * dx + dz * dz)

    def _rise_or_sink(self, motion: Motion) -> tuple[bool, bool]:
        start, end = self._stride.start, self._stride.end
        if end.y > start.y:
            return (
                (motion.y < end.y + 0.02 and not motion.on_ground) or motion.y < end.y - 0.05,
                False,
            )
        through = start.kind & SCAFFOLD or self._in_scaffolding(motion) or motion.in_water
        return False, bool(through) and motion.y > end.y + 0.8

    def _cross(self, motion: Motion, held: bool) -> tuple[float, float, bool, bool]:
        """The point to make for, and whether to jump and to sneak."""
        stride, mark, y = self._stride, self._end, motion.y
        start, end, low = stride.start, stride.end, stride.low
        high = stride.ceiling - stride.height
        ahead = 0.5 * min(self._run, 3)
        x = mark.x + ahead * (end.x - start.x) / 5
        z = mark.z + ahead * (end.z - start.z) / 5
        if motion.on_ground and y <= high + 0.01 and not start.kind & BUBBLES:
            stubbed = motion.hit_wall and y < low - 0.01
            dangles = end.kind & (CLIMBING | GROUND) == CLIMBING and end.y == low
            rungs = dangles or (end.kind & (CLIMBING | SCAFFOLD) and y < low - 0.01)
            return x, z, bool(y < low - STEP_HEIGHT or stubbed or rungs), False
        if not held or (end.y < low and self._progress(motion) > 0.5 and not end.kind & RISING):
            return x, z, False, False
        if (
            start.kind & BUBBLES
            and start.central
            and end.kind & (GROUND | BUBBLES) != start.kind & BUBBLES
        ):
            return self._leave_lift(motion, x, z)
        crossing = start.kind & RISING or (self._progress(motion) > 0.5 and start.kind & GROUND)
        if not crossing and (y > high + 0.01 or y < low - 0.3) and not end.kind & RISING:
            x, z = self.start.x, self.start.z  # to push at a wall would climb it
        over = (
            y >= low
            and end.kind & GROUND
            and (self._progress(motion) > 0.6 or mark.off(motion) < mark.tolerance)
        )
        coasting = y + (4 * motion.vy if motion.in_water else 2 * min(motion.vy, 0))
        jump = coasting < min(low + 0.1, max(high - 0.12, low)) and not over
        return x, z, jump, motion.in_water and coasting > high

    def _leave_lift(self, motion: Motion, x: float, z: float) -> tuple[float, float, bool, bool]:
        """Ride beside the way out, then duck and push into it as it goes by."""
        stride = self._stride
        rising = stride.start.kind & RISING
        to_go = stride.low - motion.y if rising else motion.y - stride.ceiling + HEIGHT
        if to_go > 2:
            x0, _, z0 = stride.start.point
            return x0 + 0.3 * (x - x0), z0 + 0.3 * (z - z0), False, False
        low = stride.ceiling - stride.low < HEIGHT + 0.8
        return x, z, bool(rising) and to_go > 0 and not low, low and to_go < 1

    def _must_duck(self, motion: Motion) -> bool:
        stride, terrain = self._stride, self._grid.terrain
        if stride.height == HEIGHT:
            return False
        # A sneaker neither steps off an edge nor slides down a ladder. A roof keeps the body low.
        drop = stride.end.y < stride.start.y - (0 if stride.vertical else STEP_HEIGHT)
        return not (drop and collides(terrain, motion.box_in(STANDING)))

    def _in_scaffolding(self, motion: Motion) -> bool:
        return self._grid.terrain.name(block_at(motion.position)) == "scaffolding"

    def _leap(self, motion: Motion) -> Steer:
        mark, start = self._end, self.start
        if motion.on_ground and self._progress(motion) < 0.3:
            far = math.hypot(mark.x - start.x, mark.z - start.z) > 1.3
            yaw = yaw_along(mark.x - motion.x, mark.z - motion.z)
            return Steer(yaw, Controls(forward=1, jump=True, sprint=far))
        if motion.on_ground:
            return approach(self._grid, motion, mark.x, mark.z, mark.tolerance)
        # A body slides on after it lands, and it is the landing that has to be on the mark.
        past = _SLIDE / math.hypot(mark.x - start.x, mark.z - start.z)
        x, z = mark.x + (mark.x - start.x) * past, mark.z + (mark.z - start.z) * past
        dx, dz = Pilot(self._grid, motion).miss(x, mark.y, z)
        return Steer(yaw_along(dx, dz), Controls(forward=1, sprint=motion.sprinting))


def _brushes_harm(grid: Grid, motion: Motion) -> bool:
    x0, y0, z0, x1, y1, z1 = motion.box
    inside = fittings(grid.data).inside
    for cell in {
        block_at((x, y, z)) for x in (x0, x1) for y in (y0, y0 + 0.9, y1) for z in (z0, z1)
    }:
        if grid.flags(cell) & HAZARD:
            cleared = inside[grid.terrain.get(*cell)] & WIRE and y0 > cell[1] + _WIRE_HEIGHT
            if not cleared:
                return True
    return False
