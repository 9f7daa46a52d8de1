"""Yes-or-no questions that the bot has put to its owners, and waits to have answered."""

from collections.abc import Callable
from dataclasses import dataclass

from aiplayer.jobs.task import Task
from aiplayer_world.ticks import MINUTE

_OPEN_TICKS = 10 * MINUTE

# Given the task of the whisper that answers. Returns the reply, or None once it has queued or
# finished that task itself. May raise Failure.
OnAnswer = Callable[[Task], str | None]


@dataclass(frozen=True, slots=True)
class Confirmation:
    on_yes: OnAnswer
    on_no: OnAnswer | None = None  # None: nothing is done
    order: Task | None = None  # that ended with the question


class Confirmations:
    """One for each owner at a time: a new question takes the place of the last."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._open: dict[str | None, tuple[Confirmation, int]] = {}

    def expect(self, player: str | None, confirmation: Confirmation) -> None:
        self._open[_key(player)] = confirmation, self._clock() + _OPEN_TICKS

    def open_for(self, player: str | None) -> Confirmation | None:
        confirmation, until = self._open.get(_key(player), (None, 0))
        return confirmation if self._clock() < until else None

    def drop(self, player: str | None) -> None:
        self._open.pop(_key(player), None)


def _key(player: str | None) -> str | None:
    return player and player.casefold()
