"""What the bot may spend on tools of its own, and when it had better stop trying."""

import math
from collections import Counter
from collections.abc import Sequence

from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.resolver.investment import (
    ANY_MATERIAL,
    CHEAP,
    Means,
    cheap_makings,
    invest,
)
from aiplayer.planning.resolver.makings import makings
from aiplayer.planning.resolver.resolve import Plan, Situation
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, Remedy
from aiplayer.skills.inventory import junk, ownership
from aiplayer.skills.inventory.provenance import Origin
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE

_ROOM = 6  # slots, for a tool and its makings
_MOST_STEPS = 40  # for one tool, which takes about 15 from empty hands
_OVERRUN = 3  # times a step's estimate


class GearBudget:
    """A tool is never worth the order: after a setback, the task goes on with what it has."""

    def __init__(self, actor: Actor, task: Task, recovery: Recovery) -> None:
        self._actor = actor
        self._task = task
        self._recovery = recovery
        self._needed: set[str] | None = None  # what a plan with no new tool gets, if one is made
        self._steps = 0
        if recovery.brought is None:
            recovery.brought = actor.inventory.counts()

    async def improve(self, goals: Sequence[ItemGoal], situation: Situation, plain: Plan) -> Plan:
        """The plan with the tool that pays."""
        actor = self._actor
        solver = invest(actor.sources, goals, situation, plain, self._means(goals))
        plan = await actor.think(solver) if any(step.digs for step in plain.steps) else plain
        self._steps = self._steps + 1 if plan.gear else 0
        self._recovery.invests &= self._steps < _MOST_STEPS
        if plan.gear:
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
        """Whether the failure was the tool's alone, which is then done without."""
        routine = failure.reason is Reason.CHANGED or failure.reason.remedy is Remedy.NEW_PICKAXE
        if routine or not self.is_detour(step):
            return False
        self._recovery.invests = False
        return True

    def _means(self, goals: Sequence[ItemGoal]) -> Means:
        """Wood and stone that nobody has handed it, and whatever it has mined for this task."""
        actor, goods, data = self._actor, self._task.goods, self._actor.data
        room = actor.inventory.free_slots() + len(junk.junk_slots(actor))
        if not self._recovery.invests or room < _ROOM:
            return Means({}, materials=())
        cheap, held = cheap_makings(data), actor.inventory.counts()
        brought = (self._recovery.brought or Counter()) + goods.withdrawn
        wanted = frozenset().union(*(members(data, goal.item) for goal in goals))
        own: Counter[str] = Counter()
        for item, count in ownership.stock(actor).items():
            origins = ownership.origins(actor, Stack(item, 1))
            others = max(
                origins[Origin.LENT] + origins[Origin.CHEST],
                min(brought[item], count) if item in wanted or item not in cheap else 0,
                0 if item in wanted else actor.ordered[item],
            )
            own[item] = count - others
        # Ingots out of the owner's ore cannot be told from those out of its own.
        mixed = (brought - held).keys() & (makings(data, "iron_ingot") | makings(data, "diamond"))
        owed = sum(goal.count for goal in goods.owed(data))
        loads = max(owed / max(sum(goal.count for goal in goals), 1), 1)
        return Means(+own, CHEAP if mixed else ANY_MATERIAL, loads)
