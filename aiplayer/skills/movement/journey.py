"""Thinking on the move: a better line for a long walk, and the next segment before this one ends.

The route is followed only up to a junction. The search from there runs as the bot walks,
and the legs held back are the way on if it finds nothing in time.
"""

from collections.abc import Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.movement.route_follower import RouteFollower
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.moves import Pass
from aiplayer_pathfinding.astar.routes import (
    distance_left,
    leaves_marks,
    on_firm_ground,
    plan_shortcut,
    plan_walk,
    worth_walking,
)
from aiplayer_pathfinding.astar.search import Incremental, Route
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.tight_spaces.passage import Passage
from aiplayer_world.geometry import Pos

_HEAD_START = 28  # legs, which last as long as a search and leave room to pull the line straight
_LONG = 60  # legs; a shorter walk has little to gain by a better line
_SHORT = 16  # legs; a shorter segment is over before the next is found
_TAIL = 8  # legs at the end of a segment, which may lead into a dead end
_NOTICE, _LAST_MOMENT = 20, 5  # legs before the junction, to begin a search and to give it up


class Journey(RouteFollower):
    """`gains` says whether a segment that falls short is worth walking."""

    def __init__(
        self,
        actor: Actor,
        goal: Goal,
        route: Route,
        gains: Callable[[Route], bool] = lambda _: False,
    ) -> None:
        super().__init__(actor, route.legs)
        self.complete = route.complete  # whether `end` is at the goal
        self._goal, self._gains = goal, gains
        self._held, self.left = route.legs, []
        self._plans: Incremental[None] | None = self._plan()
        self._step()

    def _meanwhile(self) -> None:
        if self._plans is None:
            return
        if len(self.left) <= _LAST_MOMENT:
            self._stop_planning()
        elif self._actor.crew.may_think(self._actor):
            self._step()

    def _step(self) -> None:
        if self._plans and next(self._plans, self) is self:
            self._stop_planning()

    def _stop_planning(self) -> None:
        self._plans = None
        self._release(len(self._held))

    def _release(self, legs: int) -> None:
        if legs:
            self._extend(self._held[:legs])
            self._held = self._held[legs:]

    def _hold(self, route: Route) -> None:
        self._held, self.complete = route.legs, route.complete
        self.end = route.legs[-1].end if route.legs else self.left[-1].end

    def _plan(self) -> Incremental[None]:
        goal = self._goal
        while len(self._held) > (_LONG if self.complete else _SHORT):
            if goal.buried or not self._is_plain(self._held):
                return
            if len(self._held) > _LONG:
                self._release(_HEAD_START)
                yield
                if self._is_better(route := (yield from self._search(plan_shortcut))):
                    self._hold(route)
            if self.complete or len(self._held) <= _TAIL:
                return
            self._release(len(self._held) - _TAIL)
            yield
            while len(self.left) > _NOTICE:
                yield  # the land ahead is still arriving
            if not (route := (yield from self._search(plan_walk))).complete:
                route = worth_walking(on_firm_ground(route), goal)
            if route.enclosed or not self._is_plain(route.legs):
                return
            if not (route.complete or self._gains(route)):
                return
            self._hold(route)

    def _search(self, plan: Callable[[Grid, Pos, Goal], Incremental[Route]]) -> Incremental[Route]:
        """From the junction; anew if land arrives, which it may have taken for a wall."""
        terrain, (x, _, z) = self._actor.terrain, self._goal.target
        while True:
            known = None if terrain.loaded(x, z) else set(terrain.columns)
            search = plan(self._actor.grid, self._held[0].start, self._goal)
            while known is None or known.issuperset(terrain.columns):
                try:
                    next(search)
                except StopIteration as finished:
                    route: Route = finished.value
                    return route
                yield

    def _is_plain(self, legs: list[Leg]) -> bool:
        """Whether they change nothing that a plan made beforehand would have to know of."""
        indoors = any(isinstance(leg.move, Passage | Pass) for leg in legs)
        return not (indoors or leaves_marks(self._actor.grid, legs))

    def _is_better(self, route: Route) -> bool:
        if not (route.legs and self._is_plain(route.legs)):
            return False
        if route.complete or self.complete:
            return route.complete
        return distance_left(route.legs[-1].end, self._goal) <= distance_left(self.end, self._goal)
