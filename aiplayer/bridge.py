"""How the Twisted core runs asyncio code (httpx, DNS, MCP), and reads its standard input.

asyncio code cannot be awaited from a Deferred's coroutine, so it runs as a task on the loop that
the reactor shares, and comes back as a Deferred.
"""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from twisted.internet.defer import CancelledError, Deferred
from twisted.python.failure import Failure

T = TypeVar("T")

_LONGEST_LINE = 1 << 20  # a longer one comes in pieces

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


def read_lines(heard: Callable[[str], object], encoding: str | None = None) -> None:
    """Pass on each line of standard input, and "" at its end. The encoding is by default its own.

    From a thread, since Windows cannot poll a console or a pipe together with sockets.
    """

    def read() -> None:
        # Not sys.stdin itself: a thread that holds its lock at exit aborts the interpreter.
        with (
            suppress(OSError),  # under nohup, or in the background, there is nothing to read
            open(os.dup(0), encoding=encoding or sys.stdin.encoding, errors="replace") as lines,  # noqa: PTH123
        ):
            while line := lines.readline(_LONGEST_LINE):
                heard(line)
        heard("")

    if sys.platform != "win32":  # a background job that reads its terminal would be frozen
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    if sys.stdin is None:
        heard("")
    else:
        threading.Thread(target=read, daemon=True).start()


async def _cancel(tasks: list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _translate_cancellation(failure: Failure) -> Failure:
    if isinstance(failure.value, asyncio.CancelledError):
        raise CancelledError
    return failure
