"""Local difficulty, which grows with the world's age, the moon, and time spent in a chunk."""

from typing import NamedTuple

from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer_world.state import DAY_TICKS

_MOON = (1.0, 0.75, 0.5, 0.25, 0.0, 0.25, 0.5, 0.75)  # its brightness, night by night
_GRACE_TICKS, _AGEING_TICKS, _INHABITED_TICKS = 72_000, 1_440_000, 3_600_000


def moonlight(clock: int) -> float:
    return _MOON[clock // DAY_TICKS % len(_MOON)]


class LocalDifficulty(NamedTuple):
    level: float  # as the game's debug screen shows it

    @classmethod
    def of(cls, difficulty: str, clock: int, inhabited: int) -> "LocalDifficulty":
        age = 0.25 * _clamped((clock - _GRACE_TICKS) / _AGEING_TICKS)
        local = _clamped(inhabited / _INHABITED_TICKS) * (1 if difficulty == "hard" else 0.75)
        local += min(0.25 * moonlight(clock), age)
        share = 0.5 if difficulty == "easy" else 1
        return cls(DIFFICULTIES.index(difficulty) * (0.75 + age + local * share))

    @property
    def special(self) -> float:
        """From 0 to 1. It scales the chance of armour and of leaders."""
        return _clamped((self.level - 2) / 2)


def _clamped(share: float) -> float:
    return max(0.0, min(share, 1.0))
