"""Ends a connection that has gone quiet or stuck, which TCP alone would keep for ever."""

from typing import Any

from twisted.internet.task import LoopingCall

from aiplayer.client.client import Client

# A server sends a keep-alive every 15 s; the game's own client also gives up after 30.
SILENCE_LIMIT_S = 30
STALL_LIMIT_S = 60
GOODBYE_LIMIT_S = 2


class Watchdog:
    """Counts its own checks and not the time, so that a pause of this process blames nobody."""

    def __init__(self, reactor: Any) -> None:
        self._checks = LoopingCall(self._check)
        self._checks.clock = reactor
        self._silent_s = 0
        self._unready_s = 0
        self._leaving_s: int | None = None

    def start(self, client: Client) -> None:
        self._client = client
        self._checks.start(1, now=False)

    def stop(self) -> None:
        if self._checks.running:
            self._checks.stop()

    def heard(self) -> None:
        self._silent_s = 0

    def leave(self, reason: str) -> None:
        """Close politely, and cut the connection if the server does not take the last bytes."""
        if self._leaving_s is None:
            self._leaving_s = 0
            self._client.leave(reason)

    def _check(self) -> None:
        self._silent_s += 1
        self._unready_s = 0 if self._client.ready else self._unready_s + 1
        if self._leaving_s is not None:
            self._leaving_s += 1
            if self._leaving_s >= GOODBYE_LIMIT_S:
                transport: Any = self._client.transport
                transport.abortConnection()
        elif self._silent_s >= SILENCE_LIMIT_S:
            self.leave(f"The server sent nothing for {SILENCE_LIMIT_S} s.")
        elif self._unready_s >= STALL_LIMIT_S:
            self.leave(f"The server did not let the bot play within {STALL_LIMIT_S} s.")
