"""Playing a scenario's steps in a lockstep session."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import LockstepSession
from aiplayer.runners.order_results import OrderResults
from aiplayer.sandbox.scenario.steps import Command, Step, Wait, Whisper
from aiplayer.skills.failure import Failure, Reason

_MOST_SETTLING_TICKS = 200


class ScenarioRun:
    """Raises ScenarioError for a command that cannot be carried out.

    With `at_once`, the first whisper does not wait for the land in view to arrive. If it `tidies`,
    the bot's chores are waited for at the end, and their ticks are counted apart.
    """

    def __init__(
        self,
        session: LockstepSession,
        steps: Sequence[Step],
        limit: int,
        *,
        at_once: bool = False,
        tidies: bool = True,
    ) -> None:
        self._session, self._deadline = session, session.ticks + limit
        self._results = OrderResults(session.agent, lambda: session.ticks)
        self._steps_left = sum(not isinstance(step, Wait) for step in steps)
        self._unplayed = Outcome.FAILED  # if steps are left over
        self._tidy_ticks = 0
        self._delivered: dict[str, Any] = {}  # before the chores
        self._script = chain(self._play(steps, unseen=not at_once), self._tidy() if tidies else ())
        self.finished = not next(self._script, False)

    def advance(self) -> bool:
        """One tick. False once the time is up or the connection has ended."""
        session, agent = self._session, self._session.agent
        session.tick()
        if self._results.unheard():
            return True
        if agent.closed:
            self._fail_all(Failure(Reason.DISCONNECTED, why=agent.closed.reason))
        elif session.ticks >= self._deadline:
            self._unplayed = Outcome.TIMEOUT
            self._fail_all(Failure(Reason.TIME))
        else:
            self.finished = not next(self._script, False)
            return True
        return False

    def conclude(self, wall_s: float) -> dict[str, Any]:
        """Breaks off what is left, and gives the result as `demo --json` prints it."""
        session = self._session
        summary = self._results.close([self._unplayed] if self._steps_left else [])
        session.let_it_speak()
        return {
            **summary,
            "ticks": summary["ticks"] - self._tidy_ticks,
            "tidy_ticks": self._tidy_ticks,
            "wall_s": round(wall_s, 2),
            **session.tally(),
            **(self._delivered if self._tidy_ticks else {}),
            "model_calls": session.model_calls.calls,
        }

    def _play(self, steps: Sequence[Step], unseen: bool) -> Iterator[bool]:
        """Yields True for each tick that has to pass."""
        for step in (*steps, Wait()):
            match step:
                case Command():
                    step.run()
                    self._steps_left, unseen = self._steps_left - 1, True
                case Whisper():
                    if unseen:
                        yield from self._settle()
                    self._results.expect(step.text)
                    self._session.whisper(step.text)
                    self._steps_left, unseen = self._steps_left - 1, False
                    yield True  # `advance` goes on from here only once it has been heard
                case Wait(None):
                    while self._results.at_hand() or self._on_its_way():
                        yield True
                case Wait(int(ticks)):
                    yield from (True for _ in range(ticks))

    def _tidy(self) -> Iterator[bool]:
        """Saplings may drop on the owner meanwhile, and those are no delivery."""
        tally = self._session.tally()
        self._delivered = {key: tally[key] for key in ("delivered", "delivered_stacks")}
        while self._session.agent.has_chores:
            self._tidy_ticks += 1
            yield True

    def _on_its_way(self) -> bool:
        """To another dimension, where an order that has been put off may go on."""
        session, actor = self._session, self._session.agent.present
        if not any(task.tie for task in session.agent.tasks):
            return False
        return not actor or actor.world.dimension != session.sandbox.report(session.name).dimension

    def _settle(self) -> Iterator[bool]:
        """Until the bot has been sent the land in its view, and all that the commands did."""
        session = self._session
        for _ in range(_MOST_SETTLING_TICKS):
            yield True
            if session.sandbox.has_shown_all(session.name):
                break
        yield from (True for _ in range(2))  # Other players' moves go out every second tick.

    def _fail_all(self, failure: Failure) -> None:
        for task in list(self._session.agent.tasks):
            if not task.outcome:
                self._session.agent.fail(task, failure)
