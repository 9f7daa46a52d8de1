"""Getting raw materials out of the world. Felling, quarrying and mining are this one skill."""

import math
from collections import Counter
from dataclasses import replace

from loguru import logger

from aiplayer.planning.steps import Step
from aiplayer.skills import clicks, interaction, kit
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.casting import cast_obsidian
from aiplayer.skills.collect import collect, drops_of
from aiplayer.skills.explore import explore
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.manners import spare_the_ground_near_people
from aiplayer.skills.ore_sight import OreSight
from aiplayer.skills.torches import light, torch_due
from aiplayer.skills.travel import travel
from pathfinding.blacklist import MINUTE, Act, Ban
from pathfinding.deposits import deposit_of
from pathfinding.frontier import Quest
from pathfinding.goals import exactly
from pathfinding.materials import SOLID
from pathfinding.prospect import Access, Prospect, Site, next_block, prospect
from pathfinding.sightings import SIGHT_RANGE
from pathfinding.stands import work_goal
from world.geometry import Pos

_LEGS_PER_PROSPECT = 30
_FRUITLESS = 2 * MINUTE  # spent on sites that fail, with nothing gained, before saying so
_MOST_FAILED_SITES = 12
_OVERLAND_SEARCH, _UNDERGROUND_SEARCH = 5 * MINUTE, 35 * MINUTE
_SITE_FAILURES = frozenset(
    {Reason.NO_ROUTE, Reason.STUCK, Reason.OUT_OF_SIGHT, Reason.UNSAFE, Reason.REFUSED}
)


async def gather(actor: Actor, step: Step) -> None:
    actor.quarry = step.blocks
    try:
        await _Gathering(actor, step).run()
        del actor.quests[step.blocks]
    finally:
        actor.quarry = frozenset()


