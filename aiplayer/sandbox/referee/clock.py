"""The client's own ticks, counted from its packets and held against real time."""

from collections.abc import Callable

# Ticks that a client may catch up at once. Over TCP a burst cannot be told from a late delivery.
STAMPED_BURST = 3
UNSTAMPED_BURST = 40


class ClientClock:
    """Finds where one client tick ends and the next begins.

    `now` is real time in ticks for the packet in hand: when it was sent if `stamped`, and
    otherwise when it arrived. A client without tick_end shows its ticks by the order of its
    packets, which is digging, a swing, then one move.
    """

    def __init__(self, now: Callable[[], float], stamped: bool) -> None:
        self.now = now
        self.tick_ended: Callable[[], None] = lambda: None
        self.ran_fast: Callable[[], None] = lambda: None
        self.swung = False
        self.told = False  # whether the client says where its ticks end
        self._burst = STAMPED_BURST if stamped else UNSTAMPED_BURST
        self._doubt = 0 if stamped else UNSTAMPED_BURST
        self._credit: float = self._burst
        self._counted_at = now()
        self._moved = False

    def most_ticks_since(self, then: float) -> float:
        """How many ticks an honest client can have run since the packet stamped `then`."""
        return self.now() - then + self._doubt

    def saw_dig(self) -> None:
        if self.swung and not self.told:
            self._end_tick()

    def saw_swing(self) -> None:
        if self.swung and not self.told:
            self._end_tick()
        self.swung = True

    def saw_move(self) -> None:
        if not self.told:
            self._end_tick()
        elif self._moved:
            self._spend_tick()  # A second move in one tick takes the time of another.
        else:
            self._moved = True

    def saw_tick_end(self) -> None:
        self.told = True
        self._end_tick()

    def _end_tick(self) -> None:
        self._spend_tick()
        self.tick_ended()
        self.swung = self._moved = False

    def _spend_tick(self) -> None:
        now = self.now()
        self._credit = min(self._credit + now - self._counted_at, self._burst)
        self._counted_at = now
        if self._credit >= 1:
            self._credit -= 1
        else:
            self.ran_fast()
