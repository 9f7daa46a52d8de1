"""Spreading the resolver's work over ticks. It is counted, not timed, so that runs repeat."""

from collections.abc import Generator
from typing import TypeVar

_T = TypeVar("_T")

Solver = Generator[int, None, _T]  # yields the work done since it last did, in ways tried

_WORK_PER_TICK = 500


def finish(solver: Solver[_T]) -> _T:
    """All at once, where no tick has to be kept short."""
    try:
        while True:
            next(solver)
    except StopIteration as finished:
        result: _T = finished.value
        return result


def paced(solver: Solver[_T]) -> Generator[None, None, _T]:
    """For `Actor.think`: yields whenever a tick's share of work is done."""
    work = 0
    try:
        while True:
            if work >= _WORK_PER_TICK:
                work = 0
                yield
            work += next(solver)
    except StopIteration as finished:
        result: _T = finished.value
        return result
