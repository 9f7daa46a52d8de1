"""The time of day, and how dark it makes the sky."""

import math

from aiplayer_world.state import DAY_TICKS

NIGHT_DARKENING = 4


class Daytime:
    def __init__(self, ticks: int) -> None:
        self.ticks = ticks  # since the first dawn
        self.jumps = 0  # Clients keep their own count, and are told again when this changes.

    def set(self, ticks: int) -> None:
        self.ticks = ticks
        self.jumps += 1

    def skip_to_morning(self) -> None:
        self.set((self.ticks // DAY_TICKS + 1) * DAY_TICKS)

    @property
    def darkening(self) -> int:
        """The levels taken off the sky's light: 0 at noon, 11 at midnight."""
        since_noon = (self.ticks / DAY_TICKS - 0.25) % 1
        sun = (2 * since_noon + 0.5 - math.cos(since_noon * math.pi) / 2) / 3
        height = max(-0.25, min(math.cos(sun * math.tau), 0.25))
        return int((0.5 - 2 * height) * 11)

    @property
    def night(self) -> bool:
        """Whether beds work and the undead are safe in the open."""
        return self.darkening >= NIGHT_DARKENING
