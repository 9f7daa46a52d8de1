"""Telling the owner how far a long order has got, and how long it has to go."""

from collections import Counter
from typing import TYPE_CHECKING

from aiplayer.agent.events import AgentEvent
from aiplayer.agent.replies.formatter import Replies
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import goods_for
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer_world.physics import WALK_TICKS_PER_BLOCK
from aiplayer_world.ticks import MINUTE

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_QUIET_TICKS = 3 * MINUTE
_PLAN_WEIGHT = 8  # items got, at which their pace counts as much as the plan's


class ProgressNotices:
    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._task: Task | None = None
        self._told = self._step_began = 0  # in the task's ticks
        self._held = 0  # of the step's yield, when it began
        self._first_gain: int | None = None
        agent.on_event.append(self._heard)

    def tick(self, actor: Actor, task: Task) -> None:
        if task is not self._task:
            return
        if self._first_gain is None and task.step and _held(actor, task.step) > self._held:
            self._first_gain = task.ticks
        if task.ticks - self._told >= _QUIET_TICKS and task.step:
            self._told = task.ticks
            if (left := self.ticks_left(actor, task)) is None or left >= MINUTE:
                replies = self._agent.replies(task)
                text = replies.say("still_at", job=replies.job(task))
                self._agent.say(task.sender, text + self.summary(actor, task, replies), task)

    def summary(self, actor: Actor, task: Task, replies: Replies) -> str:
        """It follows a sentence. It is empty when there is nothing to tell."""
        parts = []
        so_far = task.goods.delivered + task.goods.in_hand(actor)
        if not so_far and (step := task.step):
            held = task.goods.holdings(actor)
            so_far = Counter({item: held[item] for item in step.accepts or [step.item]})
        if so_far := +so_far:
            parts.append(replies.say("so_far", goods=so_far))
        if (left := self.ticks_left(actor, task)) is not None:
            minutes = round(left / MINUTE)
            parts.append(replies.say("minutes_left" if minutes > 1 else "soon", count=minutes))
        return "".join(replies.gap + part for part in parts)

    def ticks_left(self, actor: Actor, task: Task) -> float | None:
        """None unless the plan is for all of the goods, and nothing else is to be done."""
        if task is not self._task or task.job or not _plans_for_all(actor, task):
            return None
        step, *later = task.plan
        gained = _held(actor, step) - self._held
        if gained > 0 and self._first_gain is not None:
            planned = _PLAN_WEIGHT * (step.ticks - step.trip) / step.count
            each = (planned + task.ticks - self._first_gain) / (_PLAN_WEIGHT + gained - 1)
            left = each * max(0, step.count - gained)
        else:
            left = step.ticks - min(task.ticks - self._step_began, step.trip)
        left += sum(other.ticks for other in later)
        if home := task.receiver_position(actor):
            left += actor.distance(home) * WALK_TICKS_PER_BLOCK
        return left

    def _heard(self, event: AgentEvent) -> None:
        task, actor = event.task, self._agent.actor
        if task and actor and event.kind == "step" and event.facts["status"] == "started":
            if task is not self._task:
                self._task, self._told = task, task.ticks
            self._step_began, self._first_gain = task.ticks, None
            self._held = _held(actor, event.facts["step"])


def _held(actor: Actor, step: Step) -> int:
    return actor.inventory.count(step.accepts or step.item)


def _plans_for_all(actor: Actor, task: Task) -> bool:
    """Not while it plans for one load of several, or for an errand such as food."""
    coming = task.goods.in_hand(actor)
    for step in task.plan:
        coming += Counter(dict.fromkeys(step.accepts or [step.item], step.count))
    wanted = [*task.goods.owed(actor.data), *task.goods.keep]
    return bool(task.plan) and goods_for(actor.data, wanted, coming) is not None
