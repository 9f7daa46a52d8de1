"""One tick of a survival player's movement, in the order of the vanilla client."""

from collections.abc import Mapping
from math import cos, hypot, radians, sin

from aiplayer_world import contact
from aiplayer_world.collision import collides, shifted
from aiplayer_world.fluids import WADING_DEPTH, eyes_in_water, fluid_at, immerse, wet_cells
from aiplayer_world.gamedata import LAVA, WATER, GameData
from aiplayer_world.motion import (
    CROUCHING,
    EYE_HEIGHT,
    HEIGHT,
    PRONE,
    STANDING,
    WIDTH,
    Controls,
    Motion,
    Pose,
)
from aiplayer_world.movement import move
from aiplayer_world.terrain import Terrain

__all__ = [
    "EYE_HEIGHT",
    "HEIGHT",
    "SPRINT_TICKS_PER_BLOCK",
    "WALK_TICKS_PER_BLOCK",
    "WIDTH",
    "Controls",
    "Motion",
    "eyes_in_water",
    "step",
    "walking_push",
]

GRAVITY = 0.08
JUMP_SPEED = 0.42
_KEY_FORCE = 0.98
_WALK_ACCELERATION = 0.1
_SPRINT_FACTOR = 1.3
_SNEAK_FACTOR = 0.3
_EATING_FACTOR = 0.2
_AIR_ACCELERATION = 0.02  # in fluids too
_AIR_DRAG = 0.91
_FALL_DRAG = 0.98
_USUAL_FRICTION = 0.6
_LEAST_SPEED = 0.003
_JUMP_REPEAT_TICKS = 10
_SWIM_STROKE = 0.04
_CLIMB_SPEED = 0.2
_LADDER_SPEED_LIMIT = 0.15

WALK_TICKS_PER_BLOCK = (1 - _USUAL_FRICTION * _AIR_DRAG) / (_WALK_ACCELERATION * _KEY_FORCE)
SPRINT_TICKS_PER_BLOCK = WALK_TICKS_PER_BLOCK / _SPRINT_FACTOR

Effects = Mapping[str, int]  # name -> level, 1 being I
Heading = tuple[float, float]  # where the keys point, along x and z; at most 1 long


