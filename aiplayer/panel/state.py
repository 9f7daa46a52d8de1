"""What the bot is doing and saying now, as the page shows it."""

from collections import deque
from itertools import count
from typing import Any

from aiplayer.agent.assembly import BotCore
from aiplayer.agent.connection_state import link_of
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.replies.formatter import Replies
from aiplayer.jobs.task import Task
from aiplayer.memory.redaction import Redactor
from aiplayer.planning.names import item_name
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried
from aiplayer_world.ticks import clock

_LINES_KEPT = 100
_CHANGES_HISTORY = ("queued", "started", "finished", "entered", "model", "review", "playbook")


class PanelState:
    def __init__(self, core: BotCore) -> None:
        self._agent, self._model_calls = core.agent, core.model_calls
        self._masked = Redactor(core.settings.secrets).text
        self._lines: deque[dict[str, Any]] = deque(maxlen=_LINES_KEPT)
        self._numbers = count(1)
        self._streamed = ""
        self._revision = 0  # the page asks for the history again when this changes
        self._last: Task | None = None
        self._agent.on_event.append(self._heard)
        self._model_calls.on_text.append(self._stream)

    def close(self) -> None:
        if self._heard in self._agent.on_event:
            self._agent.on_event.remove(self._heard)
            self._model_calls.on_text.remove(self._stream)

    def state(self, language: str, after: int) -> dict[str, Any]:
        """`after` is the number of the last line that the page has."""
        agent, actor, link = self._agent, self._agent.actor, link_of(self._agent)
        state: dict[str, Any] = {
            "name": agent.client.name if agent.client else None,
            "link": link,
            "why_lost": self._masked(agent.closed.reason) if agent.closed else None,
            "paused": agent.paused,
            "lines": [line for line in self._lines if line["n"] > after],
            "thinking": self._model_calls.pending,
            "streamed": self._streamed,
            "revision": self._revision,
        }
        if actor:
            replies, shown = agent.replies_in(language), agent.task or self._last
            state |= {
                "body": _body(actor, replies),
                "backpack": _backpack(actor, language),
                "task": _work(shown, replies) if shown else None,
                "waiting": [replies.in_queue(task) for task in agent.tasks if task is not shown],
            }
        return state

    def _heard(self, event: AgentEvent) -> None:
        if event.kind in ("heard", "said"):
            line = {"n": next(self._numbers), "kind": event.kind, "player": event.facts["player"]}
            self._lines.append(line | {"text": self._masked(event.facts["text"])})
        elif event.kind == "started":
            self._last = event.task
        self._revision += event.kind in _CHANGES_HISTORY

    def _stream(self, words: str) -> None:
        self._streamed = words


def _body(actor: Actor, replies: Replies) -> dict[str, Any]:
    world = actor.world
    return {
        "position": list(actor.feet),
        "dimension": world.dimension,
        "night": world.night,
        "health": world.vitals.health,
        "food": world.vitals.food,
        "stage": replies.stage(actor.stage),
        "target": list(actor.target) if actor.target else None,
        "sight": actor.tuning.sight,
        "free_slots": actor.inventory.free_slots(),
    }


def _backpack(actor: Actor, language: str) -> list[dict[str, Any]]:
    """By name, so that no button moves from under the pointer as the counts change."""
    kinds = actor.data.items.by_name
    left = {
        stack.item: 1 - stack.damage / kinds[stack.item].durability
        for stack in carried.stacks(actor)
        if stack.item in kinds and kinds[stack.item].durability
    }
    return [
        {
            "item": item,
            "name": item_name(actor.data, item, language),
            "count": held,
            "left": left.get(item),
        }
        for item, held in sorted(actor.inventory.counts().items())
    ]


def _work(task: Task, replies: Replies) -> dict[str, Any]:
    """Steps are the actions or, for goods, the resolver's plan and the hand-over."""
    done = [replies.name_of(action) for action in task.jobs[: task.jobs_done]]
    done += map(replies.step, task.finished_steps)
    planned = [step for step in task.plan if all(step is not s for s in task.finished_steps)]
    ahead = [replies.step(step) for step in planned]
    ahead += map(replies.name_of, task.jobs[task.jobs_done :])
    if task.goods.goals:
        ahead.append(
            replies.say("to_chest" if task.goods.into_chest else "to_bring", goals=task.goods.goals)
        )
    if task.outcome == "done":
        done, ahead = done + ahead[-1:] * bool(task.goods.delivered), []
    return {
        "id": task.id,
        "job": replies.job(task),
        "time": clock(task.ticks),
        "outcome": task.outcome,
        "done": done,
        "ahead": ahead,
    }
