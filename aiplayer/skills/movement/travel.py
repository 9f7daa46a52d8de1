"""Getting somewhere: plan a segment, follow it, and plan again when the terrain disagrees."""

import math
from collections import Counter
from collections.abc import Callable

from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, refusals
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement.journey import Journey
from aiplayer.skills.movement.path_executor import clear_behind, settle_on
from aiplayer.skills.movement.route_follower import RouteFollower
from aiplayer.skills.movement.walking import shut_doors_behind, tell_of_doors
from aiplayer.skills.routine import never
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.escape_routes import claim_ruin, claim_tree
from aiplayer_pathfinding.astar.routes import (
    blocks_wanted,
    is_sealed,
    on_firm_ground,
    plan_climb,
    plan_dig,
    plan_fall,
    plan_fetch,
    plan_walk,
    shortfall,
    spoilt_floors,
    way_out,
    worth_walking,
)
from aiplayer_pathfinding.astar.search import Route
from aiplayer_pathfinding.astar.shut_in import (
    POCKET,
    is_shut_in,
    leads_out_but_for,
    way_through_the_wall,
)
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import Goal, building_stuff, exactly, near
from aiplayer_pathfinding.tight_spaces.doors import locked_door
from aiplayer_world.geometry import Pos, foot_of
from aiplayer_world.ticks import MINUTE

