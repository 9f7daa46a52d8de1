"""The last few orders, events and failures, which a snapshot tells of."""

from collections import deque

from aiplayer.agent.events import AgentEvent
from aiplayer.planning.snapshot import Exchange, Prospecting
from aiplayer.skills.failure import Failure
from aiplayer_world.geometry import Pos

_RECENT = 8

Entry = tuple[int, str, Pos | None]  # the tick, what happened, and where


class RecentEvents:
    def __init__(self) -> None:
        self.orders: deque[Exchange] = deque(maxlen=_RECENT)
        self.events: deque[Entry] = deque(maxlen=_RECENT)
        self.failures: deque[Entry] = deque(maxlen=_RECENT)
        self.prospect: Prospecting | None = None
        self._reply: str | None = None  # announced just before its task is finished

    def heard(self, event: AgentEvent, tick: int) -> None:
        task, facts = event.task, event.facts
        match event.kind:
            case "prospect":
                self.prospect = Prospecting.model_validate(facts)
            case "step" if facts["status"] == "done":
                step = facts["step"]
                self.events.append((tick, f"{step.action} {step.count} {step.item}", None))
            case "step" if facts["status"] == "failed":
                self._failed(facts["failure"], tick)
            case "reflex":
                self.events.append((tick, f"reflex {facts['name']}", None))
            case "died" | "stalled":
                self.events.append((tick, event.kind, facts["place"]))
            case "started":
                self.prospect = None
            case "final":
                self._reply = facts.get("say")
            case "finished" if task and task.outcome:
                if task.goods.goals or task.goods.keep or task.jobs or not task.planned:
                    order = Exchange(order=task.text, outcome=task.outcome, reply=self._reply)
                    self.orders.append(order)
                if task.failed_of:
                    self._failed(task.failed_of, tick)
                self._reply = None

    def _failed(self, failure: Failure, tick: int) -> None:
        entry = tick, f"{failure.kind} {failure.item or ''}".strip(), failure.place
        if entry not in self.failures:
            self.failures.append(entry)
