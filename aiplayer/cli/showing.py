"""A demo as it is played: its pace, its end and its result."""

import time
from typing import Any

from aiplayer.cli.terminal import Progress
from aiplayer.play.rehearsal import Rehearsal
from aiplayer.play.scenario import ScenarioRun


class Showing:
    """It ends with its scenario or, if it `stays_open`, at the limit or once it is closed."""

    def __init__(self, rehearsal: Rehearsal, run: ScenarioRun, *, stays_open: bool) -> None:
        assert rehearsal.counsel is not None
        self._rehearsal, self._run, self._stays_open = rehearsal, run, stays_open
        self._progress = Progress(rehearsal.agent, rehearsal.counsel)
        self._closed = False

    async def play(self, reactor: Any, *, realtime: bool) -> dict[str, Any]:
        rehearsal, began = self._rehearsal, time.perf_counter()

        def hurried() -> bool:
            return not realtime and (rehearsal.working() or not self._run.finished)

        with self._progress.shown():
            await rehearsal.play(reactor, self._advance, hurried)
        return self._run.conclude(time.perf_counter() - began)

    def close(self) -> None:
        self._closed = True

    def _advance(self) -> bool:
        going = self._run.advance()
        self._progress.update()
        return going and not self._closed and (self._stays_open or not self._run.finished)
