"""Random ticks, for only those blocks that have asked for one."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random

from aiplayer_world.geometry import Pos

Turn = tuple[Callable[[Pos], None], Pos]

USUAL_SPEED = 3  # blocks of each section that get one in a tick
_SECTION = 16**3


class RandomTicks:
    """One draw gives the wait that a roll of the dice on every tick would."""

    def __init__(self) -> None:
        self._speed = USUAL_SPEED
        self._now = 0
        self._agenda: defaultdict[int, list[Turn]] = defaultdict(list)
        self._waiting: dict[Turn, Random] = {}

    def wait(self, act: Callable[[Pos], None], pos: Pos, rng: Random) -> None:
        if (turn := (act, pos)) not in self._waiting:
            self._waiting[turn] = rng
            self._draw(turn)

    def set_speed(self, speed: int) -> None:
        self._speed = speed
        self._agenda.clear()
        for turn in self._waiting:
            self._draw(turn)

    def tick(self) -> Iterator[Turn]:
        self._now += 1
        for turn in self._agenda.pop(self._now, ()):
            del self._waiting[turn]
            yield turn

    def _draw(self, turn: Turn) -> None:
        if self._speed:
            wait = self._waiting[turn].expovariate(self._speed / _SECTION)
            self._agenda[self._now + 1 + int(wait)].append(turn)
