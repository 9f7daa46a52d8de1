"""A demo as it is played: its pace, its end and its result."""

import time
from typing import Any

from aiplayer.agent.events import Event
from aiplayer.agent.task import Outcome, Task
from aiplayer.cli.terminal import Progress
from aiplayer.play.rehearsal import Rehearsal
from aiplayer.skills.failure import Failure, Reason

_HEARING_TICKS = 600


class Showing:
    """It ends with its order or, if it `stays_open`, after `limit` ticks or once it is closed."""

    def __init__(
        self, rehearsal: Rehearsal, order: str | None, limit: int, *, stays_open: bool
    ) -> None:
        assert rehearsal.counsel is not None
        self._rehearsal, self._agent, self._counsel = rehearsal, rehearsal.agent, rehearsal.counsel
        self._order, self._stays_open = order, stays_open
        self._first, self._deadline = rehearsal.ticks, rehearsal.ticks + limit
        self._progress = Progress(self._agent, self._counsel)
        self._task: Task | None = None  # the order's: the panel and MCP make others
        self._closed = False
        self._agent.on_event.append(self._heard)

    async def play(self, reactor: Any, *, realtime: bool) -> dict[str, Any]:
        rehearsal, began = self._rehearsal, time.perf_counter()

        def hurried() -> bool:
            return not realtime and (rehearsal.working() or not self._stays_open)

        if self._order is not None:
            rehearsal.whisper(self._order)
        with self._progress.shown():
            await rehearsal.play(reactor, self._advance, hurried)
        ticks, seconds = rehearsal.ticks - self._first, time.perf_counter() - began
        rehearsal.let_it_speak()
        outcome = self._task.outcome if self._task else Outcome.DONE
        return {
            "outcome": outcome if outcome in (Outcome.DONE, Outcome.TIMEOUT) else Outcome.FAILED,
            "message": self._task.message if self._task else "",
            "ticks": ticks,
            "wall_s": round(seconds, 2),
            **rehearsal.tally(),
            "model_calls": self._counsel.calls,
        }

    def close(self) -> None:
        self._closed = True

    def _heard(self, event: Event) -> None:
        if self._task is None and self._order and event.task and event.task.sender:
            self._task = event.task

    def _advance(self) -> bool:
        rehearsal, agent = self._rehearsal, self._agent
        rehearsal.tick()
        self._progress.update()
        if self._order is not None and self._task is None:
            if agent.closed or rehearsal.ticks > self._first + _HEARING_TICKS:
                raise ConnectionError("The order never reached the bot.")
            return True
        if agent.closed:
            self._fail_all(Failure(Reason.DISCONNECTED, why=agent.closed.reason))
        elif rehearsal.ticks >= self._deadline:
            self._fail_all(Failure(Reason.TIME))
        elif self._closed or (self._task and self._task.outcome and not self._stays_open):
            agent.break_off()
        else:
            return True
        return False

    def _fail_all(self, failure: Failure) -> None:
        for task in dict.fromkeys([*self._agent.tasks, self._task]):
            if task and not task.outcome:
                self._agent.fail(task, failure)
