"""Getting somewhere: plan a segment, follow it, and plan again when the terrain disagrees."""

import math
from collections import Counter
from collections.abc import Callable

from loguru import logger

from aiplayer.skills import acts, kit
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.legs import make_leg, settle_on
from pathfinding.blacklist import MINUTE, Act, Ban
from pathfinding.goals import Goal, near
from pathfinding.leg import Leg
from pathfinding.pace import LEGS_AHEAD, pace_of
from pathfinding.routes import plan_dig, plan_fall, plan_walk, shortfall, worth_walking
from pathfinding.search import Route, still_possible
from pathfinding.trees import tree_at
from world.geometry import Pos

_MOST_SETBACKS = 10  # in one stretch of the way
_STRETCH = 24  # blocks
_MOST_EFFORT = 4
_SEALED_WITHIN = 6  # blocks; a dig that is planned this near and no nearer has met a shell
_POCKET, _CELL = 2000, 200  # nodes; with no more to reach, the bot is cut off, or shut in
_HEALTH_KEPT = 6  # after a fall taken on purpose
_SETBACKS = frozenset(
    {
        Reason.STUCK,
        Reason.CHANGED,
        Reason.UNSAFE,
        Reason.OUT_OF_SIGHT,
        Reason.MISSING,
        Reason.REFUSED,
    }
)


def _never() -> bool:
    return False


async def travel(
    actor: Actor, goal: Goal, unless: Callable[[], object] = _never, effort: int = _MOST_EFFORT
) -> bool:
    """Go to the goal. False if `unless`, which is asked between legs, came true on the way."""
    try:
        return await _Trip(actor, goal, unless, effort).run()
    finally:
        actor.rest()


class _Trip:
    def __init__(self, actor: Actor, goal: Goal, unless: Callable[[], object], effort: int) -> None:
        self.actor = actor
        self.goal = goal
        self.unless = unless
        self.most_effort = effort
        self.effort = 1
        self.nearest = math.inf  # that a segment has led to
        self.retraced = False
        self.setbacks: Counter[Pos | None] = Counter()
        self.stretch = actor.feet  # where the first of them happened

    async def run(self) -> bool:
        actor = self.actor
        while not self.unless():
            if not actor.world.motion.on_ground:
                await acts.stand_still(actor)
            feet = actor.feet
            route = await self.plan(feet)
            if route is None:
                continue
            logger.trace("{} -> {}: {} legs, {}", feet, self.goal.target, len(route[0]), route[1:])
            if await self.follow(route.legs) and route.complete:
                await settle_on(actor, route.legs[-1].end if route.legs else feet)
                return True
        return False

    async def plan(self, feet: Pos) -> Route | None:
        """The next segment, or None if something has changed that calls for another plan."""
        actor, goal = self.actor, self.goal
        kit.brief_grid(actor)
        route = await actor.think(plan_walk(actor.grid, feet, goal, self.effort))
        if route.complete:
            return route
        if not self.retraced and _leads_out(actor, goal):
            await self.retrace()
            return None
        if worth_walking(route, goal) and not route.enclosed and self.gains(route):
            return route
        dug = await actor.think(plan_dig(actor.grid, feet, goal, self.effort))
        if dug.complete:
            return dug
        if dug.enclosed and dug.nodes < _POCKET:
            return await self.get_down(feet, dug.nodes)
        left = shortfall(feet, dug, goal)
        # Before a long dig, a harder look for a way round is worth its few seconds.
        patient = self.effort < self.most_effort and not goal.buried and not route.enclosed
        hopeless = dug.enclosed or left < _SEALED_WITHIN
        if not hopeless and not patient and self.gains(dug):
            return dug
        if hopeless or self.effort >= self.most_effort:
            raise Failure(Reason.NO_ROUTE, goal.target)
        self.effort = self.most_effort
        return None

    def gains(self, route: Route) -> bool:
        """Whether a segment leads nearer than any before it, which is then remembered."""
        left = shortfall(self.actor.feet, route, self.goal)
        if not route.legs or left >= self.nearest - 2:
            return False
        self.nearest = left
        return True

    async def get_down(self, feet: Pos, room: int) -> Route | None:
        """From a place with no safe way off: through the trunk of its tree, or else by a fall."""
        actor = self.actor
        if _claim_tree(actor, feet):
            return None
        health = int(actor.world.vitals.health) - _HEALTH_KEPT
        route = await actor.think(plan_fall(actor.grid, feet, self.goal, health))
        if route.legs:
            return route
        if room < _CELL:
            raise Failure(Reason.TRAPPED, feet)
        raise Failure(Reason.NO_ROUTE, self.goal.target)

    async def follow(self, legs: list[Leg]) -> bool:
        """False if the trip was called off, or met a setback."""
        actor, grid = self.actor, self.actor.grid
        try:
            for number, leg in enumerate(legs, 1):
                if self.unless():
                    return False
                kit.brief_grid(actor)
                if not still_possible(grid, leg):
                    raise Failure(Reason.CHANGED, leg.end)
                await make_leg(actor, leg, pace_of(grid, leg, legs[number : number + LEGS_AHEAD]))
                actor.trail.visit(leg.end)
        except Failure as failure:
            self.note_setback(failure)
            return False
        return True

    def note_setback(self, failure: Failure) -> None:
        """Route around a place that fails twice; the first time may have been a shove or a lag."""
        actor, place = self.actor, failure.place
        if failure.reason not in _SETBACKS:
            raise failure
        logger.debug("Setback: {} at {}", failure.reason.name, place)
        self.nearest = math.inf
        if math.dist(self.stretch, self.goal.target) - _STRETCH > math.dist(
            actor.feet, self.goal.target
        ):
            self.stretch = actor.feet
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
        for x, y, z in actor.trail.waypoints_out():
            if self.unless():
                return
            waypoint = near((x + 0.5, y, z + 0.5), 1.5)
            route = await actor.think(plan_walk(actor.grid, actor.feet, waypoint))
            if not route.complete:
                route = await actor.think(plan_dig(actor.grid, actor.feet, waypoint))
            if route.complete:
                await self.follow(route.legs)


def _leads_out(actor: Actor, goal: Goal) -> bool:
    """Whether the bot is deep along its trail, and the goal lies nearer its mouth than here."""
    cells = actor.trail.cells
    if goal.buried or len(cells) < 8 or math.dist(cells[-1], actor.feet) > 8:
        return False
    height = min(goal.target[1] + goal.above, cells[0][1])
    return abs(height - cells[0][1]) <= abs(height - actor.feet[1])


def _claim_tree(actor: Actor, feet: Pos) -> bool:
    """Take the tree underfoot for the bot's own, to be dug down through. False if there is none."""
    grid, (x, y, z) = actor.grid, feet
    low = (x - 4, y - 6, z - 4)
    around = actor.terrain.region(low, (x + 5, y + 2, z + 5))
    logs = actor.data.blocks.mask(actor.data.block_tags["logs"])[around]
    seen, claimed = set(grid.own), False
    for dy, dz, dx in zip(*logs.nonzero(), strict=True):
        if (log := (low[0] + int(dx), low[1] + int(dy), low[2] + int(dz))) not in seen:
            tree, grown = tree_at(grid, log)
            seen |= tree
            claimed |= grown
            for part in tree if grown else ():
                grid.claim(part)
    return claimed
