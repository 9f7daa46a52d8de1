"""The open stretch at the head of a route, pulled straight: a line to steer by."""

import math
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.open_ground import OpenGround
from aiplayer_pathfinding.astar.steering import yaw_along
from aiplayer_world.geometry import Pos
from aiplayer_world.physics import Motion

_SHORTCUTS = (18, 12, 8, 5, 3, 2)  # legs that one straight line is tried in place of
_BERTH = 0.35  # blocks to each side of a line: half a body, and a little for its swerves
_SAMPLE = 0.4  # blocks
_RUN_IN = 2  # legs at the end, which are kept as they are so that the body ends up on its route
_STEP = 1.1  # blocks over or under its line that a body may stand
_WATER_SEEN = 8  # legs


class Straight(NamedTuple):
    x: float
    z: float
    east: float  # with `south`, a unit vector
    south: float
    length: float
    begins: float  # blocks along the course
    first: int  # the number of the cell at either end
    last: int
    low: int  # the levels of the feet along it
    high: int


class CoursePoint(NamedTuple):
    straight: int  # its number
    along: float  # blocks along the course
    off: float  # blocks beside it


class Course:
    """It is laid out only as far as it is asked about, for a trip may be called off at any time."""

    def __init__(self, ground: OpenGround, legs: Sequence[Leg]) -> None:
        self.ground = ground
        self.cells: list[Pos] = [legs[0].start]  # as far as the route is known to be open
        self.length = math.inf  # until the end has been laid out
        self.revision = 0
        self._legs = list(legs)
        self._closed = False
        self._straights: list[Straight] = []

    def extend(self, legs: Sequence[Leg]) -> None:
        """The route goes on by these."""
        self._legs += legs
        self._closed, self.length, self.revision = False, math.inf, self.revision + 1

    def lasts(self, legs: int) -> bool:
        """Whether the route is open for so many legs."""
        while len(self.cells) <= legs and not self._closed:
            made = len(self.cells) - 1
            if made < len(self._legs) and self.ground.admits(self._legs[made]):
                self.cells.append(self._legs[made].end)
            else:
                self._closed = True
        return len(self.cells) > legs

    def locate(self, motion: Motion, before: CoursePoint) -> CoursePoint:
        """On the nearest straight, from that of `before` on."""
        self._straight(number := before.straight)
        along, off = _project(self._straights[number], motion.x, motion.z)
        while after := self._straight(number + 1):
            further, nearer = _project(after, motion.x, motion.z)
            if nearer > off + 1e-9:
                break
            number, along, off = number + 1, further, nearer
        return CoursePoint(number, along, off)

    def point(self, progress: CoursePoint, ahead: float) -> tuple[float, float]:
        """So many blocks further along the course, or else its end."""
        number, along = progress.straight, progress.along + ahead
        on = self._straights[number]
        while along > on.begins + on.length and (after := self._straight(number := number + 1)):
            on = after
        way = min(along - on.begins, on.length)
        return on.x + on.east * way, on.z + on.south * way

    def bearing(self, motion: Motion, progress: CoursePoint, ahead: float, drift: float) -> float:
        """The yaw that leads to a point further on. `drift` weighs the speed across that way."""
        x, z = self.point(progress, ahead)
        east, south = x - motion.x, z - motion.z
        far = math.hypot(east, south) or 1.0
        east, south = east / far, south / far
        across = (motion.vx * south - motion.vz * east) * drift
        return yaw_along(east - across * south, south + across * east)

    def speed(self, motion: Motion, progress: CoursePoint) -> float:
        on = self._straights[progress.straight]
        return motion.vx * on.east + motion.vz * on.south

    def legs_behind(self, progress: CoursePoint) -> int:
        on = self._straights[progress.straight]
        return on.first + int((on.last - on.first) * (progress.along - on.begins) / on.length)

    def water_ahead(self, progress: CoursePoint) -> int:
        """The legs up to the bank, or as far as it matters."""
        first = self.legs_behind(progress) + 1
        self.lasts(first + _WATER_SEEN)
        return len(list(takewhile(self.ground.is_wet, self.cells[first : first + _WATER_SEEN])))

    def is_level_with(self, progress: CoursePoint, y: float) -> bool:
        """Or else the body is on a ledge over the course, or in a hollow under it."""
        near = self._straights[max(progress.straight - 1, 0) : progress.straight + 2]
        return min(on.low for on in near) - _STEP < y < max(on.high for on in near) + _STEP

    def _straight(self, number: int) -> Straight | None:
        while len(self._straights) <= number and self.length == math.inf:
            self._lay_out()
        return self._straights[number] if number < len(self._straights) else None

    def _lay_out(self) -> None:
        before = self._straights[-1] if self._straights else None
        first, begins = (before.last, before.begins + before.length) if before else (0, 0.0)
        self.lasts(first + _SHORTCUTS[0] + _RUN_IN)
        room = len(self.cells) - 1 - first
        if not room:
            self.length = begins
            return
        spans = dict.fromkeys(min(span, room - _RUN_IN) for span in _SHORTCUTS)
        clear = (n for n in spans if n > 1 and self._is_clear(self.cells[first : first + n + 1]))
        last = first + next(clear, 1)
        (x0, _, z0), (x1, _, z1) = self.cells[first], self.cells[last]
        length = math.hypot(x1 - x0, z1 - z0)
        levels = [cell[1] for cell in self.cells[first : last + 1]]
        line = x0 + 0.5, z0 + 0.5, (x1 - x0) / length, (z1 - z0) / length, length
        self._straights.append(Straight(*line, begins, first, last, min(levels), max(levels)))

    def _is_clear(self, cells: list[Pos]) -> bool:
        """Whether a body can go straight from the first to the last, and climb no more for it.

        The line is all on land, or all in water.
        """
        ground, floor = self.ground, math.floor
        wet = ground.is_wet(cells[0])
        if any(ground.is_wet(cell) != wet for cell in cells):
            return False
        (x0, y, z0), (x1, end, z1) = cells[0], cells[-1]
        levels = [cell[1] for cell in cells]
        low, high = min(levels), max(levels)
        climbs = sum(b > a for a, b in pairwise(levels))
        samples = math.ceil(math.hypot(x1 - x0, z1 - z0) / _SAMPLE)
        touched: set[tuple[int, int]] = set()
        for sample in range(1, samples + 1):
            x, z = x0 + 0.5 + (x1 - x0) * sample / samples, z0 + 0.5 + (z1 - z0) * sample / samples
            xs, zs = (floor(x - _BERTH), floor(x + _BERTH)), (floor(z - _BERTH), floor(z + _BERTH))
            before, touched = touched, {(a, c) for a in xs for c in zs}
            if touched == before:
                continue
            under = [
                (at, a, c) for a, c in touched if (at := ground.level_near((a, y, c))) is not None
            ]
            if len(under) < len(touched):
                return False
            top, a, c = max(under)
            if not low <= top <= high or ground.is_wet((a, top, c)) != wet:
                return False
            climbs, y = climbs - (top > y), top
        return samples > 0 and climbs >= 0 and y == end


def _project(on: Straight, x: float, z: float) -> tuple[float, float]:
    east, south = x - on.x, z - on.z
    way = max(0.0, min(on.length, east * on.east + south * on.south))
    return on.begins + way, math.hypot(east - on.east * way, south - on.south * way)