def step(
    data: GameData,
    terrain: Terrain,
    motion: Motion,
    controls: Controls,
    effects: Mapping[str, int] = {},
) -> None:
    """Advance `motion` by a tick. A player whose own column is missing holds still.

    Hunger is the caller's to mind: ask for a sprint only while `Vitals.can_sprint`.
    """
    if not terrain.loaded(int(motion.x // 1), int(motion.z // 1)):
        return
    depth = _enter_fluids(terrain, motion)
    submerged = motion.in_water and eyes_in_water(terrain, motion)
    _update_swimming(terrain, motion, submerged)
    # The pose follows the sneak key at the end of a tick, so the slowness comes a tick late.
    slow = motion.pose is CROUCHING or (motion.pose is PRONE and not motion.in_water)
    motion.sneaking = controls.sneak
    motion.sprinting = _may_sprint(motion, controls, effects, slow, submerged)
    if motion.wedged:
        contact.squeeze_out(terrain, motion)
    if motion.in_water and controls.sneak:
        motion.vy -= _SWIM_STROKE
    _drop_small_speeds(data, motion)
    _jump(terrain, motion, controls, effects, depth)

    heading = _heading(motion, controls, slow)
    if motion.swimming:
        _swim_along_look(terrain, motion, controls)
    if motion.in_water or motion.in_lava:
        _travel_in_fluid(data, terrain, motion, heading, effects, depth)
    else:
        _travel_in_air(data, terrain, motion, heading, effects, controls.jump)
    _update_pose(terrain, motion)


def _enter_fluids(terrain: Terrain, motion: Motion) -> float:
    """Apply currents, and return how deep the player stands in fluid."""
    wet = wet_cells(terrain, motion.box)
    water = immerse(terrain, motion, wet, WATER) if wet else 0.0
    lava = immerse(terrain, motion, wet, LAVA) if wet else 0.0
    motion.in_water, motion.in_lava = water > 0, lava > 0
    return lava or water


def _update_swimming(terrain: Terrain, motion: Motion, submerged: bool) -> None:
    if not (motion.sprinting and motion.in_water):
        motion.swimming = False
    elif not motion.swimming:
        motion.swimming = submerged and fluid_at(terrain, motion.position) == WATER


def _may_sprint(
    motion: Motion, controls: Controls, effects: Effects, slow: bool, submerged: bool
) -> bool:
    if not controls.sprint or controls.forward <= 0 or motion.eating:
        return False
    if motion.swimming:
        return True
    if (motion.hit_wall and not motion.grazed_wall) or (motion.in_water and not submerged):
        return False
    # Some versions let a sprint go on into a crouch; ending it there is allowed in all.
    return (submerged or not slow) and "blindness" not in effects


def _drop_small_speeds(data: GameData, motion: Motion) -> None:
    if data.rules.joint_horizontal_cutoff:
        if hypot(motion.vx, motion.vz) < _LEAST_SPEED:
            motion.vx = motion.vz = 0.0
    else:
        if abs(motion.vx) < _LEAST_SPEED:
            motion.vx = 0.0
        if abs(motion.vz) < _LEAST_SPEED:
            motion.vz = 0.0
    if abs(motion.vy) < _LEAST_SPEED:
        motion.vy = 0.0


def _jump(
    terrain: Terrain, motion: Motion, controls: Controls, effects: Effects, depth: float
) -> None:
    if not controls.jump:
        motion.jump_cooldown = 0
        return
    motion.jump_cooldown = max(0, motion.jump_cooldown - 1)
    if depth > (WADING_DEPTH if motion.on_ground else 0.0):
        motion.vy += _SWIM_STROKE
    elif motion.on_ground and not motion.jump_cooldown:
        motion.jump_cooldown = _JUMP_REPEAT_TICKS
        motion.vy = JUMP_SPEED * contact.jump_factor(terrain, motion)
        motion.vy += 0.1 * effects.get("jump_boost", 0)
        if motion.sprinting:
            motion.vx -= 0.2 * sin(radians(motion.yaw))
            motion.vz += 0.2 * cos(radians(motion.yaw))


def _heading(motion: Motion, controls: Controls, slow: bool) -> Heading:
    forward, left = controls.forward, controls.strafe
    if not (forward or left):
        return 0.0, 0.0
    force = _KEY_FORCE * (_SNEAK_FACTOR if slow else 1) * (_EATING_FACTOR if motion.eating else 1)
    force = min(force, 1 / hypot(forward, left))
    sine, cosine = sin(radians(motion.yaw)) * force, cos(radians(motion.yaw)) * force
    return left * cosine - forward * sine, forward * cosine + left * sine


def _swim_along_look(terrain: Terrain, motion: Motion, controls: Controls) -> None:
    rise = -sin(radians(motion.pitch))
    if rise <= 0 or controls.jump or fluid_at(terrain, (motion.x, motion.y + 0.9, motion.z)):
        motion.vy += (rise - motion.vy) * (0.085 if rise < -0.2 else 0.06)


def _gravity(motion: Motion, effects: Effects) -> float:
    return 0.01 if motion.vy <= 0 and "slow_falling" in effects else GRAVITY


def _travel_in_air(
    data: GameData,
    terrain: Terrain,
    motion: Motion,
    heading: Heading,
    effects: Effects,
    jumping: bool,
) -> None:
    gravity = _gravity(motion, effects)
    acceleration, drag = _grip(terrain, motion, effects)
    motion.vx += heading[0] * acceleration
    motion.vz += heading[1] * acceleration
    if contact.on_climbable(data, terrain, motion):
        _hold_on(terrain, motion)
    move(data.rules, terrain, motion, heading)
    if (motion.hit_wall or jumping) and contact.on_climbable(data, terrain, motion):
        motion.vy = _CLIMB_SPEED
    if levitation := effects.get("levitation"):
        motion.vy += (0.05 * levitation - motion.vy) * 0.2
    else:
        motion.vy -= gravity
    motion.vx *= drag
    motion.vy *= _FALL_DRAG
    motion.vz *= drag


def _grip(terrain: Terrain, motion: Motion, effects: Effects) -> tuple[float, float]:
    """The acceleration that the keys give, and the share of speed that outlasts the tick."""
    pace = _SPRINT_FACTOR if motion.sprinting else 1.0
    if not motion.on_ground:
        return _AIR_ACCELERATION * pace, _AIR_DRAG
    if effects:
        pace *= pace_under(effects)
    friction = contact.block_underfoot(terrain, motion).friction
    return _ground_acceleration(friction, pace), friction * _AIR_DRAG


def pace_under(effects: Effects) -> float:
    """The speed on foot, as a share of the usual."""
    return (1 + 0.2 * effects.get("speed", 0)) * max(0, 1 - 0.15 * effects.get("slowness", 0))


def walking_push(friction: float, pose: Pose) -> float:
    """How far one tick of a key carries a walker, glide included."""
    force = _KEY_FORCE * (1 if pose is STANDING else _SNEAK_FACTOR)
    return force * _ground_acceleration(friction) / (1 - friction * _AIR_DRAG)


def _ground_acceleration(friction: float, pace: float = 1.0) -> float:
    return _WALK_ACCELERATION * pace * (_USUAL_FRICTION / friction) ** 3


def _hold_on(terrain: Terrain, motion: Motion) -> None:
    limit = _LADDER_SPEED_LIMIT
    motion.vx = max(-limit, min(limit, motion.vx))
    motion.vz = max(-limit, min(limit, motion.vz))
    clinging = motion.sneaking and contact.block_at_feet(terrain, motion).name != "scaffolding"
    motion.vy = max(0.0 if clinging else -limit, motion.vy)
    motion.fall_distance = 0.0


def _travel_in_fluid(
    data: GameData,
    terrain: Terrain,
    motion: Motion,
    heading: Heading,
    effects: Effects,
    depth: float,
) -> None:
    in_water, start_y, gravity = motion.in_water, motion.y, _gravity(motion, effects)
    motion.vx += heading[0] * _AIR_ACCELERATION
    motion.vz += heading[1] * _AIR_ACCELERATION
    move(data.rules, terrain, motion, heading)
    sinking = 0.0 if motion.sprinting else gravity / 16
    if in_water:
        if motion.hit_wall and contact.on_climbable(data, terrain, motion):
            motion.vy = _CLIMB_SPEED
        drag = 0.96 if "dolphins_grace" in effects else 0.9 if motion.sprinting else 0.8
        motion.vy = motion.vy * 0.8 - sinking
    else:
        drag = 0.5
        motion.vy = motion.vy * 0.5 if depth > WADING_DEPTH else motion.vy * 0.8 - sinking
        motion.vy -= gravity / 4
    motion.vx *= drag
    motion.vz *= drag
    if motion.hit_wall:
        ashore = shifted(motion.box, motion.vx, motion.vy + 0.6 - motion.y + start_y, motion.vz)
        if not collides(terrain, ashore) and not wet_cells(terrain, ashore, margin=0.0):
            motion.vy = 0.3


def _update_pose(terrain: Terrain, motion: Motion) -> None:
    """Take the pose that is asked for, or else the tallest lower one that fits."""
    wanted = PRONE if motion.swimming else CROUCHING if motion.sneaking else STANDING
    if wanted is motion.pose and not motion.wedged:
        return
    for pose in (wanted, CROUCHING, PRONE):
        if not collides(terrain, motion.box_in(pose)):
            motion.pose = pose
            return
