"""Getting raw materials out of the world. Felling, quarrying and mining are this one skill."""

import math
from collections import Counter
from dataclasses import replace

from loguru import logger

from aiplayer.planning.steps import Step
from aiplayer.skills import clicks, interaction, kit
from aiplayer.skills.actor import Actor, Sight, Stage
from aiplayer.skills.collect import collect, drops_of
from aiplayer.skills.explore import Explorer
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.travel import travel
from pathfinding.blacklist import MINUTE, Act, Ban
from pathfinding.deposits import deposit_of
from pathfinding.goals import exactly
from pathfinding.prospect import Access, Prospect, Site, next_block, prospect
from pathfinding.stands import work_goal
from world.geometry import Pos

_LEGS_PER_PROSPECT = 30
_FRUITLESS = 2 * MINUTE  # spent on sites that fail, with nothing gained, before saying so
_MOST_FAILED_SITES = 12
_FALSE_ORES_BELIEVED = 3
_SEARCH_TICKS = {False: 5 * MINUTE, True: 25 * MINUTE}  # by whether it goes underground
_SITE_FAILURES = frozenset(
    {Reason.NO_ROUTE, Reason.STUCK, Reason.OUT_OF_SIGHT, Reason.UNSAFE, Reason.REFUSED}
)


async def gather(actor: Actor, step: Step) -> None:
    actor.quarry = step.blocks
    try:
        await _Gathering(actor, step).run()
    finally:
        actor.quarry = frozenset()


