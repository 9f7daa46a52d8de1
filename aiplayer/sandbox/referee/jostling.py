"""The push that a client may feel from the mobs and players that it was told are touching it.

It glides each of them to its last reported place, and nobody knows how late a report arrived. So
each may push as it would from any point on its recent way, or not at all, and no other push is
allowed.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from aiplayer_world.geometry import Vec
from aiplayer_world.motion import HEIGHT, WIDTH, Motion
from aiplayer_world.pushing import GLIDE_TICKS, Size, push_from, touch

RECENT_TICKS = 30  # how late a client may be

Advance = Callable[[float, float], Motion]  # one tick, after a push along x and z

_FURTHEST = 12  # blocks that a body can have come in that time
_MARGIN = 0.05  # blocks: between the points of a way that are tried
_SLACK = 0.004  # blocks a tick: a client drops a smaller speed
_GUESSES, _OVERSHOOT = 5, 3e-5
_AXES, _ALL_ROUND = range(0, 16, 4), range(16)
_COMPASS = [(math.cos(turn * math.tau / 16), math.sin(turn * math.tau / 16)) for turn in range(16)]


@dataclass(slots=True)
class _Body:
    size: Size
    position: Vec
    left: deque[tuple[int, Vec]] = field(default_factory=lambda: deque(maxlen=RECENT_TICKS))

    def way(self, now: int) -> Iterator[Vec]:
        corners = [spot for tick, spot in self.left if now - tick <= RECENT_TICKS]
        corners.append(self.position)
        # A glide that the next report overtakes cuts the corner.
        for start, end in (*pairwise(corners), *zip(corners, corners[2:], strict=False)):
            steps = GLIDE_TICKS * min(1 + int(3 * math.dist(start, end)), 8)
            for step in range(steps):
                x, y, z = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
                yield x, y, z
        yield self.position


class Bodies:
    """Those that push, as one client has been told of them."""

    def __init__(self) -> None:
        self._shown: dict[int, _Body] = {}
        self._gone: deque[tuple[int, _Body]] = deque()

    def show(self, entity_id: int, size: Size, position: Vec) -> None:
        self._shown[entity_id] = _Body(size, position)

    def move(self, entity_id: int, position: Vec, now: int) -> None:
        if body := self._shown.get(entity_id):
            body.left.append((now, body.position))
            body.position = position

    def hide(self, entity_id: int, now: int) -> None:
        while self._gone and now - self._gone[0][0] > RECENT_TICKS:
            self._gone.popleft()
        if body := self._shown.pop(entity_id, None):
            self._gone.append((now, body))

    def pushes(self, feet: Vec, now: int) -> Iterator[list[tuple[float, float]]]:
        """For each body that may be touching a player there, the pushes that it may give."""
        lately = (body for tick, body in self._gone if now - tick <= RECENT_TICKS)
        player = WIDTH + 2 * _MARGIN, HEIGHT + _MARGIN
        for body in (*self._shown.values(), *lately):
            before = body.left[-1][1] if body.left else body.position
            if min(math.dist(body.position, feet), math.dist(before, feet)) < _FURTHEST:
                size = body.size[0], body.size[1] + _MARGIN
                touching = (spot for spot in body.way(now) if touch(spot, size, feet, player))
                if found := [push_from(spot, feet) for spot in touching]:
                    yield found


class Jostle:
    """All the pushes that one tick may have had. It is worked out only if a move needs it."""

    def __init__(self, bodies: Bodies, feet: Vec, now: int) -> None:
        self._bodies, self._feet, self._now = bodies, feet, now
        self.thorough = False  # It costs more, so it is for a move that nothing else explains.

    @cached_property
    def _limits(self) -> list[float]:
        """How hard it can be towards each point of the compass. Empty if nothing touches."""
        bodies = list(self._bodies.pushes(self._feet, self._now))
        return [
            _SLACK + sum(max(0.0, *(x * east + z * south for x, z in each)) for each in bodies)
            for east, south in (_COMPASS if bodies else ())
        ]

    def explain(
        self, start: Motion, unpushed: Motion, end: Vec, advance: Advance
    ) -> Iterator[Motion]:
        """The tick with each push that may have brought it to `end`."""
        if not self._limits:
            return
        yield from self._refine(start, unpushed, end, advance, 0.0, 0.0)
        # A push that takes a body onto a step or past a corner is not found from none.
        for point in range(0, len(_COMPASS), 2) if self.thorough else ():
            east, south = (part * (self._limits[point] - _SLACK) for part in _COMPASS[point])
            yield from self._refine(start, advance(east, south), end, advance, east, south)

    def _refine(
        self, start: Motion, motion: Motion, end: Vec, advance: Advance, east: float, south: float
    ) -> Iterator[Motion]:
        """A push moves a body by as much as it is, unless a wall or a ledge takes some of it."""
        slowed = start.snare[0] if start.snare else 1
        for _ in range(_GUESSES):
            dx, dz = end[0] - motion.x, end[2] - motion.z
            if math.hypot(dx, dz) < 2 * _OVERSHOOT:
                break
            east, south = east + _beyond(dx) / slowed, south + _beyond(dz) / slowed
            if not self._allows(east, south, _AXES):
                return
            motion = advance(east, south)
        # Along an axis on which the body was held, the push is not to be seen.
        held = not motion.vx or not motion.vz or end[0] == start.x or end[2] == start.z
        if self._allows(east, south, _AXES if held else _ALL_ROUND):
            yield motion

    def _allows(self, east: float, south: float, points: range) -> bool:
        return all(
            east * _COMPASS[i][0] + south * _COMPASS[i][1] <= self._limits[i] for i in points
        )


def _beyond(miss: float) -> float:
    """A little more, so that a push which ends at a wall also stops the body there."""
    return miss + math.copysign(_OVERSHOOT, miss) if abs(miss) > _OVERSHOOT else 0.0
