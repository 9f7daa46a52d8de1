"""Deciding what to do about cooking: wait by it, work nearby, or share it among more furnaces."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from loguru import logger

from aiplayer.capabilities.cooking import smelt, stints
from aiplayer.capabilities.cooking.furnace_supply import NEARBY, FurnaceSupply, Readiness
from aiplayer.capabilities.cooking.many_furnaces import light_each
from aiplayer.jobs.unattended import StepSkill
from aiplayer.planning.resolver.fuel import more_for_sharing
from aiplayer.planning.resolver.furnace_loads import (
    HANDLING_TICKS,
    Load,
    Sharing,
    as_step,
    burn_ticks,
    ovens_for,
    share_out,
)
from aiplayer.planning.resolver.resolve import Plan, Situation
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import FURNACE, Step
from aiplayer.planning.resolver.while_cooking import meanwhile, worth_lighting
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import stations
from aiplayer.skills.inventory.stations import FURNACES
from aiplayer.skills.players.base import is_at_a_base
from aiplayer.skills.state.variables import PerJob
from aiplayer_world.geometry import Pos

_WORTH_A_CHORE = 20  # ticks of waiting, in which a station that is done with is packed
_WORTH_A_STINT = 300  # ticks of waiting
_A_COALS_WORTH = 8  # items
Turn = tuple[Step, StepSkill]

_OLDER_LOADS = PerJob[frozenset[Pos] | None](lambda: None)  # a reflex begins the loop anew


class Furnaces:
    """The loads that cook while the obtain loop does other things."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        if _OLDER_LOADS.of(actor) is None:
            _OLDER_LOADS.set(actor, frozenset(actor.landmarks.loads))
        self._still_needed: Collection[str | None] = ()  # the stations that the plan works at
        self._multiplies = True  # until one more could not be made or placed
        self._has_room = True  # until its furnaces have taken every spot, or walled it in
        self._stinted: set[Pos] = set()  # the loads for which it has had a stint of mining

    def instead_of_waiting(self, situation: Situation, plan: Plan, stock: Stock) -> Turn | None:
        """A step that keeps the bot or a further furnace busy. A load is lit and left."""
        needed = {step.station for step in plan.steps}
        self._still_needed = needed if needed.isdisjoint(FURNACES) else needed | {FURNACE}
        if not plan.steps:
            return None
        if burning := _due(self._actor):
            return self._while_they_burn(burning, situation, plan.steps, stock)
        return self._before_any_burns(situation, plan.steps, stock)

    def _before_any_burns(
        self, situation: Situation, steps: Sequence[Step], stock: Stock
    ) -> Turn | None:
        first, early = steps[0], worth_lighting(steps, stock)
        cook = early or first
        ready = cook.station in FURNACES and stock.after([cook])
        if ready and (turn := self._share(cook, situation, _time_away(steps, stock, cook))):
            return turn
        if early:
            return early, smelt.light
        if not (more := more_for_sharing(self._actor.data, steps, stock)):
            return None
        actor, longer = self._actor, (first.part(first.count + more), *steps[1:])
        step = actor.sources.source_of(first).prepared(actor, longer, situation, False)
        return step, actor.sources.source_of(step).run

    def _while_they_burn(
        self, burning: Sequence[Pos], situation: Situation, steps: Sequence[Step], stock: Stock
    ) -> Turn | None:
        """The steps that wait for the loads come first in the plan."""
        actor, ready = self._actor, [step for step in steps if stock.after([step])]
        by_them = math.dist(actor.feet, burning[0]) <= NEARBY
        cook = next((step for step in ready if step.station in FURNACES), None)
        if (
            cook
            and by_them
            and (turn := self._share(cook, situation, _time_away(steps, stock, cook)))
        ):
            return turn
        wait = _ticks_to_wait(actor, burning)
        if step := meanwhile(steps, stock, wait):
            return step, actor.sources.source_of(step).run
        if not by_them or wait < _WORTH_A_STINT or self._stinted.issuperset(burning):
            return None
        self._stinted = set(burning)
        stint = partial(stints.mine_until, furnace=burning[0], ready_at=actor.world.tick + wait)
        return (step, stint) if (step := stints.mining_to_begin(actor.data, steps, stock)) else None

    async def collect(self) -> bool:
        """The load that is ready first. Stations that are done with are packed meanwhile."""
        actor = self._actor
        if not (due := _due(actor)):
            return False
        wait = actor.landmarks.loads[due[0]].ready_at - actor.world.tick
        if math.dist(actor.feet, due[0]) > NEARBY:
            await stations.pack_up(actor)
        elif wait > _WORTH_A_CHORE:
            await stations.pack_up(actor, but=self._still_needed)
        await smelt.fetch(actor, due[0])
        if len(due) > 1 and FURNACE not in self._still_needed:
            await stations.dig_up(actor, due[0], seen_empty=True)
        return True

    async def wind_up(self) -> None:
        """A gift can meet the goals while a load that was lit for them still cooks."""
        for furnace in _lit_for_this_job(self._actor):
            with suppress(Failure):
                await smelt.fetch(self._actor, furnace)

    def _share(self, cook: Step, situation: Situation, no_hurry: float) -> Turn | None:
        """Light the furnaces at hand, or see to one more. None if one furnace is all it takes."""
        actor, supply = self._actor, FurnaceSupply(self._actor, situation)
        if FURNACE not in (paces := ovens_for(actor.data, cook)):
            return None
        # At a base its stone is not rubble, and the owner would rather wait a little.
        may_make = self._multiplies and (cook.count > _A_COALS_WORTH or not is_at_a_base(actor))
        furnaces = supply.ovens(paces, cook.count, may_make=may_make, may_place=self._has_room)
        if len(furnaces) < 2:
            return None
        fuel = Counter(cook.fuel) + supply.spare_fuel()
        overheads = [oven.overhead for oven in furnaces]
        each = [paces[oven.station] for oven in furnaces]

        def shared(fuel: Counter[str]) -> Sharing:
            burns = burn_ticks(actor.data, fuel)
            return share_out(cook.count, paces[FURNACE], fuel, burns, overheads, no_hurry, each)

        sharing = shared(fuel)
        if self._multiplies and (planks := supply.log_for_fuel()):
            with_them = shared(fuel + Counter({planks.item: planks.count}))
            if with_them.ticks + planks.ticks < sharing.ticks:
                return self._towards([planks])
        loads: dict[Readiness, list[Step]] = {readiness: [] for readiness in Readiness}
        for (_, readiness, station), load in zip(furnaces, sharing.loads, strict=True):
            there = replace(cook, station=station, cook_ticks=paces[station])
            loads[readiness] += [as_step(there, load)] * bool(load.count)
        counts = [load.count for load in sharing.loads if load.count]
        logger.debug("Sharing {} as {}, for {:.0f} ticks", cook.item, counts, sharing.ticks)
        if crafted := len(loads[Readiness.TO_CRAFT]):
            return self._towards(supply.steps_to_make(crafted))
        if at_hand := loads[Readiness.AT_HAND]:
            alone = at_hand[0].count == cook.count and not actor.landmarks.loads
            as_planned = alone and at_hand[0].station == cook.station
            return None if as_planned else self._lighting(cook, at_hand)
        if not (quarried := len(loads[Readiness.TO_QUARRY])):
            return None
        all_at_once = supply.stone_is_a_trip() and supply.steps_to_make(quarried)
        return self._towards(all_at_once or supply.steps_to_make(1))

    def _lighting(self, cook: Step, loads: Sequence[Step]) -> Turn:
        fuel = sum((Counter(load.fuel) for load in loads), Counter[str]())

        async def light(actor: Actor, _: Step) -> None:
            before = len(actor.landmarks.loads)
            try:
                await light_each(actor, loads)
            except Failure as failure:
                if failure.reason is Reason.NO_ROOM and actor.landmarks.loads and self._has_room:
                    self._has_room = False
                elif len(actor.landmarks.loads) == before or failure.reason is Reason.FULL:
                    raise
                self._make_do(failure)

        return as_step(cook, Load(sum(load.count for load in loads), fuel)), light

    def _towards(self, making: Sequence[Step]) -> Turn | None:
        async def attempt(actor: Actor, step: Step) -> None:
            try:
                await actor.sources.source_of(step).run(actor, step)
            except Failure as failure:
                self._make_do(failure)

        return (making[0], attempt) if making else None

    def _make_do(self, failure: Failure) -> None:
        logger.debug("Making do with the furnaces that there are: {}", failure.reason.name)
        self._multiplies = False


