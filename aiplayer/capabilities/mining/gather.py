"""Getting raw materials out of the world. Felling, quarrying and mining are this one skill."""

import math
from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import replace

from loguru import logger

from aiplayer.capabilities.mining.haul import Haul
from aiplayer.capabilities.mining.mines import record_mine, revisit_mine
from aiplayer.capabilities.mining.obsidian import cast_obsidian
from aiplayer.capabilities.mining.ore_search import seek_ore
from aiplayer.capabilities.mining.ore_sight import OreSight
from aiplayer.capabilities.mining.upkeep import Upkeep
from aiplayer.capabilities.mining.working import work
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks.fenced import look_for_fences
from aiplayer.skills.crew import around
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import clicks, junk, tool_choice
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from aiplayer.skills.movement.explore import (
    SEARCHES,
    explore,
    not_found,
    pass_over,
    pass_over_hazards,
    quest_for,
)
from aiplayer.skills.movement.shafts import sinking
from aiplayer.skills.movement.shore import afloat, go_ashore
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.people import spare_the_ground_near_people, whereabouts
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import exactly
from aiplayer_pathfinding.mining.mineable import HOME, is_root, lies_in_doubt
from aiplayer_pathfinding.mining.prospect import (
    NO_TREE,
    TAKEN,
    Access,
    Prospect,
    Site,
    prospect,
)
from aiplayer_pathfinding.mining.sightings import SIGHT_RANGE
from aiplayer_pathfinding.protection.hazards import BORDER, SCULK
from aiplayer_pathfinding.protection.heaps import likeliest_heap
from aiplayer_pathfinding.protection.protected_land import NEIGHBOURS
from aiplayer_pathfinding.sites.stands import edge_of_home, open_ground, work_goal
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.landmarks import HOMES
from aiplayer_world.ticks import MINUTE

_log = logger.bind(category="mining")
_LEGS_PER_PROSPECT = 30
_FRUITLESS = 2 * MINUTE  # spent on sites that fail, with nothing gained, before saying so
_MOST_FAILED_SITES = 12
_NEARLY_THERE, _HILL = 8, 12  # blocks
_OVERLAND_SEARCH, _UNDERGROUND_SEARCH = 5 * MINUTE, 35 * MINUTE
_MATES_TICKS = 100  # between two looks at what other bots have left
_SITE_FAILURES = {
    **dict.fromkeys((*NO_WAY, Reason.OUT_OF_SIGHT, Reason.UNSAFE), "unreachable"),
    Reason.REFUSED: "refused",
    Reason.PROTECTED: "protected",
}
# Reasons that say nothing of the land further off.
_PEOPLES = frozenset({"built", "protected", NEIGHBOURS, HOME, BORDER, SCULK})
_TOLD_FIRST = {SCULK: -1, BORDER: 1, NO_TREE: 2}  # the lowest; any other reason is 0


async def gather(actor: Actor, step: Step) -> None:
    gathering = _Gathering(actor, step)
    TARGET_BLOCKS.set(actor, step.blocks)
    try:
        with gathering.sight.watching(), sinking(actor) if gathering.deposit else nullcontext():
            await gathering.run()
        del SEARCHES.of(actor)[step.blocks]
    except Failure as failure:
        if failure.reason in (Reason.NO_TOOL, Reason.WORN_TOOL):
            with suppress(Failure):  # what the tool's last strokes gave
                await gathering.haul.collect()
        raise
    finally:
        TARGET_BLOCKS.set(actor, frozenset())
        actor.grid.protection.heaps.clear()
        actor.crew.release(actor)
        if gathering.deposit and gathering.haul.struck:
            record_mine(actor, step.item)
    if not actor.dimension.trail.shaft_depth:  # there may be more to do below
        await tidy_up(actor)


async def go_to_the_face(actor: Actor, step: Step) -> None:
    """To within reach of the first block, breaking none of them. `gather` sees to any trouble."""
    if actor.grid.protection.home_at(actor.feet) or actor.grid.off_limits(actor.feet):
        return
    gathering = _Gathering(actor, step)
    with suppress(Failure):
        await look_for_fences(actor)
        if (site := (await gathering.prospect()).site) and not afloat(actor):
            await gathering.approach(site)


