"""When to jump along a course, found by playing the real physics ahead.

A bound is a jump, a short run or a few strokes. It counts only if all that lies under it is open
ground, since a reflex or a stop may take the body at any tick.
"""

import math
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from aiplayer_pathfinding.astar.course import Course, CoursePoint
from aiplayer_pathfinding.astar.gaits import IN_WATER, ON_LAND, Gait, stroke
from aiplayer_pathfinding.astar.open_ground import Surface
from aiplayer_pathfinding.astar.steering import Steer, glide_on
from aiplayer_pathfinding.costs import SAFE_FALL
from aiplayer_world import contact, physics
from aiplayer_world.exhaustion import exertion
from aiplayer_world.geometry import Vec
from aiplayer_world.motion import HALF_WIDTH
from aiplayer_world.physics import Motion

PITCH = 0.0  # a swimmer goes where it looks

_HORIZON = 30  # ticks: a jump is judged by where the next one lands
_MOST_STEPS = 220  # of physics for one choice, which take about 10 ms
_LONGEST_BOUND = 24  # ticks
_RUN_TICKS, _STROKE_TICKS = 2, 6
_TICKS_PER_BLOCK, _TICKS_PER_CLIMB = 3.3, 2.0  # what the way made is worth
_TICKS_PER_WET_BLOCK = 10.0
_GLIDE = 4.0  # ticks of its present speed, that a body is credited with
_STRAYED = 1.3  # blocks from the line
_GROUND_DRIFT, _AIR_DRIFT = 1.0, 6.0
_JUMP_HEIGHT = 1.26
_LAST_STEPS = 1.2  # blocks from the end, where the legs take over
_JUMP_ROOM = 1.5  # blocks from the end, within which only a step is jumped
_INSIDE = 1e-6  # blocks: a body that touches a face is not in the cell beyond


class Tick(NamedTuple):
    steer: Steer
    position: Vec  # where it takes the body


@dataclass(slots=True)
class Bound:
    ticks: list[Tick]
    motion: Motion  # at the end, as is the rest
    progress: CoursePoint
    time: int = 0
    loss: float = 0.0  # ticks taken, less the worth of the way made
    score: float = 0.0  # less the worth of its speed too
    arrived: bool = False
    onward: dict[Gait, "Bound | None"] = field(default_factory=dict)


