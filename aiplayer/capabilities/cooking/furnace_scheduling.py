"""Deciding what to do about cooking: wait by it, work nearby, or share it among more furnaces."""

import math
from contextlib import suppress

from aiplayer.capabilities.cooking import smelt
from aiplayer.jobs.unattended import StepSkill
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.methods import MOST_FURNACES
from aiplayer.planning.resolver.resolve import Plan, Situation, single_craft
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import FURNACE, TABLE, Step
from aiplayer.planning.resolver.while_cooking import meanwhile, portion, worth_lighting
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import ownership, stations
from aiplayer_world.geometry import Pos

_LEAST_LOAD = 4  # items; a furnace takes about as long to make, set up and pack as one to cook
_STONE_PER_FURNACE = 8
_NEARBY = 20  # blocks


class Furnaces:
    """The loads that cook while the obtain loop does other things."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._older_loads = set(actor.landmarks.loads)

    def instead_of_waiting(
        self, situation: Situation, plan: Plan, stock: Stock
    ) -> tuple[Step, StepSkill] | None:
        """A load is lit and left."""
        step = _out_of_turn(self._actor, situation, plan, stock)
        if step is None:
            return None
        cooks = step.action == "cook"
        return step, smelt.light if cooks else self._actor.sources.source_of(step).run

    async def collect(self) -> bool:
        if furnace := _next_load(self._actor):
            await _fetch(self._actor, furnace)
        return furnace is not None

    async def wind_up(self) -> None:
        """A gift can meet the goals while a load that was lit for them still cooks."""
        lit = [pos for pos in self._actor.landmarks.loads if pos not in self._older_loads]
        with suppress(Failure):
            for furnace in lit:
                await _fetch(self._actor, furnace)


def _next_load(actor: Actor) -> Pos | None:
    """The furnace to go back to first. One far off waits until a plan needs what it holds."""
    due = [
        pos
        for pos, load in actor.landmarks.loads.items()
        if actor.job.reserved[load.item] or math.dist(pos, actor.feet) <= _NEARBY
    ]
    return min(due, key=lambda pos: actor.landmarks.loads[pos].ready_at, default=None)


async def _fetch(actor: Actor, furnace: Pos) -> None:
    if math.dist(actor.feet, furnace) > _NEARBY:
        await stations.pack_up(actor)
    await smelt.fetch(actor, furnace)


def _out_of_turn(actor: Actor, situation: Situation, plan: Plan, stock: Stock) -> Step | None:
    """A step that keeps the bot or a further furnace busy."""
    if not plan.steps:
        return None
    if step := _spread(actor, situation, plan, stock):
        return step
    if furnace := _next_load(actor):
        return meanwhile(
            plan.steps, stock, actor.landmarks.loads[furnace].ready_at - actor.world.tick
        )
    return worth_lighting(plan.steps, stock)


def _spread(actor: Actor, situation: Situation, plan: Plan, stock: Stock) -> Step | None:
    """A share of a long smelt, or a furnace for it out of the stone that the tunnel has given."""
    # While a load burns, the steps that wait for it come first in the plan.
    steps = plan.steps if _next_load(actor) else plan.steps[:1]
    cook = next((step for step in steps if step.station == FURNACE and stock.after([step])), None)
    if cook is None:
        return None
    spare = ownership.spare(actor)
    standing = stations.placed(actor).get(FURNACE)
    ready = stock.usable.get(FURNACE, 0) + (
        standing is not None and standing not in actor.landmarks.loads
    )
    stone = sum(spare[item] for item in actor.data.item_tags["stone_crafting_materials"])
    makings = Situation({**spare, TABLE: stock.usable.get(TABLE, 0)}, situation.stations)
    another = single_craft(actor.sources, ItemGoal(FURNACE, spare[FURNACE] + 1), makings)
    furnaces = min(
        ready + (stone // _STONE_PER_FURNACE if another else 0),
        MOST_FURNACES - len(actor.landmarks.loads),
        max(cook.count // _LEAST_LOAD, bool(actor.landmarks.loads and (ready or cook.count > 1))),
    )
    if furnaces + len(actor.landmarks.loads) < 2 or not furnaces:
        return None
    return portion(actor.data, cook, furnaces) if ready else another
