"""How fast the server ticks, by the world's age that it sends every twenty of its ticks."""

from collections import deque
from statistics import median

_SLOWEST = 0.25
_SAMPLES = 5  # the median of these passes over one stall, or a change of world


class ServerPace:
    def __init__(self) -> None:
        self.pace = 1.0  # its ticks for each of ours
        self._last: tuple[int, int] | None = None
        self._paces: deque[float] = deque(maxlen=_SAMPLES)

    def heard(self, tick: int, age: int) -> None:
        last, self._last = self._last, (tick, age)
        if last and tick > last[0] and age > last[1]:
            self._paces.append((age - last[1]) / (tick - last[0]))
            self.pace = max(_SLOWEST, min(median(self._paces), 1.0))
