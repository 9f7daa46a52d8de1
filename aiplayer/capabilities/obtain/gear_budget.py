"""What the bot may spend on gear of its own, and when it had better stop trying."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from loguru import logger

from aiplayer.capabilities.gear import borrowing
from aiplayer.capabilities.obtain import observe, supplies
from aiplayer.capabilities.obtain.danger import danger_to
from aiplayer.jobs.recovery import KitChoice, Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, goals_in, members
from aiplayer.planning.resolver.investment import (
    ANY_MATERIAL,
    CHEAP,
    Investment,
    Kit,
    Means,
    cheap_makings,
)
from aiplayer.planning.resolver.makings import makings
from aiplayer.planning.resolver.methods import STATION_TICKS
from aiplayer.planning.resolver.pacing import paced
from aiplayer.planning.resolver.resolve import Plan, Situation
from aiplayer.planning.resolver.risk import Danger, worth
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, Remedy
from aiplayer.skills.inventory import eat, junk, kit, ownership
from aiplayer.skills.inventory.provenance import Origin
from aiplayer.skills.state.variables import PerDimension
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE

_ROOM = 6  # slots, for a tool and its makings
_MOST_STEPS = 80  # for one kit; a suit of armour takes about 30 from empty hands
_MOST_SETBACKS = 3
_PLENTY = 64  # blocks of an ore in one scan; where there are so many, there are more
_OVERRUN = 3  # times a step's estimate

_ASKED = PerDimension[bool](bool)  # for leave to borrow


class GearBudget:
    """Gear is never worth the order: after a setback, the task goes on with what it has."""

    def __init__(self, actor: Actor, task: Task, recovery: Recovery) -> None:
        self._actor = actor
        self._task = task
        self._recovery = recovery
        self._needed: set[str] | None = None  # what a plan with no new gear gets, if any is made
        self._making: set[str] = set()
        self._steps = 0
        if recovery.brought is None:
            recovery.brought = actor.inventory.counts()

    async def borrow(self, goals: Sequence[ItemGoal], situation: Situation, plain: Plan) -> bool:
        """Fetch a piece from a chest, if that pays and the owner lends. True if it has been."""
        actor, recovery = self._actor, self._recovery
        if not (recovery.invests and any(step.origins for step in plain.steps)):
            return False
        investment = Investment(actor.sources, goals, situation, plain, Means({}))
        for loan in borrowing.upgrades(actor):
            item, walk = loan.piece.item, 2 * math.dist(actor.feet, loan.chest) * STEP
            if item in recovery.left_in_chests or loan in recovery.loans:
                continue
            if investment.gain_from(item, self._danger(situation)) <= walk + STATION_TICKS:
                continue
            facts = {"place": loan.chest, "stacks": [loan.piece]}
            if borrowing.leave_for(actor, loan.chest, item):
                recovery.loans.add(loan)  # one try
                actor.note("say", saying="borrowing", **facts)
                with suppress(Failure):
                    await borrowing.borrow(actor, loan)
                recovery.kit = None
                return True
            if not _ASKED.of(actor):  # the order does not wait for the answer
                _ASKED.set(actor, True)
                actor.note("say", saying="could_borrow", **facts)
        return False

    async def improve(self, goals: Sequence[ItemGoal], situation: Situation, plain: Plan) -> Plan:
        """The plan with the gear that pays."""
        actor, recovery = self._actor, self._recovery
        needed = supplies.to_make(actor, plain.steps)
        needed = [goal for goal in needed if goal.item not in recovery.forgone]
        plan = await self._choose(goals, situation, plain, tuple(needed))
        while unseen := self._unseen_makings(situation, plan, plain):
            recovery.afar |= await observe.scan_for(actor, unseen)
            distances = {**recovery.afar, **(situation.distances or {})}
            situation, recovery.kit = replace(situation, distances=distances), None
            plan = await self._choose(goals, situation, plain, tuple(needed))
        while scarce := await self._of_scarce_ore(plan, plain) - recovery.forgone:
            recovery.forgone, recovery.kit = recovery.forgone | scarce, None
            plan = await self._choose(goals, situation, plain, tuple(needed))
        task, had = self._task, kit.counts(actor)
        chosen = (goal for goal in plan.kit if goal not in needed)
        totals = Counter({goal.item: had[goal.item] + goal.count for goal in chosen})
        self._recovery.kit = KitChoice(totals, len(task.finished_steps), task.last_failure)
        self._making = {goal.item for goal in plan.kit}
        self._steps = self._steps + 1 if plan.kit else 0
        self._recovery.invests &= self._steps < _MOST_STEPS
        if plan.kit:
            self._needed = {item for step in plain.steps for item in (step.item, *step.accepts)}
        return plan

    def forget(self) -> None:
        self._needed = None

    def is_detour(self, step: Step | None) -> bool:
        return bool(step and self._needed is not None and step.item not in self._needed)

    def deadline(self, step: Step) -> float:
        allowed = MINUTE + _OVERRUN * step.ticks if self.is_detour(step) else math.inf
        return self._actor.world.tick + allowed

    def gives_up(self, step: Step | None, failure: Failure) -> bool:
        """Whether the failure was the gear's alone. What would take that step is done without."""
        routine = failure.reason is Reason.CHANGED or failure.reason.remedy is Remedy.NEW_PICKAXE
        if routine or step is None or not self.is_detour(step):
            return False
        data, items = self._actor.data, self._making
        served = {item for item in items if step.item in makings(data, item) | {item}}
        self._recovery.forgone |= served or items
        self._recovery.setbacks += 1
        self._recovery.invests &= self._recovery.setbacks < _MOST_SETBACKS
        return True

    async def _choose(
        self, goals: Sequence[ItemGoal], situation: Situation, plain: Plan, needed: Kit
    ) -> Plan:
        actor = self._actor
        investment = Investment(actor.sources, goals, situation, plain, self._means(goals))
        rest = self._rest_of_the_kit()
        if rest is not None:
            plan = await actor.think(paced(investment.with_kit(needed + rest)))
            if plan:
                return plan
        best = await actor.think(paced(investment.weigh(self._danger(situation), needed)))
        if best.kit:
            logger.debug("Task {}: it pays to make {}", self._task.id, best.kit)
        return best

    def _unseen_makings(self, situation: Situation, plan: Plan, plain: Plan) -> frozenset[str]:
        """Trees or ore that only the gear needs, and that it has yet to look for far and wide."""
        known = {*self._recovery.afar, *(situation.distances or ()), *situation.everywhere}
        known.update(*(step.blocks for step in plain.steps))
        scans = self._actor.tuning.sight is Sight.SCAN
        seen = (step for step in plan.steps if not step.underground or (scans and step.tunnels))
        sought = (step.blocks for step in seen if step.blocks)
        return next((blocks for blocks in sought if blocks.isdisjoint(known)), frozenset())

    async def _of_scarce_ore(self, plan: Plan, plain: Plan) -> set[str]:
        """The gear that takes ore which the order needs, where a scan shows too little for both."""
        actor, scarce = self._actor, set[str]()
        if actor.tuning.sight is not Sight.SCAN:
            return scarce
        for ore, blocks in {step.item: step.blocks for step in plain.steps if step.tunnels}.items():
            with_gear, without = (
                sum(step.count for step in each.steps if step.item == ore) for each in (plan, plain)
            )
            if with_gear <= without or not actor.inventory.count(ore):
                continue  # until it has been down there, the ore may lie beyond the scan
            enough = min(with_gear, _PLENTY)
            if len(await observe.nearest(actor, blocks, enough)) < enough:
                scarce |= {goal.item for goal in plan.kit if ore in makings(actor.data, goal.item)}
        return scarce

    def _rest_of_the_kit(self) -> Kit | None:
        """A choice stands through crafts and felling. None: it is time to weigh again."""
        task, choice = self._task, self._recovery.kit
        if not (choice and self._recovery.invests) or task.last_failure is not choice.failure:
            return None
        if any(s.underground or s.mobs or s.chest for s in task.finished_steps[choice.steps :]):
            return None
        return goals_in(choice.totals - kit.counts(self._actor))

    def _danger(self, situation: Situation) -> Danger:
        return danger_to(self._actor, worth(self._actor.sources, situation))

    def _means(self, goals: Sequence[ItemGoal]) -> Means:
        """Wood and stone that nobody has handed it, and whatever it has mined for this task."""
        actor, goods, data = self._actor, self._task.goods, self._actor.data
        cheap, held = cheap_makings(data), actor.inventory.counts()
        brought = (self._recovery.brought or Counter()) + goods.withdrawn
        wanted = frozenset().union(*(members(data, goal.item) for goal in goals))
        own = observe.cooking(actor)
        for item, count in ownership.stock(actor).items():
            origins = ownership.origins(actor, Stack(item, 1))
            others = max(
                origins.total() - origins[Origin.OWN] - origins[Origin.UNKNOWN],
                min(brought[item], count) if item in wanted or item not in cheap else 0,
                0 if item in wanted else actor.ordered[item],
            )
            own[item] += count - others
        own |= Counter({stack.item: held[stack.item] for stack in eat.larder(actor)})
        # Ingots out of the owner's ore cannot be told from those out of its own.
        mixed = (brought - held).keys() & (makings(data, "iron_ingot") | makings(data, "diamond"))
        room = actor.inventory.free_slots() + len(junk.junk_slots(actor))
        materials = CHEAP if mixed else ANY_MATERIAL
        owed = sum(goal.count for goal in goods.owed(data))
        return Means(
            +own,
            materials if self._recovery.invests and room >= _ROOM else (),
            max(owed / max(sum(goal.count for goal in goals), 1), 1),
            frozenset(self._recovery.forgone),
        )
