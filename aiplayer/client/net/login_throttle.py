"""Spacing out the logins of several bots, since servers throttle those from one address."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from twisted.internet.defer import DeferredLock


class LoginThrottle:
    def __init__(self, reactor: Any, gap_s: float) -> None:
        self._reactor, self._gap_s = reactor, gap_s
        self._lock = DeferredLock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """The block makes one connection. If it raises, the server saw no login to count."""
        await self._lock.acquire()
        gap_s = 0.0
        try:
            yield
            gap_s = self._gap_s
        finally:
            self._reactor.callLater(gap_s, self._lock.release)
