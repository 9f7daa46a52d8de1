"""Telling the owner how far a long order has got, and how long it has to go."""

from collections import Counter
from typing import TYPE_CHECKING

from aiplayer.agent.events import AgentEvent
from aiplayer.agent.replies.formatter import Replies
from aiplayer.agent.time_left import TimeLeft
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, shares
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.movement.explore import SEARCHES
from aiplayer_world.ticks import MINUTE

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_QUIET_TICKS = 3 * MINUTE
_IN_VAIN = 2 * MINUTE  # of searching with no find, which is then worth a word


class ProgressNotices:
    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._task: Task | None = None
        self._told = 0  # in the task's ticks
        self._time_left: TimeLeft | None = None
        agent.on_event.append(self._heard)

    def tick(self, actor: Actor, task: Task) -> None:
        if task is not self._task or self._time_left is None:
            return
        self._time_left.tick(actor)
        if task.ticks - self._told >= _QUIET_TICKS and task.step and not task.standing:
            self._told, replies = task.ticks, self._agent.replies(task)
            in_vain = _in_vain(actor, task.step, replies)
            if (left := self.ticks_left(actor, task)) is None or left >= MINUTE or in_vain:
                text = replies.say("still_at", job=replies.job(task))
                self._agent.say(task.sender, text + self.summary(actor, task, replies), task)

    def summary(self, actor: Actor, task: Task, replies: Replies) -> str:
        """It follows a sentence. It is empty when there is nothing to tell."""
        parts = []
        goods, banked = task.goods, actor.landmarks.banked()
        put_by = sum(
            (share for _, share in shares(actor.data, goods.owed(actor.data), banked)),
            Counter[str](),
        )
        so_far = goods.delivered + goods.in_hand(actor) + put_by
        if not so_far and (step := task.step):
            held = goods.holdings(actor) + banked
            so_far = Counter({item: held[item] for item in step.accepts or [step.item]})
        if so_far := +so_far:
            parts.append(replies.say("so_far", goods=so_far))
        elif not goods.wanted and (step := task.step) and step.origins:
            parts += _makings(actor, step, replies)
        if in_vain := _in_vain(actor, task.step, replies):  # which belies any estimate
            parts.append(in_vain)
        elif (left := self.ticks_left(actor, task)) is not None:
            minutes = round(left / MINUTE)
            parts.append(replies.say("minutes_left" if minutes > 1 else "soon", count=minutes))
        where = replies.banked(actor, goods.with_makings(actor.data))
        return "".join(replies.gap + part for part in parts) + where

    def ticks_left(self, actor: Actor, task: Task) -> float | None:
        if task.open_ended:
            return task.ticks_left
        return self._time_left.estimate(actor) if self._time_left and task is self._task else None

    def _heard(self, event: AgentEvent) -> None:
        task, actor = event.task, self._agent.actor
        if task and actor and event.kind == "step" and event.facts["status"] == "started":
            if task is not self._task or self._time_left is None:
                self._task, self._told, self._time_left = task, task.ticks, TimeLeft(task)
            self._time_left.begin(actor, event.facts["step"])


def _makings(actor: Actor, step: Step, replies: Replies) -> list[str]:
    """For an order with no goods to count, such as armour for the bot itself."""
    have, needed = actor.inventory.count(step.accepts or step.item), actor.job.reserved[step.item]
    goals = [ItemGoal(step.item, needed)]
    return [replies.say("makings", have=have, goals=goals)] if needed > have else []


def _in_vain(actor: Actor, step: Step | None, replies: Replies) -> str | None:
    search = SEARCHES.of(actor).get(step.blocks) if step else None
    if not (step and search and search.ticks >= _IN_VAIN):
        return None
    items = replies.item(step.item, count=2)
    return replies.say("in_vain", items=items, minutes=search.ticks // MINUTE)
