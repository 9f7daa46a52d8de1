"""The thread on which every bot of the API lives.

The caller's loop may be one that Twisted cannot use, may be blocked, and may end and be made
anew. So the bots have a loop of their own, under a reactor that is never installed or stopped.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from twisted.internet.asyncioreactor import AsyncioSelectorReactor

T = TypeVar("T")

_starting = threading.Lock()


def reactor() -> Any:
    return _loop_and_reactor()[1]


async def run(work: Coroutine[Any, Any, T]) -> T:
    """Await, from the caller's loop, work that runs on the bots'. Cancelling reaches it."""
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, _loop_and_reactor()[0]))


def to_caller() -> Callable[[Callable[[], object]], None]:
    """A way for the bots' thread to have things called on the loop that runs now."""
    loop = asyncio.get_running_loop()

    def call(function: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the loop has been closed
            loop.call_soon_threadsafe(function)

    return call


def _loop_and_reactor() -> tuple[asyncio.AbstractEventLoop, Any]:
    with _starting:
        return _start()


@cache
def _start() -> tuple[asyncio.AbstractEventLoop, Any]:
    loop = asyncio.SelectorEventLoop()
    made = AsyncioSelectorReactor(loop)
    threading.Thread(target=loop.run_forever, name="aiplayer", daemon=True).start()
    return loop, made
