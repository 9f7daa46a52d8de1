"""What a trip tries when neither a walk nor a dig leads on: climbs, falls and trespass."""

import math

from aiplayer.skills.blocks import refusals
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement.headway import STRETCH, Headway
from aiplayer.skills.movement.route_follower import RouteFollower
from aiplayer_pathfinding.astar.escape_routes import claim_ruin, claim_tree
from aiplayer_pathfinding.astar.routes import (
    blocks_wanted,
    plan_climb,
    plan_dig,
    plan_fall,
    plan_fetch,
    plan_walk,
)
from aiplayer_pathfinding.astar.search import Route
from aiplayer_pathfinding.astar.shut_in import (
    is_shut_in,
    leads_out_but_for,
    way_through_the_wall,
)
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.goals import Goal, building_stuff, exactly
from aiplayer_pathfinding.tight_spaces.doors import locked_door
from aiplayer_world.geometry import Pos

_CELL = 200  # nodes; with no more to reach, the bot is shut in
_PICKUP_TICKS = 12
_LURKING = 8  # blocks from a place, within which a monster keeps it dangerous
_HEALTH_KEPT = 6  # after a fall taken on purpose


class LastResorts:
    def __init__(self, headway: Headway, determined: bool) -> None:
        self.actor, self.goal, self.headway = headway.actor, headway.goal, headway
        self.determined = determined  # the trip is worth any trouble
        self._fetched = False

    def doubt_claims(self) -> bool:
        if doubted := refusals.doubt_claims(self.actor):
            self.headway.start_anew()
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

    async def trespass(self, feet: Pos, effort: int, shut_in: bool) -> bool:
        """Allow this trip to dig on the land of a home or a pasture, if that opens the only way."""
        actor, protection = self.actor, self.actor.grid.protection
        if protection.trespassing or not (
            protection.reserved(feet) or protection.reserved(self.goal.target)
        ):
            return False
        protection.trespassing = True
        tool_choice.brief_grid(actor)
        dug = await actor.think(plan_dig(actor.grid, feet, self.goal, effort))
        protection.trespassing = dug.complete or (
            shut_in and protection.reserved(feet) and not dug.enclosed
        )
        tool_choice.brief_grid(actor)
        self.headway.start_anew()
        return protection.trespassing

    async def scale_a_build(self, feet: Pos) -> Route | None:
        """For someone on a roof that no stair leads to: a pillar, for which no lawn is dug up."""
        actor, grid, target = self.actor, self.actor.grid, self.goal.target
        overhead = target[1] > feet[1] + 1 and math.dist(feet, target) < STRETCH
        if not self.determined or not overhead or grid.off_limits(target) != "built":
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
                await self.headway.follow(RouteFollower(actor, route.legs))
            cause = "locked_in" if shut_in else "locked_out"
            raise Failure(Reason.LOCKED, door, actor.terrain.name(door), cause=cause)

    async def fetch_earth(self, feet: Pos, goal: Goal, turf: bool = True) -> bool:
        """Dig up a few blocks to build with, if they are all that a determined trip lacks."""
        actor, grid = self.actor, self.actor.grid
        if not self.determined or self._fetched:
            return False
        wanted = await actor.think(blocks_wanted(grid, feet, goal))
        if wanted <= grid.spare_blocks:
            return False
        self._fetched = True
        self.headway.start_anew()
        for _ in range(2 * wanted + 2):
            stuff = building_stuff(grid, feet, turf)
            route = await actor.think(plan_fetch(grid, actor.feet, stuff))
            if not route.complete or not await self.headway.follow(
                RouteFollower(actor, route.legs)
            ):
                break
            actor.rest()
            await actor.pause(_PICKUP_TICKS + actor.connection.lag)
            tool_choice.brief_grid(actor)
            if grid.spare_blocks > wanted:  # one over, for the ground is lower now
                break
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
        feared = [ban.target for ban in bans if math.dist(ban.target, feet) < STRETCH]
        if not feared or not await actor.think(leads_out_but_for(actor.grid, feet, "deadly")):
            return False
        for mob in actor.world.entities.values():
            kind = actor.data.entities.by_name.get(mob.kind)
            if kind and kind.hostile and any(math.dist(mob.position, p) < _LURKING for p in feared):
                raise Failure(Reason.TRAPPED, feet, cause="by_danger")
        for place in feared:
            actor.blacklist.lift("deadly", place)
        return True
