"""The coroutine that holds the body, resumed once a tick."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

_CLEANUP_TICKS = 40


def never() -> bool:
    return False


class Stopped(BaseException):
    """Raised at a wait in a routine told to stop. `except Exception` cannot swallow it."""


class Interrupted(Stopped):
    """Ends only the `Routine.unless` block whose condition has come true."""


def drop_traceback(error: BaseException | None) -> None:
    """For an error that is kept, or is part of a cycle: its frames hold the actor and its world."""
    while error:
        error.__traceback__, error = None, error.__context__


class Routine:
    def __init__(self) -> None:
        self.finished = False
        self.stopping = False
        self.preempted = False  # it is stopping, but its task will go on
        self.error: BaseException | None = None  # what ended it, other than being stopped
        self._wait: tuple[Deferred[bool], Callable[[], object], int] | None = None
        self._unless: list[Callable[[], object]] = []  # the outermost first
        self._unwinding_to: int | None = None  # the depth of the block that is being broken off
        self._ticks = 0
        self._cleanup_ends: int | None = None

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        Deferred.fromCoroutine(work).addBoth(self._ended)

    async def until(self, condition: Callable[[], object], timeout_ticks: int) -> bool:
        """Wait for a condition, checked once a tick. False if the time ran out first."""
        if condition():
            return True
        resumed: Deferred[bool] = Deferred()
        self._wait = resumed, condition, self._ticks + timeout_ticks
        return await resumed

    @contextmanager
    def unless(self, condition: Callable[[], object]) -> Iterator[None]:
        """Break off the block, as a stop would, in the first tick in which the condition holds."""
        depth = len(self._unless)
        self._unless.append(condition)
        try:
            yield
        except Interrupted:
            if self._unwinding_to != depth:
                raise
        finally:
            del self._unless[depth:]
            if self._unwinding_to == depth:
                self._unwinding_to = None
                self.preempted = self.preempted and self.stopping

    def stop(self, *, preempted: bool = False) -> None:
        """Takes effect at the next tick. Only cleanup that overruns is interrupted again."""
        self.stopping, self.preempted = True, preempted

    def abort(self) -> None:
        """End it now, for no tick will follow. Its cleanup runs, but cannot wait."""
        self.stop()
        while wait := self._wait:
            self._wait = None
            _throw(wait[0], Stopped())

    def tick(self) -> None:
        self._ticks += 1
        if self._wait is None:
            return
        (resumed, condition, deadline), self._wait = self._wait, None
        first = self.stopping and self._cleanup_ends is None
        if first:
            self._cleanup_ends = self._ticks + _CLEANUP_TICKS
        if first or (self._cleanup_ends is not None and self._ticks > self._cleanup_ends):
            _throw(resumed, Stopped())
            return
        try:
            if not self.stopping and self._unwinding_to is None:
                self._check_unless()
            met = bool(condition())
        except (Exception, Interrupted) as error:  # the skill that waits gets it, not the tick
            _throw(resumed, error)
            return
        if met or self._ticks >= deadline:
            resumed.callback(met)
        else:
            self._wait = resumed, condition, deadline

    def _check_unless(self) -> None:
        for depth, condition in enumerate(self._unless):
            if condition():
                self._unwinding_to, self.preempted = depth, True
                raise Interrupted

    def _ended(self, result: object) -> None:
        self.finished = True
        if isinstance(result, Failure):
            result.tb = None
            if isinstance(result.value, Stopped):
                drop_traceback(result.value)
            else:
                self.error = result.value


def _throw(wait: Deferred[bool], error: BaseException) -> None:
    wait.errback(failure := Failure(error))  # type: ignore[no-untyped-call]
    failure.tb = None
    if isinstance(error, Stopped):
        drop_traceback(error)
