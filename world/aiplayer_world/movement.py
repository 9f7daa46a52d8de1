"""Carrying a player's velocity through the terrain for one tick."""

from collections.abc import Sequence
from math import copysign, cos, floor, hypot, radians

from aiplayer_world import contact
from aiplayer_world.collision import (
    EPSILON,
    STEP_HEIGHT,
    collides,
    shifted,
    slide,
    solids_in,
    step_up,
    stretched,
)
from aiplayer_world.fluids import immerse, wet_cells
from aiplayer_world.gamedata import WATER, Rules
from aiplayer_world.geometry import Box, Vec
from aiplayer_world.motion import Motion
from aiplayer_world.scaffolding import scaffold_floors
from aiplayer_world.terrain import Terrain

_EDGE_STEP = 0.05
_SNOW_CRUST_FALL = 2.5
_GRAZE_COSINE = cos(radians(8))
_GRID = 2.0**24  # block faces and the player's sizes are all whole multiples of 1 / _GRID


def move(rules: Rules, terrain: Terrain, motion: Motion, heading: tuple[float, float]) -> None:
    """Move by the velocity, and let what is hit act on it. `heading` is where the keys point."""
    box = motion.box
    dx, dy, dz = wanted = _wanted_move(terrain, motion)
    room = stretched(box, dx, dy, dz)
    solids = solids_in(terrain, room)
    floors = scaffold_floors(terrain, room, motion.y, motion.sneaking) if dy < 0 else []
    solids += floors
    if motion.fall_distance > _SNOW_CRUST_FALL:
        solids += contact.snow_crusts(terrain, room)
    level = slide(solids, box, wanted)
    made = step_up(terrain, box, wanted, level, motion.on_ground, rules.lowest_step)
    made_x, made_y, made_z = made
    if made_x * made_x + made_y * made_y + made_z * made_z > EPSILON:
        motion.x = motion.x + dx if made_x == dx else _flush(motion.x + made_x)
        motion.y = motion.y + dy if made_y == dy else _flush(motion.y + made_y)
        motion.z = motion.z + dz if made_z == dz else _flush(motion.z + made_z)
    if made is not level:
        solids = solids_in(terrain, stretched(motion.box, 0.0, -1e-6, 0.0)) + floors

    motion.on_ground = dy < 0 and made_y != dy
    support, motion.wedged = _footing(motion, solids, box)
    motion.support = support if rules.edge_grip else None
    _meet_walls(motion, wanted, made, heading)
    if not motion.in_water and (wet := wet_cells(terrain, motion.box)):
        motion.in_water = immerse(terrain, motion, wet, WATER) > 0
    if motion.on_ground or motion.in_water:
        motion.fall_distance = 0.0
    elif made_y < 0:
        motion.fall_distance -= made_y
    if motion.on_ground:
        contact.land(terrain, motion)
    elif made_y != dy:
        motion.vy = 0.0
    contact.touch_blocks(terrain, motion)
    factor = contact.speed_factor(terrain, motion)
    motion.vx *= factor
    motion.vz *= factor


def _flush(coordinate: float) -> float:
    """Undo the rounding in position + gap, so that the box ends exactly on the face that it hit."""
    return round(coordinate * _GRID) / _GRID


def _wanted_move(terrain: Terrain, motion: Motion) -> Vec:
    dx, dy, dz = motion.vx, motion.vy, motion.vz
    if snare := motion.snare:
        dx, dy, dz = dx * snare[0], dy * snare[1], dz * snare[2]
        motion.vx = motion.vy = motion.vz = 0.0
        motion.snare = None
    if motion.sneaking and dy <= 0 and _near_ground(terrain, motion):
        dx, dz = _back_off_from_edge(terrain, motion.box, dx, dz)
    return dx, dy, dz


def _near_ground(terrain: Terrain, motion: Motion) -> bool:
    left = STEP_HEIGHT - motion.fall_distance
    return motion.on_ground or (left > 0 and _holds_a_sneaker(terrain, motion.box, left))


def _holds_a_sneaker(terrain: Terrain, box: Box, depth: float) -> bool:
    lowered = shifted(box, 0.0, -depth, 0.0)
    return collides(terrain, lowered) or bool(scaffold_floors(terrain, lowered, box[1], True))


def _back_off_from_edge(terrain: Terrain, box: Box, dx: float, dz: float) -> tuple[float, float]:
    def drops(dx: float, dz: float) -> bool:
        return not _holds_a_sneaker(terrain, shifted(box, dx, 0.0, dz), STEP_HEIGHT)

    def shorten(distance: float) -> float:
        return copysign(max(0.0, abs(distance) - _EDGE_STEP), distance)

    while dx and drops(dx, 0.0):
        dx = shorten(dx)
    while dz and drops(0.0, dz):
        dz = shorten(dz)
    while dx and dz and drops(dx, dz):
        dx, dz = shorten(dx), shorten(dz)
    return dx, dz


def _footing(
    motion: Motion, solids: Sequence[Box], before: Box
) -> tuple[tuple[int, int] | None, bool]:
    """The column that bears the player, and whether the player is inside any of the solids."""
    x0, y0, z0, x1, y1, z1 = motion.box
    bearers = []
    wedged = False
    for solid in solids:
        if solid[3] > x0 and solid[0] < x1 and solid[5] > z0 and solid[2] < z1:
            if solid[4] <= y0 + EPSILON:
                bearers.append(solid)
            elif solid[1] < y1 - EPSILON:
                wedged = True
    if not motion.on_ground:
        return None, wedged
    # One who has just walked off an edge is still on the ground, borne by the block left behind.
    bearers = bearers or [solid for solid in solids if solid[4] <= before[1] + EPSILON]
    support, least = None, float("inf")
    for solid in bearers:
        x, z = floor(solid[0]), floor(solid[2])
        distance = hypot(x + 0.5 - motion.x, z + 0.5 - motion.z)
        if distance <= least:
            support, least = (x, z), distance
    return support, wedged


def _meet_walls(motion: Motion, wanted: Vec, made: Vec, heading: tuple[float, float]) -> None:
    blocked_x, blocked_z = abs(wanted[0] - made[0]) >= 1e-5, abs(wanted[2] - made[2]) >= 1e-5
    motion.hit_wall = blocked_x or blocked_z
    motion.grazed_wall = False
    if motion.hit_wall:
        progress, push = hypot(made[0], made[2]), hypot(*heading)
        along = heading[0] * made[0] + heading[1] * made[2]
        motion.grazed_wall = progress**2 >= 1e-5 and along > _GRAZE_COSINE * progress * push
        if blocked_x:
            motion.vx = 0.0
        if blocked_z:
            motion.vz = 0.0