class Sprint:
    """Chooses one bound at a time. What it has tried is kept while the body goes as foreseen."""

    def __init__(self, course: Course, motion: Motion) -> None:
        self._course, self._ground, self._grid = course, course.ground, course.ground.grid
        self._body = motion
        self._steps = 0
        self._hunger = 0.0
        self._given: object = None
        self._last = Bound([], motion.copy(), CoursePoint(0, 0.0, 0.0))

    def choose(self, hunger: float) -> Bound | None:
        """The next bound, or None if none is safe. A point of exhaustion costs `hunger` ticks."""
        root, order = self._root(hunger), count()
        # Each entry is a bound with a gait yet to be tried from it, or none, and the first bound.
        heap: list[tuple[float, int, Bound, Gait | None, Bound]] = [(0.0, 0, root, None, root)]
        best, furthest, seen = None, root.progress.along, set()
        self._steps = 0
        while heap and self._steps < _MOST_STEPS:
            _, _, bound, gait, first = heappop(heap)
            if gait is None:
                if bound is not root and (bound.arrived or bound.time - root.time >= _HORIZON):
                    best = first
                    break
                for gait in IN_WATER if bound.motion.in_water else ON_LAND:
                    heappush(heap, (bound.score + gait.hope, next(order), bound, gait, first))
                continue
            if gait not in bound.onward:
                bound.onward[gait] = self._play(bound, gait)
            if (after := bound.onward[gait]) is None or (state := _likeness(after)) in seen:
                continue
            seen.add(state)
            first = after if bound is root else first
            heappush(heap, (after.score, next(order), after, None, first))
            if after.progress.along > furthest:
                best, furthest = first, after.progress.along
        self._last = best or root
        return best

    def _root(self, hunger: float) -> Bound:
        body, last, grid = self._body, self._last, self._grid
        given = grid.terrain.revision, dict(grid.effects), hunger, self._course.revision
        if given != self._given:
            self._ground.forget()
        elif _is_as_foreseen(body, last.motion):
            return last
        self._given, self._hunger = given, hunger
        return Bound([], body.copy(), self._course.locate(body, last.progress))

    def _play(self, start: Bound, gait: Gait) -> Bound | None:
        course, grid, motion = self._course, self._grid, start.motion.copy()
        progress, keys = start.progress, gait.first
        if keys.jump and keys.sprint and progress.along > course.length - _JUMP_ROOM:
            return None
        peak, motion.pitch = motion.y + _JUMP_HEIGHT * keys.jump, PITCH
        ticks: list[Tick] = []
        exhaustion, surface = 0.0, self._surface_under(motion, motion.y, steady=True)
        while not _has_ended(motion, len(ticks)):
            if surface is None or progress.off > _STRAYED or len(ticks) >= _LONGEST_BOUND:
                return None
            if motion.in_water and surface.wet:
                keys = stroke(self._ground, motion, surface.height, course.water_ahead(progress))
            drift = _GROUND_DRIFT if motion.on_ground else _AIR_DRIFT
            motion.yaw = course.bearing(motion, progress, gait.aim, drift)
            before = motion.copy() if self._hunger else None
            physics.step(grid.data, grid.terrain, motion, keys, grid.effects)
            self._steps += 1
            exhaustion += exertion(before, motion, motion.sprinting) if before else 0.0
            ticks.append(Tick(Steer(motion.yaw, keys), motion.position))
            keys, peak = gait.then, motion.y if motion.in_water else max(peak, motion.y)
            progress = course.locate(motion, progress)
            surface = self._surface_under(motion, peak, steady=motion.on_ground)
        if surface is None or progress.off > _STRAYED:
            return None
        return self._judge(start, Bound(ticks, motion, progress), exhaustion)

    def _judge(self, start: Bound, bound: Bound, exhaustion: float) -> Bound | None:
        """The bound with its score, if it ends well."""
        course, motion, progress = self._course, bound.motion, bound.progress
        way, rise = progress.along - start.progress.along, motion.y - start.motion.y
        if way < 0.02 and rise < 0.4:
            return None
        x, z = self._resting_place(motion)
        if not self._may_glide(motion, x, z):
            return None
        if not (motion.in_water or course.is_level_with(progress, motion.y)):
            return None
        if progress.along > course.length - _LAST_STEPS:
            end_x, end_z = course.point(progress, _LAST_STEPS)
            overshoots = (end_x - motion.x) * (end_x - x) + (end_z - motion.z) * (end_z - z) <= 0
            if overshoots or progress.along >= course.length:
                return None
            bound.arrived = self._grid.footing(motion) in course.cells[-2:]
        if motion.in_water:
            worth = _TICKS_PER_WET_BLOCK * way if start.motion.in_water else _TICKS_PER_BLOCK * way
        else:
            worth = _TICKS_PER_BLOCK * way + _TICKS_PER_CLIMB * max(rise, 0.0)
        bound.time = start.time + len(bound.ticks)
        bound.loss = start.loss + len(bound.ticks) + self._hunger * exhaustion - worth
        bound.score = bound.loss - _TICKS_PER_BLOCK * _GLIDE * course.speed(motion, progress)
        return bound

    def _surface_under(self, motion: Motion, peak: float, steady: bool) -> Surface | None:
        """None unless all that is under a body is open, and no painful fall from `peak`.

        One that is `steady` on its feet may reach over an edge, as it does on any diagonal.
        """
        ground, floor, half = self._ground, math.floor, HALF_WIDTH - _INSIDE
        level, lowest = floor(motion.y + _INSIDE), peak - SAFE_FALL
        middle = ground.surface_at((floor(motion.x), level, floor(motion.z)))
        for x in {floor(motion.x - half), floor(motion.x + half)}:
            for z in {floor(motion.z - half), floor(motion.z + half)}:
                surface = ground.surface_at((x, level, z))
                if surface and surface.height >= lowest:
                    if motion.in_water and surface.wet and middle and not middle.wet:
                        middle = surface
                elif not (steady and ground.may_brush((x, level, z))):
                    return None
        return middle if middle and middle.height >= lowest else None

    def _may_glide(self, motion: Motion, x: float, z: float) -> bool:
        """Whether a glide to there is over open ground, up to any wall that stands in its way."""
        samples, level = math.ceil(2 * math.hypot(x - motion.x, z - motion.z)), motion.y + _INSIDE
        for n in range(1, samples + 1):
            a, c = motion.x + (x - motion.x) * n / samples, motion.z + (z - motion.z) * n / samples
            surface = self._ground.surface_at(
                cell := (math.floor(a), math.floor(level), math.floor(c))
            )
            if surface is None or surface.height < motion.y - SAFE_FALL:
                return self._ground.is_wall(cell)
        return True

    def _resting_place(self, motion: Motion) -> tuple[float, float]:
        floor = contact.block_underfoot(self._grid.terrain, motion)
        glide = glide_on(None if motion.in_water else floor.friction)
        return motion.x + motion.vx * glide, motion.z + motion.vz * glide


def _has_ended(motion: Motion, ticks: int) -> bool:
    if motion.in_water:
        return ticks >= _STROKE_TICKS
    return motion.on_ground and ticks >= _RUN_TICKS


def _is_as_foreseen(body: Motion, foreseen: Motion) -> bool:
    speeds = math.hypot(body.vx - foreseen.vx, body.vz - foreseen.vz)
    return math.dist(body.position, foreseen.position) + speeds < 1e-4


def _likeness(bound: Bound) -> tuple[int, ...]:
    """Of two bounds that end alike, only the first is followed up."""
    motion = bound.motion
    speed = math.hypot(motion.vx, motion.vz)
    return round(motion.x * 5), round(motion.y * 2), round(motion.z * 5), round(speed * 20)
