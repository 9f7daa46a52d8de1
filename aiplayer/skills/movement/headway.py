"""Following the segments of one trip, and judging whether it is getting anywhere."""

import math
from collections import Counter
from collections.abc import Callable

from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement.path_executor import clear_behind
from aiplayer.skills.movement.route_follower import RouteFollower
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.routes import (
    shortfall,
    spoilt_floors,
)
from aiplayer_pathfinding.astar.search import Route
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import Goal
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_MOST_SETBACKS = 10  # in one stretch of the way
STRETCH = 24  # blocks
_FRUITLESS_TICKS, _HEADWAY = 3 * MINUTE, 4  # with no more blocks gained, a trip is given up
_SETBACKS = frozenset(
    {
        Reason.STUCK,
        Reason.CHANGED,
        Reason.UNSAFE,
        Reason.OUT_OF_SIGHT,
        Reason.MISSING,
        Reason.REFUSED,
        Reason.PROTECTED,
    }
)


class Headway:
    def __init__(self, actor: Actor, goal: Goal, unless: Callable[[], object]) -> None:
        self.actor, self.goal, self.unless = actor, goal, unless
        self._nearest = math.inf  # that a segment has led to
        self._setbacks: Counter[Pos | None] = Counter()
        self._stretch = math.inf  # how far the goal was at the first of them
        self._closest, self._highest = math.inf, -math.inf  # that the feet have been
        self._deadline = math.inf
        self.note_headway()

    @property
    def has_run_out(self) -> bool:
        return self.actor.world.tick > self._deadline

    def start_anew(self) -> None:
        """Things have changed, so the next segment need not better the earlier ones."""
        self._nearest = math.inf

    def note_detour(self) -> None:
        """It has had to go far from the goal, and headway counts from here."""
        self._closest = math.inf
        self.note_headway()

    async def follow(self, follower: RouteFollower) -> bool:
        """False if the trip was called off, or met a setback."""
        actor = self.actor
        try:
            while follower.left:
                if self.unless():
                    return False
                tool_choice.brief_grid(actor)
                await follower.advance()
                self.note_headway()
                if actor.stage is Stage.RETURNING:
                    await clear_behind(actor, follower.left)
        except Failure as failure:
            self.note_setback(failure)
            return False
        finally:
            actor.route = ()
        return True

    def gains(self, route: Route) -> bool:
        """Whether a segment leads nearer than any before it, which is then remembered."""
        left = shortfall(self.actor.feet, route, self.goal)
        if not route.legs or left >= self._nearest - 2:
            return False
        self._nearest = left
        return True

    def spoils_itself(self, route: Route) -> bool:
        """If so, the next plan has to spare the floors in question."""
        floors = spoilt_floors(self.actor.grid, route.legs)
        for floor in floors:
            self.actor.blacklist.add(Ban(Act.DIG, floor, "unreachable"), MINUTE // 4)
        if floors:
            self.note_setback(Failure(Reason.CHANGED))
        return bool(floors)

    def note_headway(self) -> None:
        """Coming nearer than ever, or higher than ever, buys a trip more time."""
        x, y, z = self.actor.world.motion.position
        gx, gy, gz = self.goal.target
        rise = max(gy - self.goal.below - y, y - gy - self.goal.above, 0)
        left = math.hypot(x - gx, rise, z - gz)
        if left < self._closest - _HEADWAY or y > self._highest + 0.9:
            self._closest, self._highest = min(left, self._closest), max(y, self._highest)
            self._deadline = self.actor.world.tick + _FRUITLESS_TICKS

    def note_setback(self, failure: Failure) -> None:
        """Route around a place that fails twice; the first time may have been a shove or a lag."""
        actor, place = self.actor, failure.place
        if failure.reason not in _SETBACKS:
            raise failure
        logger.debug("Setback: {} at {}", failure.reason.name, place)
        self.start_anew()
        if (left := math.dist(actor.feet, self.goal.target)) < self._stretch - STRETCH:
            self._stretch = left
            self._setbacks.clear()
        self._setbacks[place] += 1
        if self._setbacks.total() > _MOST_SETBACKS:
            raise Failure(Reason.STUCK, actor.feet)
        if place and (self._setbacks[place] > 1 or failure.reason is Reason.REFUSED):
            x, y, z = place
            for act in (Act.WALK, Act.DIG):
                actor.blacklist.add(Ban(act, place, "stuck"), 2 * MINUTE)
            if failure.reason is Reason.REFUSED:  # nor onto the block that could not be placed
                actor.blacklist.add(Ban(Act.WALK, (x, y + 1, z), "refused"), 2 * MINUTE)
