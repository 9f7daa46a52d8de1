"""Knockback that is on its way to a client.

Each push is followed by a ping. A client answers only after applying what came before, so its
first move after the pong is the last that may begin to show the push.
"""

from collections import deque
from typing import NamedTuple

from aiplayer.sandbox.referee.unseen import PATIENCE_TICKS
from aiplayer_world.geometry import Vec
from aiplayer_world.physics import Motion


class Push(NamedTuple):
    ping: int
    tick: int
    velocity: Vec
    adds: bool  # A blast adds to the velocity; a blow replaces it.

    def apply(self, motion: Motion) -> None:
        vx, vy, vz = (motion.vx, motion.vy, motion.vz) if self.adds else (0.0, 0.0, 0.0)
        dx, dy, dz = self.velocity
        motion.vx, motion.vy, motion.vz = vx + dx, vy + dy, vz + dz


class Pushes:
    """Its pings count down from -1, apart from those that follow block updates."""

    def __init__(self) -> None:
        self._pending: deque[Push] = deque()
        self._last_ping = self._answered = 0

    def note(self, tick: int, velocity: Vec, adds: bool) -> int:
        """Returns the id of the ping to send."""
        self._last_ping -= 1
        self._pending.append(Push(self._last_ping, tick, velocity, adds))
        return self._last_ping

    def pong(self, ping: int) -> None:
        self._answered = max(self._last_ping, min(self._answered, ping))

    def clear(self) -> None:
        self._pending.clear()

    def expire(self, tick: int) -> None:
        """Holding a pong back does not put a push off for long."""
        if self._pending and tick - self._pending[0].tick > PATIENCE_TICKS:
            self.pong(self._pending[0].ping)

    @property
    def next(self) -> Push | None:
        return self._pending[0] if self._pending else None

    def drop_next(self) -> None:
        self._pending.popleft()

    def arrived(self) -> list[Push]:
        """Takes those that the client has confirmed."""
        due = []
        while self._pending and self._pending[0].ping >= self._answered:
            due.append(self._pending.popleft())
        return due
