"""How long an order has to go: by the plan at first, and then by the pace that the bot keeps."""

import math
from collections import Counter
from dataclasses import dataclass

from aiplayer.capabilities.obtain import observe
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import goods_for
from aiplayer.planning.resolver.furnace_loads import usual_ticks
from aiplayer.planning.resolver.steps import FURNACE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.costs import JUMP_UP, STEP
from aiplayer_world.geometry import Vec

_PLAN_WEIGHT = 8  # items got, at which their pace counts as much as the plan's
_WAY_BACK = 0.4  # of the time to dig to a first vein, as the way is open by then


@dataclass(slots=True)
class _Pace:
    """Since the first of an item came in. Fights and new pickaxes on the way are part of it."""

    gained: int = 0
    since: int = 0
    until: int = 0  # the last tick in which it was sought


class TimeLeft:
    """For one task. It outlasts the steps, as a long gathering is begun again many times."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._paces: dict[frozenset[str], _Pace] = {}
        self._step: Step | None = None
        self._began = self._held = self._gained = 0  # of the present step

    def begin(self, actor: Actor, step: Step) -> None:
        self._step, self._began, self._gained = step, self._task.ticks, 0
        self._held = actor.inventory.count(_yield_of(step))

    def tick(self, actor: Actor) -> None:
        if (step := self._step) is None or not step.origins:
            return
        items, now = _yield_of(step), self._task.ticks
        before, self._held = self._held, actor.inventory.count(items)
        if self._held > before and actor.stage is not Stage.AT_CHEST:
            self._gained += self._held - before
            self._paces.setdefault(items, _Pace(since=now)).gained += self._held - before
        if items in self._paces:
            self._paces[items].until = now

    def estimate(self, actor: Actor) -> float | None:
        """In ticks. None unless the plan is for all the goods, and nothing else is to be done."""
        task = self._task
        if task.job or not _plans_for_all(actor, task):
            return None
        left = way_back = 0.0
        for step in task.plan:
            begun = self._step is not None and step.item == self._step.item and step is task.step
            gained, spent = (self._gained, task.ticks - self._began) if begun else (0, 0)
            if pace := self._paces.get(_yield_of(step)) if step.origins else None:
                planned = _PLAN_WEIGHT * max(step.ticks - step.trip, 0) / step.count
                each = (planned + pace.until - pace.since) / (_PLAN_WEIGHT + pace.gained - 1)
                left += each * max(0, step.count - gained)
            else:
                left += _planned(step) - min(spent, step.trip if step.origins else _planned(step))
                way_back += _WAY_BACK * max(step.trip - spent, 0) * step.tunnels
        home = task.receiver_position(actor)
        return left + way_back + (_walk(actor.world.motion.position, home) if home else 0)


def _yield_of(step: Step) -> frozenset[str]:
    return step.accepts or frozenset({step.item})


def _planned(step: Step) -> float:
    return usual_ticks(step) if step.station == FURNACE else step.ticks


def _walk(start: Vec, end: Vec) -> float:
    return math.dist(start[::2], end[::2]) * STEP + max(end[1] - start[1], 0) * JUMP_UP


def _plans_for_all(actor: Actor, task: Task) -> bool:
    """Not while it plans for one load of several, or for an errand such as food."""
    coming = task.goods.in_hand(actor) + actor.landmarks.banked() + observe.cooking(actor)
    for step in task.plan:
        coming += Counter(dict.fromkeys(_yield_of(step), step.count))
    wanted = [*task.goods.owed(actor.data), *task.goods.keep]
    return bool(task.plan) and goods_for(actor.data, wanted, coming) is not None