_MOST_SETBACKS = 10  # in one stretch of the way
_STRETCH = 24  # blocks
_DEEP, _OFF_THE_TRAIL = 8, 8  # steps along the trail; blocks from its end
_MOST_EFFORT = 4  # times the nodes of an ordinary search
_MOST_CLIMBS = 8
_LONG_STAIR = 400  # ticks
_CELL = 200  # nodes; with no more to reach, the bot is shut in
_FRUITLESS_TICKS, _HEADWAY = 3 * MINUTE, 4  # with no more blocks gained, a trip is given up
_CHUNK_TICKS, _PICKUP_TICKS = 3, 12
_LURKING = 8  # blocks from a place, within which a monster keeps it dangerous
_HEALTH_KEPT = 6  # after a fall taken on purpose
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
        self.nearest = math.inf  # that a segment has led to
        self.retraced = self.fetched = False
        self.climbs = 0
        self.setbacks: Counter[Pos | None] = Counter()
        self.stretch = math.inf  # how far the goal was at the first of them
        self.closest, self.highest = math.inf, -math.inf  # that the feet have been
        self.deadline = math.inf
        self.note_headway()

    async def run(self) -> bool:
        actor = self.actor
        while not self.unless():
            if not actor.world.motion.on_ground:
                await block_actions.stand_still(actor)
            if actor.world.tick > self.deadline:
                raise Failure(Reason.NO_ROUTE, self.goal.target)
            feet = actor.feet
            route = await self.plan(feet)
            if route is None or self.spoils_itself(route):
                continue
            logger.trace(
                "{} -> {}: {} legs, {}", feet, self.goal.target, len(route.legs), route[1:]
            )
            journey = Journey(actor, self.goal, route, self.gains)
            if await self.follow(journey) and journey.complete:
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
        if climb := await self.scale_a_build(feet):
            return climb
        rim = way_out(actor.grid, feet, goal) if self.climbs < _MOST_CLIMBS else None
        if not (rim and walk.enclosed) and self.gains(
            segment := worth_walking(on_firm_ground(walk), goal)
        ):
            return segment
        if await actor.until(lambda: len(actor.terrain.columns) > columns, _CHUNK_TICKS):
            return None  # the way may lie in land that is still arriving
        # Before a long dig, a harder look for a way round is worth its few seconds.
        patient = self.effort < self.most_effort and not walk.enclosed
        if rim and not patient:
            self.climbs, self.nearest = self.climbs + 1, math.inf
            climb = await actor.think(plan_dig(actor.grid, feet, rim))
            # In a pit in the desert, no stair can be cut under the sand.
            if (not climb.complete or climb.ticks > _LONG_STAIR) and await self.fetch_earth(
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
        if dug.enclosed and (climb := await self.climb_out(feet)):
            return climb
        if dug.enclosed and await self.trespass(feet, shut_in=True):
            return None
        if dug.enclosed and self.doubt_claims():
            return None
        if dug.enclosed and dug.nodes < POCKET:
            return await self.get_down(feet, dug.nodes)
        hopeless = is_sealed(feet, dug, goal)
        # Near a build that shows no way in, digging on would only mar its grounds.
        built = actor.grid.off_limits(goal.target) == "built" and under_sky(actor.grid, feet)
        grounds = built and not goal.buried and math.dist(feet, goal.target) < 2 * _STRETCH
        if not (hopeless or patient or grounds) and self.gains(dug := on_firm_ground(dug)):
            return dug
        if not hopeless and self.effort < self.most_effort:
            self.effort = self.most_effort
        elif grounds or not await self.fetch_earth(feet, goal):
            if self.most_effort == _MOST_EFFORT:
                await self.check_for_lock(feet)
                deep = goal.target[1] + goal.above > feet[1] and not under_sky(actor.grid, feet)
                if await self.trespass(feet, shut_in=deep) or (deep and self.doubt_claims()):
                    return None
                if deep:
                    refusals.check_not_walled_in(actor)
            raise Failure(Reason.NO_ROUTE, goal.target)
        return None

    def doubt_claims(self) -> bool:
        if doubted := refusals.doubt_claims(self.actor):
            self.nearest = math.inf
        return doubted

    async def climb_out(self, feet: Pos) -> Route | None:
        """From a yard with no gate: over the wall, on spare blocks."""
        actor, grid = self.actor, self.actor.grid
        if not grid.spare_blocks or grid.leaning or grid.off_limits(feet) != "built":
            return None
        grid.lean_on_builds(True)
        route = await actor.think(plan_climb(grid, feet, self.goal))
        grid.lean_on_builds(not route.enclosed)
        return route if route.legs and not route.enclosed else None

    async def trespass(self, feet: Pos, shut_in: bool) -> bool:
        """Allow this trip to dig on the land of a home or a pasture, if that opens the only way."""
        actor, protection = self.actor, self.actor.grid.protection
        if protection.trespassing or not (
            protection.reserved(feet) or protection.reserved(self.goal.target)
        ):
            return False
        protection.trespassing = True
        tool_choice.brief_grid(actor)
        dug = await actor.think(plan_dig(actor.grid, feet, self.goal, self.effort))
        protection.trespassing = dug.complete or (
            shut_in and protection.reserved(feet) and not dug.enclosed
        )
        tool_choice.brief_grid(actor)
        self.nearest = math.inf
        return protection.trespassing

    async def scale_a_build(self, feet: Pos) -> Route | None:
        """For someone on a roof that no stair leads to: a pillar, for which no lawn is dug up."""
        actor, grid, target = self.actor, self.actor.grid, self.goal.target
        overhead = target[1] > feet[1] + 1 and math.dist(feet, target) < _STRETCH
        if self.most_effort < _MOST_EFFORT or not overhead or grid.off_limits(target) != "built":
            return None
        await self.check_for_lock(feet, await actor.think(is_shut_in(grid, feet)))
        grid.lean_on_builds(True)
        await self.fetch_earth(feet, self.goal, turf=False)
        tool_choice.brief_grid(actor)
        route = await actor.think(plan_climb(grid, actor.feet, self.goal))
        grid.lean_on_builds(route.complete)
        if route.complete:
            return route
        # Digging up earth has moved the bot, and so outdated the plans made before.
        return None if actor.feet == feet else route._replace(legs=[])

    async def check_for_lock(self, feet: Pos, shut_in: bool = False) -> None:
        """If only an iron door is in the way, go and wait at it, and say so."""
        actor = self.actor
        if locked := await actor.think(locked_door(actor.grid, feet, self.goal, shut_in)):
            door, doorstep = locked
            route = await actor.think(plan_walk(actor.grid, feet, exactly(doorstep)))
            if route.complete:
                await self.follow(RouteFollower(actor, route.legs))
            cause = "locked_in" if shut_in else "locked_out"
            raise Failure(Reason.LOCKED, door, actor.terrain.name(door), cause=cause)

    async def fetch_earth(self, feet: Pos, goal: Goal, turf: bool = True) -> bool:
        """Dig up a few blocks to build with, if they are all that a determined trip lacks."""
        actor, grid = self.actor, self.actor.grid
        if self.most_effort < _MOST_EFFORT or self.fetched:
            return False
        wanted = await actor.think(blocks_wanted(grid, feet, goal))
        if wanted <= grid.spare_blocks:
            return False
        self.fetched, self.nearest = True, math.inf
        for _ in range(2 * wanted + 2):
            stuff = building_stuff(grid, feet, turf)
            route = await actor.think(plan_fetch(grid, actor.feet, stuff))
            if not route.complete or not await self.follow(RouteFollower(actor, route.legs)):
                break
            actor.rest()
            await actor.pause(_PICKUP_TICKS)
            tool_choice.brief_grid(actor)
            if grid.spare_blocks > wanted:  # one over, for the ground is lower now
                break
        return True

    def spoils_itself(self, route: Route) -> bool:
        """If so, the next plan has to spare the floors in question."""
        floors = spoilt_floors(self.actor.grid, route.legs)
        for floor in floors:
            self.actor.blacklist.add(Ban(Act.DIG, floor, "unreachable"), MINUTE // 4)
        if floors:
            self.note_setback(Failure(Reason.CHANGED))
        return bool(floors)

    def gains(self, route: Route) -> bool:
        """Whether a segment leads nearer than any before it, which is then remembered."""
        left = shortfall(self.actor.feet, route, self.goal)
        if not route.legs or left >= self.nearest - 2:
            return False
        self.nearest = left
        return True

    async def get_down(self, feet: Pos, room: int) -> Route | None:
        """From a place with no safe way off: through its tree or ruin, by a fall, or by digging."""
        actor = self.actor
        if actor.blacklist.lift("deadly", feet):  # a fight has led it into a place that it shuns
            return None
        if await self.lift_old_fears(feet):
            return None
        if claim_tree(actor.grid, feet) or claim_ruin(actor.grid, feet):
            return None
        health = int(actor.world.vitals.health) - _HEALTH_KEPT
        route = await actor.think(plan_fall(actor.grid, feet, self.goal, health))
        if route.legs:
            actor.note("say", saying="jumping_down", place=route.legs[-1].start)
            return route
        await self.check_for_lock(feet, shut_in=True)
        if legs := await actor.think(way_through_the_wall(actor.grid, feet, self.goal)):
            actor.note("say", saying="digging_out", place=feet)
            return route._replace(legs=legs)
        refusals.check_not_walled_in(actor)
        if room < _CELL:
            raise Failure(Reason.TRAPPED, feet, cause="by_a_build")
        raise Failure(Reason.NO_ROUTE, self.goal.target)

    async def lift_old_fears(self, feet: Pos) -> bool:
        """A place that a fight has made it shun may be the only way out, once the foes are gone."""
        actor = self.actor
        bans = (ban for ban in actor.blacklist.bans(Act.WALK) if ban.reason == "deadly")
        feared = [ban.target for ban in bans if math.dist(ban.target, feet) < _STRETCH]
        if not feared or not await actor.think(leads_out_but_for(actor.grid, feet, "deadly")):
            return False
        for mob in actor.world.entities.values():
            kind = actor.data.entities.by_name.get(mob.kind)
            if kind and kind.hostile and any(math.dist(mob.position, p) < _LURKING for p in feared):
                raise Failure(Reason.TRAPPED, feet, cause="by_danger")
        for place in feared:
            actor.blacklist.lift("deadly", place)
        return True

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

    def note_headway(self) -> None:
        """Coming nearer than ever, or higher than ever, buys a trip more time."""
        x, y, z = self.actor.world.motion.position
        gx, gy, gz = self.goal.target
        rise = max(gy - self.goal.below - y, y - gy - self.goal.above, 0)
        left = math.hypot(x - gx, rise, z - gz)
        if left < self.closest - _HEADWAY or y > self.highest + 0.9:
            self.closest, self.highest = min(left, self.closest), max(y, self.highest)
            self.deadline = self.actor.world.tick + _FRUITLESS_TICKS

    def note_setback(self, failure: Failure) -> None:
        """Route around a place that fails twice; the first time may have been a shove or a lag."""
        actor, place = self.actor, failure.place
        if failure.reason not in _SETBACKS:
            raise failure
        logger.debug("Setback: {} at {}", failure.reason.name, place)
        self.nearest = math.inf
        if (left := math.dist(actor.feet, self.goal.target)) < self.stretch - _STRETCH:
            self.stretch = left
            self.setbacks.clear()
        self.setbacks[place] += 1
        if self.setbacks.total() > _MOST_SETBACKS:
            raise Failure(Reason.STUCK, actor.feet)
        if place and (self.setbacks[place] > 1 or failure.reason is Reason.REFUSED):
            x, y, z = place
            for act in (Act.WALK, Act.DIG):
                actor.blacklist.add(Ban(act, place, "stuck"), 2 * MINUTE)
            if failure.reason is Reason.REFUSED:  # nor onto the block that could not be placed
                actor.blacklist.add(Ban(Act.WALK, (x, y + 1, z), "refused"), 2 * MINUTE)

    async def retrace(self) -> None:
        """Walk back along the trail. After a setback, the next waypoint is tried from there."""
        actor = self.actor
        self.retraced, self.nearest = True, math.inf
        for cell in actor.dimension.trail.waypoints_out():
            if self.unless():
                return
            waypoint = near(foot_of(cell), 1.5)
            route = await actor.think(plan_walk(actor.grid, actor.feet, waypoint))
            if not route.complete:
                route = await actor.think(plan_dig(actor.grid, actor.feet, waypoint))
            if route.complete:
                await self.follow(RouteFollower(actor, route.legs))
        self.closest = math.inf  # the way out may have led far from the goal
        self.note_headway()


def _leads_out(actor: Actor, goal: Goal) -> bool:
    """Whether the bot is deep along its trail, and the goal lies nearer its mouth than here."""
    cells = actor.dimension.trail.cells
    if goal.buried or len(cells) < _DEEP or math.dist(cells[-1], actor.feet) > _OFF_THE_TRAIL:
        return False
    height = min(goal.target[1] + goal.above, cells[0][1])
    return abs(height - cells[0][1]) <= abs(height - actor.feet[1])
