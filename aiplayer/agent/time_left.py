"""How long an order has to go: by the plan at first, and then by the pace that the bot keeps."""

import math
from collections import Counter
from dataclasses import dataclass

from aiplayer.capabilities.obtain import observe
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import goods_for
from aiplayer.planning.resolver.furnace_loads import HANDLING_TICKS, usual_ticks
from aiplayer.planning.resolver.steps import FURNACE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.geometry import Vec

_PLAN_WEIGHT = 8  # items got, at which their pace counts as much as the plan's
_WAY_BACK = 0.4  # of the time to dig to a first vein, as the way is open by then
_CLIMB_TICKS, _HAND_OVER_TICKS = 12, 60  # the first for a block of stairs or of a pillar


@dataclass(slots=True)
class _Pace:
    """Since the first of an item came in. Fights on the way are part of it."""

    gained: int = 0
    ticks: int = 0


class TimeLeft:
    """For one task. It outlasts the steps, as a long gathering is begun again many times."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._paces: dict[tuple[frozenset[str], str | None], _Pace] = {}  # by yield and tool
        self._step: Step | None = None
        self._began = self._held = self._gained = 0  # of the present step

    def begin(self, actor: Actor, step: Step) -> None:
        self._step, self._began, self._gained = step, self._task.ticks, 0
        self._held = actor.inventory.count(_yield_of(step))

    def tick(self, actor: Actor) -> None:
        if (step := self._step) is None or not step.origins:
            return
        key = _yield_of(step), step.wields
        before, self._held = self._held, actor.inventory.count(key[0])
        if key in self._paces:
            self._paces[key].ticks += 1
        if self._held > before and actor.stage is not Stage.AT_CHEST:
            self._gained += self._held - before
            self._paces.setdefault(key, _Pace()).gained += self._held - before

    def estimate(self, actor: Actor) -> float | None:
        """In ticks. None unless the plan is for all the goods, and nothing else is to be done."""
        task = self._task
        if task.job or not _plans_for_all(actor, task):
            return None
        firsts = {_yield_of(step): step for step in reversed(task.plan)}
        # Only the first of several steps has to get to where their item is found.
        work = sum(
            self._left_of(actor, step, firsts[_yield_of(step)] is step) for step in task.plan
        )
        left = max(work, _cooking_ticks(actor, task))
        to_dig = (step.trip for step in task.plan if step.tunnels and not self._has_struck(step))
        left += _WAY_BACK * max(to_dig, default=0)
        home = task.receiver_position(actor)
        return left + (_walk(actor.world.motion.position, home) if home else 0)

    def _has_struck(self, step: Step) -> bool:
        return any(items == _yield_of(step) for items, _ in self._paces)

    def _left_of(self, actor: Actor, step: Step, first: bool) -> float:
        if step.source and (known := step.source.ticks_left(actor, step)) is not None:
            return known
        task = self._task
        begun = self._step is not None and step.item == self._step.item and step is task.step
        gained, spent = (self._gained, task.ticks - self._began) if begun else (0, 0)
        if not step.origins:
            return max((usual_ticks(step) if step.station == FURNACE else step.ticks) - spent, 0)
        work, pace = max(step.ticks - step.trip, 0), self._paces.get((_yield_of(step), step.wields))
        if pace is None:
            return work + (max(step.trip - spent, 0) if first and not self._has_struck(step) else 0)
        each = (_PLAN_WEIGHT * work / step.count + pace.ticks) / (_PLAN_WEIGHT + pace.gained - 1)
        return each * max(0, step.count - gained)


def _yield_of(step: Step) -> frozenset[str]:
    return step.accepts or frozenset({step.item})


def _cooking_ticks(actor: Actor, task: Task) -> float:
    """Until the furnaces that it has loaded are emptied and packed."""
    loads = [
        load for pos, load in actor.landmarks.loads.items() if actor.located(pos) in task.loads
    ]
    ready_at = max((load.ready_at + HANDLING_TICKS for load in loads), default=0)
    return max(ready_at - actor.world.tick, len(loads) * HANDLING_TICKS / 2)


def _walk(start: Vec, end: Vec) -> float:
    climb = max(end[1] - start[1], 0) * _CLIMB_TICKS
    return math.dist(start[::2], end[::2]) * STEP + climb + _HAND_OVER_TICKS


def _plans_for_all(actor: Actor, task: Task) -> bool:
    """Not while it plans for one load of several, or for an errand such as food."""
    coming = task.goods.in_hand(actor) + actor.landmarks.banked() + observe.cooking(actor)
    for step in task.plan:
        coming += Counter(dict.fromkeys(_yield_of(step), step.count))
    wanted = [*task.goods.owed(actor.data), *task.goods.keep]
    return bool(task.plan or task.loads) and goods_for(actor.data, wanted, coming) is not None
