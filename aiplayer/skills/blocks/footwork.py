"""Walking while digging: the eyes stay on the block, and the keys go sideways as need be."""

import math
from collections.abc import Callable
from itertools import takewhile

from aiplayer.skills.actor import Actor
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.steering import Pilot, yaw_along
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.sites.closing_in import LEVEL, is_firm, way_in
from aiplayer_pathfinding.sites.throws import resting_place
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, foot_of
from aiplayer_world.physics import EYE_HEIGHT, WIDTH, Controls
from aiplayer_world.sight import aim

_THERE = 0.13  # blocks; a tick of a key adds 0.22 to the glide
_PUSH = 0.22
_PASSED = 0.45  # blocks from the middle of a cell on the way
# Forward and left, for each eighth of a turn to the right.
_KEYS = ((1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1))


class Footwork:
    """Keeps to level ground, for a body in the air digs at a fifth of the pace."""

    def __init__(self, actor: Actor, target: Pos, drops: Callable[[], list[Entity]]) -> None:
        self._actor, self._target, self._drops = actor, target, drops
        self._planned_for: set[int] | None = None
        self._legs: list[Leg] = []
        self._stand = actor.feet

    def step_due(self) -> Leg | None:
        """A step up or down that the way in begins with. It is for the pause between two digs."""
        self._plan()
        if not self._legs or self._legs[0].move in LEVEL:
            return None
        self._planned_for = None
        return self._legs[0]

    def press(self) -> None:
        """Hold this tick's keys. The look must be set already."""
        actor, motion = self._actor, self._actor.world.motion
        if not motion.on_ground or motion.in_water:
            actor.rest()
            return
        self._plan()
        pilot = Pilot(actor.grid, motion)
        level = list(takewhile(lambda leg: leg.move in LEVEL, self._legs))
        if level and math.hypot(*pilot.miss(*foot_of(self._stand))) < _PASSED:
            self._stand = self._legs.pop(0).end
        sidle(actor, foot_of(self._stand), self._target)

    def _plan(self) -> None:
        actor, drops = self._actor, self._drops()
        if self._planned_for == (ids := {drop.id for drop in drops}):
            return
        self._planned_for, feet = ids, actor.feet
        spots = [resting_place(actor.grid, drop.position, drop.velocity) for drop in drops]
        firm = is_firm(actor.grid, feet)
        self._legs = way_in(actor.grid, feet, self._target, [*filter(None, spots)]) if firm else []
        self._stand = feet
        if self._legs and self._legs[0].move in LEVEL and _is_lined_up(actor, self._legs[0]):
            self._stand = self._legs.pop(0).end


def sidle(actor: Actor, point: Vec, target: Pos) -> None:
    """Hold the keys that lead to the point with the look as it is, if the target stays in sight."""
    motion, (x, y, z) = actor.world.motion, point
    actor.rest()
    dx, dz = Pilot(actor.grid, motion).miss(x, y, z)
    if math.hypot(dx, dz) < _THERE:
        return
    eighths = round((yaw_along(dx, dz) - motion.yaw) / 45)
    heading = math.radians(motion.yaw + 45 * eighths)
    rest = x - dx - _PUSH * math.sin(heading), z - dz + _PUSH * math.cos(heading)
    if _sees_on_the_way(actor, rest, target):
        actor.body.controls = Controls(*_KEYS[eighths % 8])


def can_strike(actor: Actor, target: Pos) -> bool:
    """Whether a dig can begin as the body is, though it may not be at rest or mid-cell."""
    motion, feet = actor.world.motion, actor.feet
    if not motion.on_ground or motion.in_water or not is_firm(actor.grid, feet):
        return False
    x, y, z = foot_of(feet)
    dx, dz = Pilot(actor.grid, motion).miss(x, y, z)
    if max(abs(dx), abs(dz)) > 0.5 and not is_firm(
        actor.grid, (math.floor(x - dx), feet[1], math.floor(z - dz))
    ):
        return False
    over = max(abs(x - dx - target[0] - 0.5), abs(z - dz - target[2] - 0.5)) < 0.5 + WIDTH / 2
    underfoot = target[1] == y - 1 and (over or (target[0], target[2]) == (feet[0], feet[2]))
    if underfoot or actor.blacklist.against(Act.DIG, target, feet):
        return False
    return _sees_on_the_way(actor, (x - dx, z - dz), target)


def _is_lined_up(actor: Actor, leg: Leg) -> bool:
    """Whether the body can make straight for the end of the leg without catching on a corner."""
    (x, _, z), (dx, dz), motion = foot_of(leg.start), leg.heading, actor.world.motion
    return abs((motion.x - x) * dz - (motion.z - z) * dx) < 0.2 * math.hypot(dx, dz)


def _sees_on_the_way(actor: Actor, rest: tuple[float, float], target: Pos) -> bool:
    """From here, from where the body would come to rest, and from half way."""
    motion = actor.world.motion
    dx, dz = rest[0] - motion.x, rest[1] - motion.z
    shares = (1.0, 0.5, 0.0) if math.hypot(dx, dz) > _THERE else (1.0, 0.0)
    eyes: list[Vec] = [
        (motion.x + dx * share, motion.y + EYE_HEIGHT, motion.z + dz * share) for share in shares
    ]
    return all(aim(actor.terrain, eye, target) for eye in eyes)
