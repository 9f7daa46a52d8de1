"""Getting somewhere: plan a segment, follow it, and plan again when the terrain disagrees."""

import math
from collections.abc import Callable

from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, refusals
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement.headway import STRETCH, Headway
from aiplayer.skills.movement.journey import Journey
from aiplayer.skills.movement.last_resorts import LastResorts
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer.skills.movement.route_follower import RouteFollower
from aiplayer.skills.movement.walking import shut_doors_behind, tell_of_doors
from aiplayer.skills.routine import never
from aiplayer_pathfinding.astar.routes import (
    is_sealed,
    on_firm_ground,
    plan_dig,
    plan_walk,
    way_out,
    worth_walking,
)
from aiplayer_pathfinding.astar.search import Route
from aiplayer_pathfinding.astar.shut_in import (
    POCKET,
)
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.goals import Goal, near
from aiplayer_world.geometry import Pos, foot_of

_DEEP, _OFF_THE_TRAIL = 8, 8  # steps along the trail; blocks from its end
_MOST_EFFORT = 4  # times the nodes of an ordinary search
_MOST_CLIMBS = 8
_LONG_STAIR = 400  # ticks
_CHUNK_TICKS = 3


async def travel(
    actor: Actor, goal: Goal, unless: Callable[[], object] = never, effort: int = _MOST_EFFORT
) -> bool:
    """Go to the goal. False if `unless`, which is asked between legs, came true on the way."""
    actor.grid.body, actor.grid.effects = actor.world.motion, actor.world.vitals.effects
    try:
        await shut_doors_behind(actor)
        if arrived := await _Trip(actor, goal, unless, effort).run():
            await tell_of_doors(actor)
        return arrived
    finally:
        actor.rest()
        actor.grid.lean_on_builds(False)
        actor.grid.break_out(None)
        actor.grid.drain_from(None)
        actor.grid.protection.trespassing = False


class _Trip:
    def __init__(self, actor: Actor, goal: Goal, unless: Callable[[], object], effort: int) -> None:
        self.actor = actor
        self.goal = goal
        self.unless = unless
        self.most_effort = effort
        self.effort = 1
        self.retraced = False
        self.climbs = 0
        self.headway = Headway(actor, goal, unless)
        self.resorts = LastResorts(self.headway, determined=effort >= _MOST_EFFORT)

    async def run(self) -> bool:
        actor = self.actor
        while not self.unless():
            if not actor.world.motion.on_ground:
                await block_actions.stand_still(actor)
            if self.headway.has_run_out:
                raise Failure(Reason.NO_ROUTE, self.goal.target)
            feet = actor.feet
            route = await self.plan(feet)
            if route is None or self.headway.spoils_itself(route):
                continue
            logger.trace(
                "{} -> {}: {} legs, {}", feet, self.goal.target, len(route.legs), route[1:]
            )
            journey = Journey(actor, self.goal, route, self.headway.gains)
            if await self.headway.follow(journey) and journey.complete:
                await settle_on(actor, journey.end)
                return True
        return False

    async def plan(self, feet: Pos) -> Route | None:
        """The next segment, or None if something has changed that calls for another plan."""
        actor, goal = self.actor, self.goal
        actor.grid.break_out(None)
        actor.grid.drain_from(None)
        tool_choice.brief_grid(actor)
        columns = len(actor.terrain.columns)
        walk = await actor.think(plan_walk(actor.grid, feet, goal, self.effort))
        if walk.complete:
            return walk
        if not self.retraced and _leads_out(actor, goal):
            await self.retrace()
            return None
        if goal.buried:
            return await self.plan_digging(feet, patient=False)
        if climb := await self.resorts.scale_a_build(feet):
            return climb
        rim = way_out(actor.grid, feet, goal) if self.climbs < _MOST_CLIMBS else None
        if not (rim and walk.enclosed) and self.headway.gains(
            segment := worth_walking(on_firm_ground(walk), goal)
        ):
            return segment
        if await actor.until(lambda: len(actor.terrain.columns) > columns, _CHUNK_TICKS):
            return None  # the way may lie in land that is still arriving
        # Before a long dig, a harder look for a way round is worth its few seconds.
        patient = self.effort < self.most_effort and not walk.enclosed
        if rim and not patient:
            self.climbs += 1
            self.headway.start_anew()
            climb = await actor.think(plan_dig(actor.grid, feet, rim))
            # In a pit in the desert, no stair can be cut under the sand.
            if (not climb.complete or climb.ticks > _LONG_STAIR) and await self.resorts.fetch_earth(
                feet, rim
            ):
                return None
            if climb.legs:
                return climb._replace(complete=False)
        return await self.plan_digging(feet, patient)

    async def plan_digging(self, feet: Pos, patient: bool) -> Route | None:
        actor, goal = self.actor, self.goal
        dug = await actor.think(plan_dig(actor.grid, feet, goal, self.effort))
        if dug.complete:
            return dug
        if dug.enclosed and (climb := await self.resorts.climb_out(feet)):
            return climb
        if dug.enclosed and await self.resorts.trespass(feet, self.effort, shut_in=True):
            return None
        if dug.enclosed and self.resorts.doubt_claims():
            return None
        if dug.enclosed and dug.nodes < POCKET:
            return await self.resorts.get_down(feet, dug.nodes)
        hopeless = is_sealed(feet, dug, goal)
        # Near a build that shows no way in, digging on would only mar its grounds.
        built = actor.grid.off_limits(goal.target) == "built" and under_sky(actor.grid, feet)
        grounds = built and not goal.buried and math.dist(feet, goal.target) < 2 * STRETCH
        if not (hopeless or patient or grounds) and self.headway.gains(dug := on_firm_ground(dug)):
            return dug
        if not hopeless and self.effort < self.most_effort:
            self.effort = self.most_effort
        elif grounds or not await self.resorts.fetch_earth(feet, goal):
            if self.resorts.determined:
                await self.resorts.check_for_lock(feet)
                deep = goal.target[1] + goal.above > feet[1] and not under_sky(actor.grid, feet)
                if await self.resorts.trespass(feet, self.effort, shut_in=deep) or (
                    deep and self.resorts.doubt_claims()
                ):
                    return None
                if deep:
                    refusals.check_not_walled_in(actor)
            raise Failure(Reason.NO_ROUTE, goal.target)
        return None

    async def retrace(self) -> None:
        """Walk back along the trail. After a setback, the next waypoint is tried from there."""
        actor = self.actor
        self.retraced = True
        self.headway.start_anew()
        for cell in actor.dimension.trail.waypoints_out():
            if self.unless():
                return
            waypoint = near(foot_of(cell), 1.5)
            route = await actor.think(plan_walk(actor.grid, actor.feet, waypoint))
            if not route.complete:
                route = await actor.think(plan_dig(actor.grid, actor.feet, waypoint))
            if route.complete:
                await self.headway.follow(RouteFollower(actor, route.legs))
        self.headway.note_detour()


def _leads_out(actor: Actor, goal: Goal) -> bool:
    """Whether the bot is deep along its trail, and the goal lies nearer its mouth than here."""
    cells = actor.dimension.trail.cells
    if goal.buried or len(cells) < _DEEP or math.dist(cells[-1], actor.feet) > _OFF_THE_TRAIL:
        return False
    height = min(goal.target[1] + goal.above, cells[0][1])
    return abs(height - cells[0][1]) <= abs(height - actor.feet[1])