def _lit_for_this_job(actor: Actor) -> list[Pos]:
    return [pos for pos in actor.landmarks.loads if pos not in (_OLDER_LOADS.of(actor) or ())]


def _due(actor: Actor) -> list[Pos]:
    """The loads to go back to, the first ready first.

    One far off waits until a plan needs it. No plan names the bot's own meals once they cook.
    """
    loads, items = actor.landmarks.loads, actor.data.items
    meals = {pos for pos in _lit_for_this_job(actor) if items.of(loads[pos].item).food}
    due = (
        pos
        for pos, load in loads.items()
        if actor.job.reserved[load.item] or pos in meals or math.dist(pos, actor.feet) <= NEARBY
    )
    return sorted(due, key=lambda pos: loads[pos].ready_at)


def _ticks_to_wait(actor: Actor, due: Sequence[Pos]) -> float:
    """The time that it would stand idle, between emptying the one and the next."""
    ready = (actor.landmarks.loads[pos].ready_at - actor.world.tick for pos in due)
    return max(ticks - number * HANDLING_TICKS / 2 for number, ticks in enumerate(ready))


def _time_away(steps: Sequence[Step], stock: Stock, cook: Step) -> float:
    """For which it will leave this cook anyway, so that there is no hurry."""
    leaves = meanwhile([step for step in steps if step.origins], stock, cook.ticks)
    return leaves.ticks if leaves else 0
