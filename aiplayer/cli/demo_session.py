"""A demo as it is played: its pace, its end and its result."""

import time
from typing import Any

from aiplayer.cli.terminal import PlanDisplay
from aiplayer.runners.lockstep_session import LockstepSession
from aiplayer.runners.scenario import ScenarioRun


class DemoSession:
    """It ends with its scenario or, if it `stays_open`, at the limit or once it is closed."""

    def __init__(self, session: LockstepSession, run: ScenarioRun, *, stays_open: bool) -> None:
        self._session, self._run, self._stays_open = session, run, stays_open
        self._progress = PlanDisplay(session.agent, session.model_calls)
        self._closed = False

    async def play(self, reactor: Any, *, realtime: bool) -> dict[str, Any]:
        session, began = self._session, time.perf_counter()

        def hurried() -> bool:
            return not realtime and (session.working() or not self._run.finished)

        with self._progress.shown():
            await session.play(reactor, self._advance, hurried)
        return self._run.conclude(time.perf_counter() - began)

    def close(self) -> None:
        self._closed = True

    def _advance(self) -> bool:
        going = self._run.advance()
        self._progress.update()
        return going and not self._closed and (self._stays_open or not self._run.finished)
