"""Following a route: sprint-jumping and sprint-swimming where it is open, leg by leg elsewhere."""

import math

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import eat
from aiplayer.skills.movement.passages import apply_steer
from aiplayer.skills.movement.path_executor import make_next_leg
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.course import Course
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.open_ground import OpenGround
from aiplayer_pathfinding.astar.search import find_route
from aiplayer_pathfinding.astar.sprint import PITCH, Bound, Sprint
from aiplayer_pathfinding.astar.steering import Pilot
from aiplayer_pathfinding.goals import OPEN_AIR, Goal

_SHORTEST_SPRINT = 3  # legs
_OFF_PLAN = 0.01  # blocks
_LANDING_TICKS, _PATIENCE_TICKS = 30, 60
_REJOIN_LEGS, _REJOIN_NODES = 6, 200
_LEGS_AFTER_A_CHECK = 2  # made one by one, where a sprint has found no way on
_ON_GUARD = (Stage.FIGHTING, Stage.HUNTING, Stage.ESCAPING)  # a body in the air cannot turn
# Ticks for a point of exhaustion, which is a quarter of one of food: to eat, or also to find food.
_FED, _UNFED = 2.0, 10.0


class RouteFollower:
    def __init__(self, actor: Actor, legs: list[Leg]) -> None:
        self.left = list(legs)
        self.end = legs[-1].end if legs else actor.feet
        self._actor = actor
        self._sprint: tuple[Course, Sprint] | None = None
        self._behind = 0  # legs of the course
        self._wary = 0  # legs that are yet to be made one by one

    async def advance(self) -> None:
        """Go on by a leg or a few. A Failure means that the route is of no more use."""
        actor = self._actor
        self._sprint = self._sprint or self._set_course()
        if self._sprint is None:
            await make_next_leg(actor, self.left)
            self._wary -= 1
            self._meanwhile()
            self.left = self.left[1:]
            return
        actor.route, behind, due = self.left, self._behind, actor.world.tick + _PATIENCE_TICKS
        while self._sprint and self._behind == behind:
            course, sprint = self._sprint
            fit = self._may_hurry() and actor.world.tick < due
            if fit and actor.body.halting():  # a whisper waits for a tick without keys
                actor.rest()
                await actor.pause()
            bound = sprint.choose(_price_of_hunger(actor)) if fit else None
            if bound is None:
                await self._leave(course, _LEGS_AFTER_A_CHECK)
                continue
            revision = course.revision
            if await self._make(bound):
                self._pass(course.legs_behind(bound.progress), course)
                if bound.arrived and course.revision == revision:
                    await self._leave(course, 1)

    def _meanwhile(self) -> None:
        """Called between legs, and in each tick of a sprint that has no other work."""

    def _extend(self, legs: list[Leg]) -> None:
        """The route goes on by these, from its end."""
        self.left = self.left + legs
        if self._sprint:
            self._sprint[0].extend(legs)

    def _set_course(self) -> tuple[Course, Sprint] | None:
        if self._wary > 0 or len(self.left) < _SHORTEST_SPRINT or not self._may_hurry():
            return None
        course, self._behind = Course(OpenGround(self._actor.grid), self.left), 0
        if not course.lasts(_SHORTEST_SPRINT):
            return None
        return course, Sprint(course, self._actor.world.motion)

    def _may_hurry(self) -> bool:
        actor, motion = self._actor, self._actor.world.motion
        busy = actor.manner or actor.dimension.doors.ajar or actor.stage in _ON_GUARD
        return actor.world.vitals.can_sprint and (motion.on_ground or motion.in_water) and not busy

    async def _make(self, bound: Bound) -> bool:
        """False if a shove, or a halt to whisper, has put the body off its plan."""
        actor, motion = self._actor, self._actor.world.motion
        corrections = actor.connection.corrections
        for number, (steer, foreseen) in enumerate(bound.ticks):
            actor.body.look(steer.yaw, PITCH)
            actor.body.controls = steer.controls
            if number:
                self._meanwhile()
            await actor.pause()
            if actor.connection.corrections != corrections:
                raise Failure(Reason.STUCK, self.left[0].end)
            if math.dist(motion.position, foreseen) > _OFF_PLAN:
                break
        else:
            return True
        for _ in range(_LANDING_TICKS):
            pilot = Pilot(actor.grid, motion)
            if motion.on_ground or pilot.hangs:
                break
            apply_steer(actor, pilot.towards(*bound.motion.position))
            await actor.pause()
        return False

    def _pass(self, legs: int, course: Course) -> None:
        """So many legs of the course lie behind. Its last one is always made as a leg."""
        while self._behind < legs and course.lasts(self._behind + 2):
            self._actor.dimension.trail.visit(self.left[0].end)
            self.left, self._behind = self.left[1:], self._behind + 1
        self._actor.route = self.left

    async def _leave(self, course: Course, wary: int) -> None:
        """Go on leg by leg, at least `wary` of them, from wherever the straight line has led."""
        actor, self._sprint = self._actor, None
        cells = course.cells[self._behind : self._behind + _REJOIN_LEGS]
        if actor.feet not in cells:
            await block_actions.stand_still(actor)
        way: list[Leg] = []
        if (joined := actor.feet) not in cells:
            middle, reach = cells[len(cells) // 2], _REJOIN_LEGS
            goal = Goal(middle, cells.__contains__, reach, reach, reach)
            search = find_route(actor.grid, joined, goal, OPEN_AIR, 0, _REJOIN_NODES)
            if not (route := await actor.think(search)).complete:
                raise Failure(Reason.CHANGED)
            way, joined = route.legs, route.legs[-1].end
        self._pass(self._behind + cells.index(joined), course)
        if way and joined == self.left[0].end:
            self.left = self.left[1:]
        self.left, self._wary = way + self.left, wary + len(way)


def _price_of_hunger(actor: Actor) -> float:
    return 0.0 if actor.world.peaceful else _FED if eat.larder(actor) else _UNFED
