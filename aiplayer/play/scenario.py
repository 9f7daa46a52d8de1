"""Playing a scenario's steps in a rehearsal, and what came of the owner's whispers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from aiplayer.agent.events import Event
from aiplayer.agent.task import Outcome, Task
from aiplayer.play.rehearsal import Rehearsal
from aiplayer.sandbox.scenario.steps import Command, Step, Wait, Whisper
from aiplayer.skills.failure import Failure, Reason

_HEARING_TICKS = 600
_MOST_SETTLING_TICKS = 200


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
        return outcome if outcome in (Outcome.DONE, Outcome.TIMEOUT) else Outcome.FAILED


class ScenarioRun:
    """Raises ScenarioError for a command that cannot be carried out.

    With `at_once`, the first whisper does not wait for the land in view to arrive.
    """

    def __init__(
        self, rehearsal: Rehearsal, steps: Sequence[Step], limit: int, *, at_once: bool = False
    ) -> None:
        self._rehearsal = rehearsal
        self._first, self._deadline = rehearsal.ticks, rehearsal.ticks + limit
        self._orders: list[_Order] = []
        self._asking: list[_Order] = []  # those that have ended since the last whisper
        self._unheard: _Order | None = None
        self._tasks: set[Task] = set(rehearsal.agent.tasks)
        self._steps_left = sum(not isinstance(step, Wait) for step in steps)
        self._unplayed: Outcome | None = None  # why steps were left over
        self._agent = rehearsal.agent
        self._agent.on_event.append(self._noted)
        self._script = self._play(steps, unseen=not at_once)
        self.finished = not next(self._script, False)

    def advance(self) -> bool:
        """One tick. False once the time is up or the connection has ended."""
        rehearsal, agent = self._rehearsal, self._agent
        rehearsal.tick()
        if order := self._unheard:
            if agent.closed or rehearsal.ticks > order.began + _HEARING_TICKS:
                raise ConnectionError("The order never reached the bot.")
            return True
        if agent.closed:
            self._fail_all(Failure(Reason.DISCONNECTED, why=agent.closed.reason), Outcome.FAILED)
        elif rehearsal.ticks >= self._deadline:
            self._fail_all(Failure(Reason.TIME), Outcome.TIMEOUT)
        else:
            self.finished = not next(self._script, False)
            return True
        return False

    def conclude(self, wall_s: float) -> dict[str, Any]:
        """Breaks off what is left, and gives the result as `demo --json` prints it."""
        rehearsal = self._rehearsal
        self._agent.break_off()
        self._agent.on_event.remove(self._noted)
        orders, now = self._orders, rehearsal.ticks
        rehearsal.let_it_speak()
        outcomes = {order.outcome for order in orders}
        if self._steps_left:
            outcomes.add(self._unplayed or Outcome.FAILED)
        worst = (each for each in (Outcome.TIMEOUT, Outcome.FAILED) if each in outcomes)
        telling = [each for each in orders if each.is_work or each.outcome != Outcome.DONE]
        last = (telling or orders)[-1].task if orders else None
        return {
            "outcome": next(worst, Outcome.DONE),
            "message": last.message if last else "",
            "ticks": now - self._first,
            "wall_s": round(wall_s, 2),
            **rehearsal.tally(),
            "model_calls": rehearsal.counsel.calls if rehearsal.counsel else 0,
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

    def _play(self, steps: Sequence[Step], unseen: bool) -> Iterator[bool]:
        """Yields True for each tick that has to pass."""
        for step in (*steps, Wait()):
            match step:
                case Command():
                    step.run()
                    unseen = True
                case Whisper():
                    if unseen:
                        yield from self._settle()
                    unseen, self._unheard = False, _Order(step.text, self._rehearsal.ticks)
                    self._rehearsal.whisper(step.text)
                case Wait(None):
                    while self._order_at_hand():
                        yield True
                case Wait(int(ticks)):
                    yield from (True for _ in range(ticks))
            self._steps_left -= not isinstance(step, Wait)
            while self._unheard:
                yield True

    def _settle(self) -> Iterator[bool]:
        """Until the bot has been sent the land in its view, and all that the commands did."""
        rehearsal = self._rehearsal
        for _ in range(_MOST_SETTLING_TICKS):
            yield True
            if rehearsal.sandbox.has_shown_all(rehearsal.name):
                break
        yield from (True for _ in range(2))  # other players' moves go out every second tick

    def _order_at_hand(self) -> bool:
        """A paused one would never end."""
        return not self._agent.paused and any(task.sender for task in self._agent.tasks)

    def _noted(self, event: Event) -> None:
        if (task := event.task) is None or not task.sender:
            return
        if self._unheard and task not in self._tasks:
            self._adopt(self._unheard, task)
        self._tasks.add(task)
        order = next((each for each in reversed(self._orders) if each.task is task), None)
        if order is None:
            return
        order.is_work |= bool(task.id and task.planned)
        if event.kind == "finished":
            question = self._agent.confirmations.open_for(task.sender)
            order.is_work |= question is not None and question.order is task
            order.ended = self._rehearsal.ticks
            self._asking.append(order)

    def _adopt(self, order: _Order, task: Task) -> None:
        """An answer is no order of its own: the one that asked goes on in its task."""
        asked = [each for each in self._asking if each.task and each.task.answered_by is task]
        if asked:
            order = asked[0]
        else:
            self._orders.append(order)
        order.task, order.ended = task, None
        self._unheard, self._asking = None, []

    def _fail_all(self, failure: Failure, outcome: Outcome) -> None:
        self._unplayed = outcome
        for task in list(self._agent.tasks):
            if not task.outcome:
                self._agent.fail(task, failure)