class _Gathering:
    def __init__(self, actor: Actor, step: Step) -> None:
        self.actor = actor
        self.step = step
        self.deposit = deposit_of(step.blocks)
        self.sight = OreSight(actor, self.deposit)
        self.quest = actor.quests.setdefault(step.blocks, Quest([actor.feet]))
        self.began = actor.world.tick
        self.wanted = self.held() + step.count
        # Since the last gain: sites that failed, the ticks that they took, and blocks broken.
        self.failed: Counter[str] = Counter()
        self.wasted = 0
        self.broken = 0

    def held(self) -> int:
        return self.actor.inventory.count(self.step.accepts)

    def enough(self) -> bool:
        return self.held() >= self.wanted

    def is_quarry(self, pos: Pos) -> bool:
        return self.actor.terrain.name(pos) in self.step.blocks

    async def run(self) -> None:
        actor = self.actor
        await collect(actor, self.step.accepts, self.began, self.enough)
        while not self.enough():
            before, tick = self.held(), actor.world.tick
            if self.deposit:
                await self.tend_the_mine()
            found = await self.prospect()
            await (self.visit(found.site) if found.site else self.search(found))
            await collect(actor, self.step.accepts, self.began, self.enough)
            await actor.pause(tick + 1 - actor.world.tick)  # never spin within one tick
            if self.held() > before:
                self.failed.clear()
                self.wasted = self.broken = 0
            elif self.broken >= self.blocks_that_must_yield():
                raise Failure(Reason.NO_GAIN, actor.feet, self.step.item)

    def interrupted(self) -> bool:
        """Asked between the legs of any way: whether there is cause to stop and think again."""
        if self.deposit is None:
            return self.enough()
        kit.check_pickaxe(self.actor)
        return self.sight.look() or torch_due(self.actor) or self.cluttered() or self.enough()

    def cluttered(self) -> bool:
        return not self.actor.inventory.free_slots() and bool(kit.junk_slots(self.actor))

    async def tend_the_mine(self) -> None:
        kit.check_pickaxe(self.actor)
        if self.cluttered():
            await clicks.make_room(self.actor)
        if torch_due(self.actor):
            await light(self.actor)

    async def prospect(self) -> Prospect:
        actor = self.actor
        actor.doing(Stage.PROSPECTING)
        kit.brief_grid(actor)
        spare_the_ground_near_people(actor)
        self.sight.look(far=True)
        short, radius = self.wanted - self.held(), actor.habits.scan_radius
        found = await actor.think(
            prospect(actor.grid, actor.feet, self.step.blocks, short, radius, self.sight.known)
        )
        logger.debug("Prospected for {} from {}: {}", self.step.item, actor.feet, found)
        self.sight.weigh(found)
        return found

    async def visit(self, site: Site) -> None:
        """Go to a site and work it. One that fails is blacklisted, and the next is tried."""
        actor, began = self.actor, self.actor.world.tick
        try:
            if await self.approach(site):
                await self.work(site)
        except Failure as failure:
            if failure.reason is Reason.CHANGED:
                return
            if failure.reason not in _SITE_FAILURES:
                raise
            logger.debug("Gave up {}: {} at {}", site.target, failure.reason.name, failure.place)
            cause = "refused" if failure.reason is Reason.REFUSED else "unreachable"
            target = actor.target or site.target
            if not actor.blacklist.against(Act.DIG, target):
                actor.blacklist.add(Ban(Act.DIG, target, cause, radius=2))
            self.failed[cause] += 1
            self.wasted += 0 if self.deposit else actor.world.tick - began
            if self.wasted > _FRUITLESS or self.failed.total() >= _MOST_FAILED_SITES:
                raise self.unreachable(self.failed) from None
        finally:
            target = actor.target or site.target
            if actor.grid.flags(target) & SOLID and not self.is_quarry(target):
                self.sight.proved_false()

    async def approach(self, site: Site) -> bool:
        """False when it is time to prospect again instead."""
        actor, legs = self.actor, 0
        actor.doing(Stage.APPROACHING, site.target)
        if site.access is Access.IN_REACH:
            return True

        def reconsider() -> bool:
            nonlocal legs
            legs += 1
            stale = legs > _LEGS_PER_PROSPECT and math.dist(actor.feet, site.target) > 8
            return self.interrupted() or not self.is_quarry(site.target) or (goal.buried and stale)

        goal = work_goal(actor.grid, site.target, Act.DIG)
        if not goal.reached(site.entry):
            if not await travel(actor, exactly(site.entry), self.interrupted, effort=1):
                return False
            goal = replace(goal, buried=site.access is Access.BURIED or self.step.underground)
        return await travel(actor, goal, reconsider, effort=1)

    async def work(self, site: Site) -> None:
        """Break the site's blocks until enough is held or lies ready to be picked up."""
        actor = self.actor
        left = set(site.blocks)
        target: Pos | None = site.target
        while target:
            actor.doing(Stage.DIGGING, target)
            if not clicks.has_room_for(actor, self.step.accepts):
                await clicks.make_room(actor)
            await interaction.dig(actor, target)
            self.broken += 1
            lying = drops_of(actor, self.step.accepts, self.began)
            if self.held() + sum(d.item.count if d.item else 1 for d in lying) >= self.wanted:
                return
            if self.sight.look(far=True):
                left.update(ore for ore in actor.sightings.ores if math.dist(ore, target) < 3)
            left = set(filter(self.is_quarry, left))
            target = next_block(actor.grid, actor.feet, left)

    async def search(self, found: Prospect) -> None:
        """Nothing known can be worked: look further afield, or say why that is no use."""
        actor = self.actor
        if self.deposit and self.deposit.cast and await cast_obsidian(actor):
            return
        if found.rejected["refused"] and actor.blacklist.narrow("refused", least=4):
            return  # the protected land may end sooner than was assumed
        del found.rejected["built"]  # the logs of a house are no trees, reachable or not
        if self.deposit:
            limit = _UNDERGROUND_SEARCH
        else:
            limit = _FRUITLESS - self.wasted if found.rejected else _OVERLAND_SEARCH
        if self.quest.ticks < limit and await explore(
            actor, self.quest, self.deposit, self.interrupted
        ):
            return
        if found.rejected or self.failed:
            raise self.unreachable(self.failed + found.rejected)
        radius = SIGHT_RANGE if self.sight.limited else found.radius
        furthest = round(self.quest.furthest)
        raise Failure(
            Reason.NOT_FOUND, actor.feet, self.step.item, radius=radius, furthest=furthest
        )

    def unreachable(self, causes: Counter[str]) -> Failure:
        cause = causes.most_common(1)[0][0]
        feet, item = self.actor.feet, self.step.item
        return Failure(Reason.UNREACHABLE, feet, item, count=causes.total(), cause=cause)

    def blocks_that_must_yield(self) -> float:
        """So many blocks without a single item is not bad luck."""
        drops = (drop for block in self.step.blocks for drop in self.actor.data.drops[block])
        chance = min((d.chance for d in drops if d.item in self.step.accepts), default=1.0)
        return 8 / max(chance, 0.02)
