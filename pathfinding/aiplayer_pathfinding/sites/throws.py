"""Where a dropped item ends up, and how to throw one to somebody."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import HAZARD, WATER
from aiplayer_pathfinding.sites.stands import picks_up
from aiplayer_world.collision import sweep
from aiplayer_world.geometry import Box, Pos, Vec, angles, block_at, direction, foot_of
from aiplayer_world.physics import EYE_HEIGHT

_HALF_WIDTH, _HEIGHT = 0.125, 0.25
_GRAVITY, _DRAG = 0.04, 0.98
_WATER_GLIDE = 1 / (1 - 0.99 * _DRAG)  # ticks' worth of its speed
_GLIDE_STEPS = 12
_THROW_SPEED, _THROW_LIFT, _HAND_BELOW_EYE = 0.3, 0.1, 0.3
_PITCHES = (40, 30, 50, 20, 60, 10, 70, 0, -15, -30, 80, 90)
# The game adds up to 0.1 to the lift, mostly under 0.06, and up to 0.02 to the level speed.
_SCATTER = ((0, 0), (0.06, 0.02), (-0.06, -0.02))
_FURTHEST, _DEEPEST = 3.3, 25  # blocks


class Throw(NamedTuple):
    yaw: float
    pitch: float
    landings: list[Vec]  # the likeliest first

    def clear_of(self, feet: Vec) -> bool:
        return not any(picks_up(feet, spot, -0.1) for spot in self.landings)


def resting_place(grid: Grid, start: Vec, velocity: Vec = (0.0, 0.0, 0.0)) -> Vec | None:
    """Where an item comes to rest or floats, or None if it burns or falls out of range."""
    (x, y, z), (vx, vy, vz) = start, velocity
    for _ in range(120):
        cell = block_at((x, y, z))
        if grid.flags(cell) & HAZARD and grid.terrain.name(cell) in ("lava", "fire", "cactus"):
            return None
        if y < start[1] - _DEEPEST:
            return None
        if grid.flags(cell) & WATER:
            return _afloat(grid, (x, y, z), (vx, vy, vz))
        vy -= _GRAVITY
        dx, dy, dz = sweep(grid.terrain, _box(x, y, z), (vx, vy, vz))
        x, y, z = x + dx, y + dy, z + dz
        drag = _DRAG
        if dy > vy:
            drag *= grid.data.blocks.type(grid.terrain.get(*block_at((x, y - 0.5, z)))).friction
            if math.hypot(vx, vz) * drag / (1 - drag) < 0.05:  # all that it would still slide
                return x, y, z
        vx, vz = (vx * drag if dx == vx else 0.0), (vz * drag if dz == vz else 0.0)
        vy = vy * _DRAG if dy == vy else 0.0
    return None


def _afloat(grid: Grid, splash: Vec, velocity: Vec) -> Vec:
    """Water hardly slows an item: it glides on as it sinks, and comes up much later.

    A step in the bed may stop it on the way.
    """
    x, y, z = splash
    vx, vy, vz = (speed * _WATER_GLIDE / _GLIDE_STEPS for speed in velocity)
    for _ in range(_GLIDE_STEPS):
        dx, dy, dz = sweep(grid.terrain, _box(x, y, z), (vx, min(vy, 0), vz))
        x, y, z = x + dx, y + dy, z + dz
        vx, vy, vz = vx * (dx == vx), vy * (dy == vy), vz * (dz == vz)
    cx, cy, cz = block_at((x, y, z))
    while grid.flags((cx, cy + 1, cz)) & WATER:
        cy += 1
    return x, cy + 0.7, z


def _box(x: float, y: float, z: float) -> Box:
    return x - _HALF_WIDTH, y, z - _HALF_WIDTH, x + _HALF_WIDTH, y + _HEIGHT, z + _HALF_WIDTH


def _over_a_hopper(grid: Grid, spot: Vec) -> bool:
    """A hopper draws in what lies in the block above it, as on a carpet or a slab."""
    x, y, z = block_at(spot)
    return "hopper" in (grid.terrain.name((x, y, z)), grid.terrain.name((x, y - 1, z)))


def aim_throw(grid: Grid, feet: Vec, receiver: Vec, bystanders: Sequence[Vec] = ()) -> Throw | None:
    """A throw that lands at the receiver's feet: if possible out of the bystanders' reach, and
    then out of the thrower's.
    """
    if math.hypot(feet[0] - receiver[0], feet[2] - receiver[2]) > _FURTHEST:
        return None
    yaw = angles(feet, receiver)[0]
    hand = (feet[0], feet[1] + EYE_HEIGHT - _HAND_BELOW_EYE, feet[2])

    def landings(pitch: float) -> list[Vec] | None:
        (dx, dy, dz), (east, _, south) = direction(yaw, pitch), direction(yaw, 0)
        spots = []
        for lift, push in _SCATTER:
            vx, vz = dx * _THROW_SPEED + east * push, dz * _THROW_SPEED + south * push
            rest = resting_place(grid, hand, (vx, dy * _THROW_SPEED + _THROW_LIFT + lift, vz))
            if rest is None or not picks_up(receiver, rest, 0.3) or _over_a_hopper(grid, rest):
                return None
            spots.append(rest)
        return spots

    best, merit = None, (False, False)
    for pitch in _PITCHES:
        if spots := landings(pitch):
            throw = Throw(yaw, pitch, spots)
            if (clear := (all(map(throw.clear_of, bystanders)), throw.clear_of(feet))) >= merit:
                best, merit = throw, clear
            if all(merit):
                break
    return best


def throw_goal(grid: Grid, receiver: Vec) -> Goal:
    @cache  # each answer takes dozens of simulated throws
    def accepts(feet: Pos) -> bool:
        banned = grid.blacklist.against(Act.USE, block_at(receiver), feet)
        return not banned and aim_throw(grid, foot_of(feet), receiver) is not None

    return Goal(block_at(receiver), accepts, radius=3, below=1, above=3)


def retreat_goal(throw: Throw) -> Goal:
    """Where the thrower will not pick the item up again."""
    return Goal(block_at(throw.landings[0]), lambda feet: throw.clear_of(foot_of(feet)), 4, 3, 3)


def clearest_yaw(grid: Grid, feet: Vec, preferred: float) -> float:
    """The way to throw something level so that it lands furthest off."""

    def carry(yaw: float) -> float:
        rest = _thrown_level(grid, feet, yaw)
        return min(math.dist(rest, feet), 3) if rest else 3

    along_a_tunnel = round(preferred / 90) * 90
    return max((along_a_tunnel + turn for turn in (0.0, 90.0, -90.0, 180.0)), key=carry)


def throw_away(grid: Grid, feet: Vec, bystanders: Sequence[Vec]) -> Throw:
    """A level throw that neither the thrower, nor anybody else, nor a hopper will pick up."""

    def merit(throw: Throw) -> tuple[bool, bool, bool, float]:
        fed = any(_over_a_hopper(grid, spot) for spot in throw.landings)
        gaps = (math.dist(spot, at) for spot in throw.landings for at in bystanders or [feet])
        clear = all(map(throw.clear_of, bystanders))
        return not fed, clear, throw.clear_of(feet), min(gaps, default=0)

    spots = {yaw: _thrown_level(grid, feet, yaw) for yaw in range(0, 360, 45)}
    return max((Throw(yaw, 0, [spot] if spot else []) for yaw, spot in spots.items()), key=merit)


def _thrown_level(grid: Grid, feet: Vec, yaw: float) -> Vec | None:
    hand = (feet[0], feet[1] + EYE_HEIGHT - _HAND_BELOW_EYE, feet[2])
    vx, _, vz = direction(yaw, 0)
    return resting_place(grid, hand, (vx * _THROW_SPEED, _THROW_LIFT, vz * _THROW_SPEED))
