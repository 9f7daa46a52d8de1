"""What came of each of a scenario's whispers, as the bot itself tells it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.parser.words.yes_no import yes_or_no

_HEARING_TICKS = 600


@dataclass(slots=True)
class _Order:
    """A whisper of any kind, and the task that the bot made of it or of its answer."""

    text: str
    began: int
    task: Task | None = None
    ended: int | None = None
    is_work: bool = False

    @property
    def outcome(self) -> Outcome:
        outcome = self.task and self.task.outcome
        if self.task and self.task.standing and outcome in (Outcome.INTERRUPTED, Outcome.STOPPED):
            return Outcome.DONE  # it has no other good end
        if self.task and self.task.open_ended and outcome is Outcome.STOPPED:
            return Outcome.DONE
        return outcome if outcome in (Outcome.DONE, Outcome.TIMEOUT) else Outcome.FAILED


class OrderResults:
    """Whispers are sent one at a time: `expect` each, and wait while it is `unheard`."""

    def __init__(self, agent: Agent, clock: Callable[[], int]) -> None:
        self._agent, self._clock = agent, clock
        self._first = clock()
        self._orders: list[_Order] = []
        self._asking: list[_Order] = []  # those that have ended since the last whisper
        self._unheard: _Order | None = None
        self._tasks = set(agent.tasks)
        agent.on_event.append(self._noted)

    def expect(self, text: str) -> None:
        self._unheard = _Order(text, self._clock())

    def unheard(self) -> bool:
        """Raises ConnectionError once the whisper cannot arrive any more."""
        order = self._unheard
        if order and (self._agent.closed or self._clock() > order.began + _HEARING_TICKS):
            raise ConnectionError("The order never reached the bot.")
        return order is not None

    def at_hand(self) -> bool:
        """Whether there is an order to wait for. One that is paused or put off would never end."""
        return not self._agent.paused and any(
            t.sender and not (t.standing or t.tie) for t in self._agent.tasks
        )

    def close(self, others: Iterable[Outcome] = ()) -> dict[str, Any]:
        """Breaks off what is left, and sums up. `others` count towards the outcome too."""
        self._agent.break_off()
        self._agent.on_event.remove(self._noted)
        # A "yes" in case the bot should ask is no order, and so none that was refused.
        meant = [each for each in self._orders if each.is_work or yes_or_no(each.text) is None]
        orders, now = meant or self._orders, self._clock()
        outcomes = {*others, *(order.outcome for order in orders)}
        worst = (each for each in (Outcome.TIMEOUT, Outcome.FAILED) if each in outcomes)
        telling = [each for each in orders if each.is_work or each.outcome != Outcome.DONE]
        last = (telling or orders)[-1].task if orders else None
        return {
            "outcome": next(worst, Outcome.DONE),
            "message": last.message if last else "",
            "ticks": now - self._first,
            "orders": [
                {
                    "text": each.text,
                    "outcome": each.outcome,
                    "ticks": (each.ended or now) - each.began,
                }
                for each in orders
                if each.is_work
            ],
        }

    def _noted(self, event: AgentEvent) -> None:
        if (task := event.task) is None or not task.sender:
            return
        if self._unheard and task not in self._tasks:
            self._adopt(self._unheard, task)
        elif task not in self._tasks and self._goes_on_in(task):
            self._orders[-1].task, self._orders[-1].ended = task, None
        self._tasks.add(task)
        order = next((each for each in reversed(self._orders) if each.task is task), None)
        if order is None:
            return
        order.is_work |= bool(task.id and task.planned)
        if event.kind == "finished":
            question = self._agent.confirmations.open_for(task.sender)
            order.is_work |= question is not None and question.order is task
            order.ended = self._clock()
            self._asking.append(order)

    def _goes_on_in(self, task: Task) -> bool:
        """As "stop and give me the iron" does, once the stop has been obeyed."""
        last = self._orders[-1] if self._orders else None
        if last is None or last.task is None or last.is_work:
            return False
        return last.ended == self._clock() and last.task.text == task.text

    def _adopt(self, order: _Order, task: Task) -> None:
        """An answer is no order of its own: the one that asked goes on in its task."""
        asked = [each for each in self._asking if each.task and each.task.answered_by is task]
        if asked:
            order = asked[0]
        else:
            self._orders.append(order)
        order.task, order.ended = task, None
        self._unheard, self._asking = None, []
