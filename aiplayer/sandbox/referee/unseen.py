"""Block changes that a client may not have seen yet.

Each batch of changes is followed by a ping. A client answers only after applying what came
before, so until the pong it may be acting on any earlier state of those blocks.
"""

from collections import deque
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple, TypeVar

from aiplayer.sandbox.boxes import overlap
from aiplayer_world.geometry import Box, Pos, box_of
from aiplayer_world.supposing import supposing
from aiplayer_world.terrain import Terrain

PATIENCE_TICKS = 60  # Holding a pong back buys no more than this.

T = TypeVar("T")


class Change(NamedTuple):
    ping: int
    tick: int
    pos: Pos
    old: int


class Unseen:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._changes: deque[Change] = deque()
        self._next_ping = 1
        self._answered = 0

    def change_level(self, terrain: Terrain) -> None:
        """The pings count on, as pongs from the old level may still come."""
        self._terrain = terrain
        self._changes.clear()

    def note(self, tick: int, pos: Pos, old: int) -> None:
        self._changes.append(Change(self._next_ping, tick, pos, old))

    def ping_due(self, tick: int) -> int | None:
        """The id of the ping that must follow this tick's block updates, if there were any."""
        while self._changes and tick - self._changes[0].tick > PATIENCE_TICKS:
            self._changes.popleft()
        if not self._changes or self._changes[-1].ping != self._next_ping:
            return None
        return self.ask()

    def ask(self) -> int:
        """The id of a ping to send after other news."""
        self._next_ping += 1
        return self._next_ping - 1

    def answered(self, ping: int) -> bool:
        return self._answered >= ping

    def pong(self, ping: int) -> None:
        if self._answered < ping < self._next_ping:
            self._answered = ping

    def touches(self, pos: Pos) -> bool:
        return bool(self.within(box_of(pos)))

    def within(self, box: Box, seen_too: bool = False) -> list[Change]:
        """Newest first. With `seen_too`, also the recent ones that the client has confirmed."""
        seen = 0 if seen_too else self._answered
        recent = takewhile(lambda change: change.ping > seen, reversed(self._changes))
        return [change for change in recent if overlap(box, box_of(change.pos))]

    def in_each_world(self, changes: list[Change], look: Callable[[], T]) -> list[T]:
        """What `look` finds now, and then with the changes undone one by one."""
        found = [look()]
        if changes:
            with supposing(self._terrain) as suppose:
                for change in changes:
                    suppose(change.pos, change.old)
                    found.append(look())
        return found
