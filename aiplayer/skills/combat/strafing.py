"""Steering along a short way that may change in any tick, with the eyes free to look elsewhere."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import REACH, Striker, soft_spot
from aiplayer.skills.movement.path_executor import apply_steer
from aiplayer_pathfinding.astar.local_search import (
    Rating,
    ground_under,
    is_level,
    way_to,
    way_to_safety,
)
from aiplayer_pathfinding.astar.steering import Pilot, Steer
from aiplayer_pathfinding.materials import TILLED
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, angles, block_at, foot_of
from aiplayer_world.physics import Controls

_REPLAN_TICKS = 8
_LONGEST_CHASE = 30  # steps
_CLOSE = 2.2  # blocks between the feet, from which any mob can be hit
_BRUSH, _BRUSH_TOLL = 2.5, 6  # blocks from a foe, and the steps that are worth keeping them
_TOUCH = 1.5  # blocks; there is no getting by so close
_KEY_ANGLE = math.sin(math.radians(22.5))  # four keys give eight headings


class Strafe:
    """Each method sets the keys for one tick, and is False if there is no way to go."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._purpose: object = None
        self._way: list[Pos] | None = None
        self._stale_at = 0
        self._slant = 1

    def close_on(self, mob: Entity) -> bool:
        """Come within reach of a mob, and stay there."""
        actor, motion = self._actor, self._actor.world.motion
        gap = actor.distance(mob.position)
        if gap < REACH - 0.4 and soft_spot(actor, mob):
            self.halt()
            return True
        if actor.dimension.hazards.against(block_at(mob.position)):
            self.halt()
            return False
        yaw = angles(motion.position, mob.position)[0]
        if abs(mob.y - motion.y) < 1.5 and is_level(actor.grid, motion.position, yaw, gap - 1):
            self._purpose = None
            apply_steer(actor, Steer(yaw, Controls(forward=1, sprint=gap > REACH)))
            return True
        within = _CLOSE if gap > REACH + 0.5 else 1.2

        def plan(start: Pos) -> list[Pos] | None:
            return way_to(actor.grid, start, mob.position, within, _LONGEST_CHASE)

        self._go((mob, within), plan, hurry=gap > REACH)
        # With no step left to take and the mob still out of sight, a corner is between them.
        return bool(self._way) or (self._way is not None and soft_spot(actor, mob) is not None)

    def run_to(self, place: Pos) -> bool:
        grid, point = self._actor.grid, foot_of(place)
        self._go(place, lambda start: way_to(grid, start, point, 0, _LONGEST_CHASE), hurry=True)
        return self._way is not None

    def flee(self, purpose: str, safety: Rating, foes: Sequence[Entity]) -> bool:
        self._go(purpose, lambda start: flight(self._actor, start, safety, foes), hurry=True)
        return bool(self._way)

    def halt(self) -> None:
        self._purpose = None
        self._actor.rest()

    def weave(self) -> None:
        """Run on the slant: an archer aims where its target is, not where it will be."""
        actor, motion = self._actor, self._actor.world.motion
        if not actor.body.controls.sprint or self._purpose is not None:
            return  # a winding way is as good
        for side in (self._slant, -self._slant):
            if is_level(actor.grid, motion.position, motion.yaw - 45 * side, 1.5):
                self._slant = side
                actor.body.controls = replace(actor.body.controls, strafe=side)
                return

    def aim(self, striker: Striker, mob: Entity) -> None:
        """Turn to the mob if a blow is nearly due, and go on in the same direction."""
        gap = self._actor.distance(mob.position)
        still = not self._actor.body.controls.forward
        if still or (striker.wait <= 2 and gap < REACH + 0.7):
            self.face(mob)

    def face(self, mob: Entity) -> None:
        """This ends a sprint, in which a blow would knock the mob off to be run after again."""
        self.turn(
            *angles(self._actor.world.motion.eye, soft_spot(self._actor, mob) or mob.position)
        )

    def sidestep(self, archer: Entity) -> None:
        """Run across its line of fire, to the side that has ground."""
        actor, motion = self._actor, self._actor.world.motion
        self.halt()
        towards = angles(motion.position, archer.position)[0]
        for side in (self._slant, -self._slant):
            if is_level(actor.grid, motion.position, yaw := towards - 90 * side, 2):
                self._slant = side
                apply_steer(actor, Steer(yaw, Controls(forward=1, sprint=True)))
                return

    def turn(self, yaw: float, pitch: float) -> None:
        """Look elsewhere, and go on in the same direction."""
        body, motion = self._actor.body, self._actor.world.motion
        heading = motion.yaw
        body.look(yaw, pitch)
        if body.controls.forward:
            turn = math.radians(heading - motion.yaw)
            body.controls = Controls(
                _key(math.cos(turn)), _key(-math.sin(turn)), body.controls.jump
            )

    def _feet(self) -> Pos:
        actor, motion = self._actor, self._actor.world.motion
        return actor.feet if motion.on_ground else ground_under(actor.grid, motion.position)

    def _go(self, purpose: object, plan: Callable[[Pos], list[Pos] | None], hurry: bool) -> None:
        actor, feet = self._actor, self._feet()
        if self._way and feet in self._way[:3]:
            del self._way[: self._way.index(feet) + 1]
            self._stale_at = self._stale_at if self._way else 0
        if purpose != self._purpose or actor.world.tick >= self._stale_at:
            self._purpose, self._stale_at = purpose, actor.world.tick + _REPLAN_TICKS
            self._way = plan(feet)
        if self._way:
            self._steer(feet, self._way, hurry)
        else:
            actor.rest()

    def _steer(self, feet: Pos, way: list[Pos], hurry: bool) -> None:
        grid, motion = self._actor.grid, self._actor.world.motion
        x, y, z = foot_of(way[0])
        gap = math.hypot(x - motion.x, z - motion.z)
        rising = y > motion.y + 0.6 and gap < 1.5
        stubbed = motion.hit_wall and motion.y < y - 0.05
        tilled = grid.flags((feet[0], feet[1] - 1, feet[2])) & TILLED
        jump = motion.in_water or ((rising or stubbed) and not tilled)
        aim = _beyond(feet, way)
        apply_steer(self._actor, Pilot(grid, motion).towards(*aim, jump=jump, hurry=hurry))


def flight(actor: Actor, start: Pos, safety: Rating, foes: Sequence[Entity]) -> list[Pos]:
    """A way to safety that does not brush past the foes, nor lead to sculk or the border."""
    least = min(_TOUCH, clearance(start, foes))
    in_bounds = not actor.dimension.hazards.against(start)

    def toll(feet: Pos) -> float:
        gap, barred = clearance(feet, foes), in_bounds and actor.dimension.hazards.against(feet)
        return math.inf if gap < least or barred else _BRUSH_TOLL if gap < _BRUSH else 0

    return way_to_safety(actor.grid, start, safety, toll)


def clearance(feet: Pos, foes: Sequence[Entity]) -> float:
    place = foot_of(feet)
    return min((math.dist(place, foe.position) for foe in foes), default=math.inf)


def _beyond(feet: Pos, way: list[Pos]) -> Vec:
    """The first cell, or the second if it lies straight on: there is no need to slow down then."""
    first, second = way[0], way[1] if len(way) > 1 else way[0]
    straight = all(second[axis] - first[axis] == first[axis] - feet[axis] for axis in (0, 2))
    return foot_of(second if straight and first[1] == second[1] else first)


def _key(share: float) -> int:
    return (share > _KEY_ANGLE) - (share < -_KEY_ANGLE)
