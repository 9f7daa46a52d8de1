"""Noticing in mid-step that something from outside has made the step wrong."""

import math
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import replace

from aiplayer.capabilities.obtain.observe import lent_tools, usable
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.pacing import paced
from aiplayer.planning.resolver.resolve import Plan, solve
from aiplayer.planning.resolver.situation import SEARCH_TICKS, Situation
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import junk, stations
from aiplayer.skills.stage import Stage

MIRAGE = "none of what is in sight can be had"
_EVERY = 30  # ticks between looks at the backpack, the chests and the stations
_TELEPORT = 8  # blocks in one tick; the fastest fall covers 4


class ReplanTriggers:
    """Asked once a tick. A change counts only if a plan made now would do less of the step."""

    def __init__(
        self, actor: Actor, goals: Sequence[ItemGoal], situation: Situation, plan: Plan, step: Step
    ) -> None:
        self._actor = actor
        self._goals = goals
        self._situation = situation
        self._step = step
        self._planned = self._share(plan)
        self._position = actor.world.motion.position
        self._next_look = actor.world.tick + _EVERY
        self._chests = dict(actor.landmarks.chests)
        self._held = usable(actor)
        # What the step gets, spends or digs up on its way is its own affair.
        self._own = {step.item, *step.accepts, *step.consumes, *step.fuel, *step.returns}
        self._own |= {*junk.SCAFFOLDING, *situation.stations, *filter(None, [step.station])}
        self._replanning: Generator[None, None, Plan] | None = None
        self.found: str | None = None

    def __call__(self) -> bool:
        self.found = self._moved() or self._misled() or self._changed()
        return self.found is not None

    def _moved(self) -> str | None:
        before, self._position = self._position, self._actor.world.motion.position
        return "teleported" if math.dist(before, self._position) > _TELEPORT else None

    def _misled(self) -> str | None:
        """What was in sight has turned out to be a wall, or out of reach."""
        step = self._step
        counted_on = step.blocks and not step.underground and step.trip < SEARCH_TICKS
        return MIRAGE if counted_on and self._actor.stage is Stage.EXPLORING else None

    def _changed(self) -> str | None:
        actor, step = self._actor, self._step
        if self._replanning:
            return self._think_on(self._replanning)
        if actor.world.tick < self._next_look or actor.sources.source_of(step).brief:
            return None
        self._next_look = actor.world.tick + _EVERY
        if actor.landmarks.chests != self._chests:
            return "the chests have changed"
        now = self._now()
        if now == self._situation:
            return None
        self._situation = now
        by_hand = all(actor.data.can_harvest(None, block) for block in step.blocks)
        if step.lent and by_hand and all(lent.stack != step.lent for lent in now.lent_tools):
            return "the tool is gone"
        if step.tool and by_hand and not now.inventory.get(step.tool):
            return "the tool is gone"  # a dig that needs it notices that by itself
        return self._think_on(paced(solve(actor.sources, self._goals, now)))

    def _think_on(self, replanning: Generator[None, None, Plan]) -> str | None:
        """A tick's share, while the step goes on."""
        self._replanning = replanning
        try:
            next(replanning)
        except StopIteration as finished:
            self._replanning = None
            return "less is needed" if self._share(finished.value) < self._planned else None
        return None

    def _now(self) -> Situation:
        before, self._held = self._held, usable(self._actor)
        inventory = Counter(self._situation.inventory)
        for item in sorted((before.keys() | self._held.keys()) - self._own):
            inventory[item] += self._held[item] - before[item]
        placed = self._situation.stations.union(stations.placed(self._actor))
        lent, known = lent_tools(self._actor), self._situation.lent_tools
        if [each.stack for each in lent] == [each.stack for each in known]:
            lent = known  # their wear is the step's own affair
        return replace(self._situation, inventory=+inventory, stations=placed, lent_tools=lent)

    def _share(self, plan: Plan) -> int:
        """How many of the step's items a plan gets in the same way."""
        step = self._step
        items = step.accepts | {step.item}
        return sum(s.count for s in plan.steps if s.action == step.action and s.item in items)