class _Gathering:
    def __init__(self, actor: Actor, step: Step) -> None:
        self.actor = actor
        self.step = step
        self.deposit = deposit_of(step.blocks)
        self.explorer = Explorer(actor, self.deposit)
        self.mask = actor.data.blocks.mask(step.blocks)
        self.began = actor.world.tick
        self.wanted = self.held() + step.count
        self.failed: Counter[Reason] = Counter()  # sites, since the last gain
        self.wasted = 0  # ticks spent on them
        self.broken = 0  # blocks, since the last gain

    def held(self) -> int:
        return self.actor.inventory.count(self.step.accepts)

    def enough(self) -> bool:
        return self.held() >= self.wanted

    def lying(self) -> int:
        drops = drops_of(self.actor, self.step.accepts, self.began)
        return sum(drop.item.count if drop.item else 1 for drop in drops)

    @property
    def by_sight(self) -> bool:
        return self.deposit is not None and self.actor.habits.sight is Sight.VISIBLE

    async def run(self) -> None:
        actor = self.actor
        while not self.enough():
            before = self.held()
            await collect(actor, self.step.accepts, self.began, self.enough)
            if not self.enough():
                self.check_pickaxe()
                found = await self.prospect()
                await (self.visit(found.site) if found.site else self.search(found))
                await collect(actor, self.step.accepts, self.began, self.enough)
            if self.held() > before:
                self.failed.clear()
                self.wasted = self.broken = 0
            elif self.broken >= self.blocks_that_must_yield():
                raise Failure(Reason.NO_GAIN, actor.feet, self.step.item, broken=self.broken)

    async def prospect(self) -> Prospect:
        actor = self.actor
        actor.doing(Stage.PROSPECTING)
        kit.brief_grid(actor)
        self.look_around()
        known = actor.sightings.ores if self.by_sight else None
        short, radius = self.wanted - self.held(), actor.habits.scan_radius
        found = await actor.think(
            prospect(actor.grid, actor.feet, self.step.blocks, short, radius, known)
        )
        site = found.site
        logger.debug(
            "Prospected for {} from {}: {} within {}, rejected {}, chose {}",
            *(self.step.item, actor.feet, found.found, found.radius, dict(found.rejected)),
            site and (site.target, site.access.value, site.entry, round(site.ticks)),
        )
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
            actor.blacklist.add(Ban(Act.DIG, site.target, "unreachable", radius=2))
            self.failed[failure.reason] += 1
            self.wasted += actor.world.tick - began
            if self.wasted > _FRUITLESS or self.failed.total() >= _MOST_FAILED_SITES:
                raise self.unreachable(self.failed.total(), Counter()) from None

    async def approach(self, site: Site) -> bool:
        """False when it is time to prospect again instead: the way has shown something new."""
        actor = self.actor
        actor.doing(Stage.APPROACHING, site.target)
        legs, seen = 0, len(actor.sightings.ores)
        buried = site.access is Access.BURIED

        def reconsider() -> bool:
            nonlocal legs
            legs += 1
            self.check_pickaxe()
            self.look_around()
            gone = not self.mask[actor.terrain.get(*site.target)]
            far = math.dist(actor.feet, site.target) > 8
            stale = far and buried and self.deposit is not None and legs > _LEGS_PER_PROSPECT
            return gone or stale or self.enough() or len(actor.sightings.ores) > seen

        if site.access is not Access.IN_REACH:
            goal = work_goal(actor.grid, site.target, Act.DIG)
            if not goal.reached(site.entry):
                await travel(actor, exactly(site.entry), self.enough, effort=1)
                goal = replace(goal, buried=buried or self.deposit is not None)
            if not await travel(actor, goal, reconsider, effort=2):
                vanished = actor.terrain.get(*site.target)
                if buried and not self.mask[vanished] and actor.data.blocks.boxes(vanished):
                    self.doubt_the_scan()
                return False
        return True

    async def work(self, site: Site) -> None:
        actor = self.actor
        left, target = set(site.blocks), site.target
        while True:
            actor.doing(Stage.DIGGING, target)
            if not clicks.has_room_for(actor, self.step.accepts):
                await clicks.make_room(actor, 3)
            await interaction.dig(actor, target)
            self.broken += 1
            self.look_around(at_once=True)
            if self.held() + self.lying() >= self.wanted:
                return
            if self.by_sight:
                left |= {ore for ore in actor.sightings.ores if math.dist(ore, target) < 3}
            left = {pos for pos in left if self.mask[actor.terrain.get(*pos)]}
            following: Pos | None = next_block(actor.grid, actor.feet, left)
            if following is None:
                return
            target = following

    async def search(self, found: Prospect) -> None:
        """Nothing known can be worked: look further afield, or say why that is no use."""
        actor = self.actor
        if self.deposit and not self.by_sight and not found.found:
            self.abandon_the_scan()
        seen = len(actor.sightings.ores)

        def sighted() -> bool:
            self.check_pickaxe()
            self.look_around()
            return len(actor.sightings.ores) > seen or self.enough()

        limit = _SEARCH_TICKS[self.deposit is not None]
        if found.found and not self.deposit:
            limit = _FRUITLESS - self.wasted
        if self.explorer.ticks < limit and await self.explorer.outing(sighted):
            return
        if found.found:
            raise self.unreachable(found.found, found.rejected)
        radius = round(self.explorer.furthest) + (0 if self.by_sight else found.radius)
        raise Failure(Reason.NOT_FOUND, actor.feet, self.step.item, radius=radius)

    def unreachable(self, count: int, rejected: Counter[str]) -> Failure:
        causes = rejected + Counter(refused=self.failed[Reason.REFUSED])
        cause = causes.most_common(1)[0][0] if causes else "unreachable"
        return Failure(
            Reason.UNREACHABLE, self.actor.feet, self.step.item, count=count, cause=cause
        )

    def look_around(self, at_once: bool = False) -> None:
        if self.by_sight:
            self.actor.sightings.look(self.actor.world.motion.eye, self.mask, at_once)

    def check_pickaxe(self) -> None:
        """A tunnel needs a sound pickaxe; a wooden one will do only while stone cannot be had."""
        if self.deposit is None:
            return
        tiers, held, tags = (
            kit.pickaxe_tiers(self.actor),
            self.actor.inventory,
            self.actor.data.item_tags,
        )
        handle = held.count("stick") >= 2 or held.count(tags["logs"] | tags["planks"]) >= 2
        better = handle and held.count(tags["stone_tool_materials"]) >= 3
        if not tiers or (max(tiers) == 0 and better and self.step.tool != "wooden_pickaxe"):
            raise Failure(Reason.WORN_TOOL)

    def doubt_the_scan(self) -> None:
        self.actor.habits.false_ores += 1
        if self.deposit and self.actor.habits.false_ores >= _FALSE_ORES_BELIEVED:
            self.abandon_the_scan()

    def abandon_the_scan(self) -> None:
        habits = self.actor.habits
        if habits.sight is Sight.SCAN:
            habits.sight = Sight.VISIBLE
            for tell in habits.on_scan_abandoned:
                tell()

    def blocks_that_must_yield(self) -> float:
        """So many blocks without a single item is not bad luck."""
        drops = (drop for block in self.step.blocks for drop in self.actor.data.drops[block])
        chance = min((d.chance for d in drops if d.item in self.step.accepts), default=1.0)
        return 8 / max(chance, 0.02)
