"""The one place where asyncio (httpx, DNS) meets the Twisted core.

asyncio code cannot be awaited from a Deferred's coroutine, so it runs as a task on the loop that
the reactor shares, and comes back as a Deferred.
"""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

T = TypeVar("T")

# The loop holds its tasks only weakly.
_tasks: set[asyncio.Task[Any]] = set()


def install_reactor() -> Any:
    """Install the asyncio reactor, unless one is installed, and return it.

    Call this before importing quarry, which would install the default reactor.
    """
    if "twisted.internet.reactor" not in sys.modules:
        from twisted.internet import asyncioreactor

        # Twisted refuses the Proactor loop, which is the default on Windows.
        loop = asyncio.SelectorEventLoop()
        asyncio.set_event_loop(loop)
        asyncioreactor.install(loop)  # type: ignore[no-untyped-call]
    from twisted.internet import reactor

    return reactor


def from_asyncio(coroutine: Coroutine[Any, Any, T]) -> Deferred[T]:
    """Run asyncio code. Cancelling the Deferred cancels it, with Twisted's CancelledError."""
    task = asyncio.get_event_loop().create_task(coroutine)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return Deferred.fromFuture(task).addErrback(_translate_cancellation)


def cancel_tasks() -> Deferred[None]:
    """Cancel what still runs and let it clean up: stopping the reactor would abandon it."""
    return from_asyncio(_cancel(list(_tasks)))


async def _cancel(tasks: list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _translate_cancellation(failure: Failure) -> Failure:
    if isinstance(failure.value, asyncio.CancelledError):
        raise CancelledError
    return failure