def _horizon(actor: Actor) -> int:
    """How many blocks out the server shows the land."""
    x, _, z = actor.feet
    gaps = (max(abs(cx - (x >> 4)), abs(cz - (z >> 4))) for cx, cz in actor.terrain.columns)
    return 16 * max(gaps)


def _note_findings(actor: Actor, item: str, feet: Pos, trigger: str, found: Prospect) -> None:
    _log.debug("Prospected for {} from {}: {}", item, feet, found)
    tally = {"radius": found.radius, "found": found.found, "rejected": dict(found.rejected)}
    actor.note("prospect", item=item, place=feet, trigger=trigger, **tally)
    for target, access, ticks, reason in found.verdicts:
        verdict = {"access": access, "ticks": ticks, "reason": reason}
        actor.note("choice", item=item, block=actor.terrain.name(target), place=target, **verdict)


class _Gathering:
    def __init__(self, actor: Actor, step: Step) -> None:
        self.actor = actor
        self.step = step
        self.haul = Haul(actor, step)
        self.deposit = self.haul.deposit
        self.sight = OreSight(actor, self.deposit)
        self.search_state = quest_for(actor, step.blocks)
        self.trigger = "start"  # why it is about to prospect
        self.walked_out = False
        self.upkeep = Upkeep(actor)
        self.at_sea = False  # with no shore to be found
        # Since the last gain: sites that failed, and the ticks that they took.
        self.failed: Counter[str] = Counter()
        self.wasted = 0

    def is_taken(self, pos: Pos) -> bool:
        return self.actor.crew.taken(self.actor, pos)

    def claim(self, site: Site) -> None:
        """In place of the last site. A vein may reach further than the blocks that were weighed."""
        actor, blocks = self.actor, site.blocks
        actor.crew.release(actor)
        cells = (cell for pos in blocks for cell in around(pos, 2)) if self.deposit else blocks
        actor.crew.claim(actor, (cell for cell in cells if not self.is_taken(cell)))

    async def run(self) -> None:
        actor = self.actor
        await self.haul.collect()
        if self.haul.enough():
            return
        if not (clicks.has_room_for(actor, self.step.accepts) or junk.junk_slots(actor)):
            raise Failure(Reason.FULL)  # now, and not at the end of a tunnel
        await look_for_fences(actor)
        # From home, the way out depends on where the site is.
        felling = not self.step.blocks.isdisjoint(actor.data.block_tags["logs"])
        if not (felling or actor.grid.protection.home_at(actor.feet)):
            await self.walk_out()
        while not self.haul.enough():
            before, tick = self.haul.held(), actor.world.tick
            if self.deposit:
                await self.sight.follow_vein()
                await self.upkeep.tend()
            found = await self.prospect()
            # The last drop has fallen meanwhile. It can wait if the next dig is made from here.
            if not (found.site and found.site.access is Access.IN_REACH):
                await self.haul.collect()
            if not (self.haul.enough() or await self.swim_ashore(found.site)):
                await (self.visit(found.site) if found.site else self.search(found))
            if self.haul.short() <= 0 or self.haul.is_strewn() or self.haul.held() == before:
                await self.haul.collect()
            await actor.pause_until(tick + 1)  # never spin within one tick
            if self.haul.held() > before:
                self.failed.clear()
                if self.deposit:
                    self.search_state.note_find()
                self.wasted = self.haul.broken = 0
            elif self.haul.is_barren():
                raise Failure(Reason.NO_GAIN, actor.feet, self.step.item)
        if felling:
            await self.haul.glean()

    async def swim_ashore(self, site: Site | None) -> bool:
        """If the next thing would be to dig down from where the bot floats. True if it did."""
        actor = self.actor
        digs = site.access is Access.BURIED and site.entry == actor.feet if site else self.deposit
        if not (digs and afloat(actor)) or self.at_sea:
            return False
        self.trigger = "ashore"
        self.at_sea = not await go_ashore(actor)
        return True

    async def walk_out(self) -> bool:
        """Leave a build, a zone or a claim on foot. False if the bot is on none, or stays on it."""
        actor = self.actor
        start = actor.feet
        if not actor.grid.off_limits(beside(start, Face.DOWN)):
            return False
        actor.doing(Stage.APPROACHING)  # exploring would say that nothing in sight can be had
        with tolerating(*_SITE_FAILURES):
            await travel(actor, open_ground(actor.grid, start), effort=1)
            return True
        return False

    async def leave_home(self, home: Pos, towards: Pos) -> None:
        with tolerating(*_SITE_FAILURES):
            await travel(self.actor, edge_of_home(self.actor.grid, home, towards))

    def interrupted(self) -> bool:
        """Asked between the legs of any way: whether there is cause to stop and think again."""
        if self.deposit is None:
            return self.haul.enough()
        return self.sight.has_news() or self.upkeep.is_due() or self.haul.enough()

    async def prospect(self) -> Prospect:
        actor = self.actor
        actor.doing(Stage.PROSPECTING)
        await look_for_fences(actor, afresh=False)
        tool_choice.brief_grid(actor)
        spare_the_ground_near_people(actor)
        self.sight.look(far=True)
        short, radius = self.haul.blocks_short(), actor.tuning.scan_radius
        feet, item, known = actor.feet, self.step.item, self.sight.known
        found = await actor.think(
            prospect(
                actor.grid,
                feet,
                self.step.blocks,
                short,
                radius,
                known,
                self.haul.states,
                self.is_taken,
            )
        )
        _note_findings(actor, item, feet, self.trigger, found)
        self.sight.weigh(found)
        return found

    async def visit(self, site: Site) -> None:
        """Go to a site and work it. One that fails is blacklisted, and the next is tried."""
        actor, began = self.actor, self.actor.world.tick
        if self.is_taken(site.target):  # while the bot was making up its mind
            self.trigger = "target gone"
            return
        self.claim(site)
        if self.deposit and lies_in_doubt(actor.grid, site.target):
            actor.grid.protection.heaps.append((site.target, _HILL))  # what has ore in it is land
        try:
            if await self.approach(site):
                await work(actor, self.haul, site, self.sight)
                self.trigger = "site worked out"
            else:
                self.trigger = "on the way" if self.haul.is_quarry(site.target) else "target gone"
        except Failure as failure:
            if failure.reason is Reason.CHANGED:
                self.trigger = "target gone"
                return
            if failure.reason not in _SITE_FAILURES:
                raise
            _log.debug("Gave up {}: {} at {}", site.target, failure.reason.name, failure.place)
            self.trigger = cause = _SITE_FAILURES[failure.reason]
            target = actor.target or site.target
            if not (
                actor.blacklist.against(Act.DIG, target) or actor.grid.protection.closed(target)
            ):
                actor.blacklist.add(Ban(Act.DIG, target, cause, radius=2))
            self.failed[cause] += 1
            self.wasted += 0 if self.deposit else actor.world.tick - began
            if self.wasted > _FRUITLESS or self.failed.total() >= _MOST_FAILED_SITES:
                raise self.unreachable(self.failed) from None

    async def approach(self, site: Site) -> bool:
        """False when it is time to prospect again instead."""
        actor, legs = self.actor, 0
        actor.doing(Stage.APPROACHING, site.target)
        if site.access is Access.IN_REACH:
            return True

        def reconsider() -> bool:
            nonlocal legs
            legs += not actor.grid.sinks  # a shaft that is half dug is not given up on a guess
            stale = legs > _LEGS_PER_PROSPECT and math.dist(actor.feet, site.target) > _NEARLY_THERE
            return (
                self.interrupted()
                or not self.haul.is_quarry(site.target)
                or (goal.buried and stale)
            )

        goal = work_goal(actor.grid, site.target, Act.DIG)
        if not goal.reached(site.entry):
            goal = replace(goal, buried=site.access is Access.BURIED or self.step.underground)
            if home := actor.grid.protection.home_at(site.entry):
                await self.leave_home(home, site.target)
            elif not await travel(actor, exactly(site.entry), self.interrupted, effort=1):
                return False
        return await travel(actor, goal, reconsider, effort=1)

    async def search(self, found: Prospect) -> None:
        """Nothing known can be worked: look further afield, or say why that is no use."""
        actor = self.actor
        if heap := likeliest_heap(actor.grid, found.doubted, whereabouts(actor)):
            actor.grid.protection.heaps.append(heap)
            self.trigger = "nothing wilder"
            return
        if not found.rejected[TAKEN]:
            self.tell_what_is_spared(found)
            pass_over_hazards(actor, self.search_state, found, self.step.item)
        if self.deposit and self.deposit.cast and await cast_obsidian(actor):
            return
        self.trigger = "explored"
        if found.rejected.pop(TAKEN, 0) and not self.deposit:  # sooner free than another is found
            actor.doing(Stage.WAITING)
            await actor.pause(_MATES_TICKS)
            return
        if not self.walked_out and (home := actor.grid.protection.home_at(actor.feet)):
            self.walked_out, self.search_state.homeward = True, False
            actor.doing(Stage.EXPLORING)
            await self.leave_home(home, actor.feet)
            return
        if not self.walked_out and await self.walk_out():
            self.walked_out = True
            return
        if found.rejected["refused"] and actor.grid.protection.narrow_claims():
            return
        if self.deposit and await revisit_mine(
            actor, self.step.item, self.search_state, self.interrupted
        ):
            self.trigger = "old mine"
            return
        del found.rejected[NO_TREE]
        if self.deposit:
            limit = _UNDERGROUND_SEARCH
        elif found.rejected.keys() <= _PEOPLES:
            limit = _OVERLAND_SEARCH
        else:
            limit = _FRUITLESS - self.wasted
        if self.search_state.ticks < limit and await (
            seek_ore(actor, self.search_state, self.deposit, self.interrupted)
            if self.deposit
            else explore(actor, self.search_state, self.interrupted)
        ):
            return
        if found.rejected or self.failed:
            raise self.unreachable(self.failed + found.rejected)
        radius = SIGHT_RANGE if self.sight.limited else min(found.radius, _horizon(actor))
        raise not_found(actor, self.search_state, self.step.item, radius)

    def tell_what_is_spared(self, found: Prospect) -> None:
        actor = self.actor
        spared = [each for each in found.verdicts if each.reason in (*_PEOPLES, NO_TREE)]
        spared = [each for each in spared if not is_root(actor.grid, each[0])]  # as all roots are
        if spared and (self.deposit is None or self.deposit.cast):  # of ore there is always more
            place, _, _, cause = min(spared, key=lambda each: _TOLD_FIRST.get(each.reason, 0))
            block = actor.terrain.name(place)
            item = block if block in actor.data.items.by_name else self.step.item
            pass_over(
                actor,
                self.search_state,
                "built" if cause == NO_TREE else cause,
                item=item,
                place=place,
            )

    def unreachable(self, causes: Counter[str]) -> Failure:
        """Most of any world lies beyond its border, so the cause is what holds inside it."""
        cause = max(causes, key=lambda each: (each != BORDER, causes[each]))
        feet, item = self.actor.feet, self.step.item
        failure = Failure(Reason.UNREACHABLE, feet, item, count=causes.total(), cause=cause)
        if causes[BORDER] and cause != BORDER:
            failure.facts["left"] = self.hemmed_in(cause)
        return failure

    def hemmed_in(self, cause: str) -> dict[str, object]:
        """The words for a border that leaves only land which is ruled out for this cause."""
        actor = self.actor
        homes = {name: at for name, at in actor.landmarks.places.items() if name in HOMES}
        if cause != HOME or not homes:
            return {"saying": "rest_beyond_border"}
        name = min(homes, key=lambda each: math.dist(homes[each], actor.feet))
        return {"saying": "home_fills_border", "radius": actor.tuning.home_radius, "name": name}
