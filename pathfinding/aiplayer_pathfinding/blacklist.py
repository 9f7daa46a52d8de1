"""Places where something failed, remembered for a while."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE


class Act(StrEnum):
    WALK = "walk"
    DIG = "dig"
    PLACE = "place"
    USE = "use"
    COLLECT = "collect"
    EXPLORE = "explore"


@dataclass(frozen=True, slots=True)
class Ban:
    """No `act` on anything within `radius` of `target`, from one stand or from any."""

    act: Act
    target: Pos
    reason: str
    stand: Pos | None = None
    radius: int = 0

    def covers(self, pos: Pos) -> bool:
        return all(abs(a - b) <= self.radius for a, b in zip(pos, self.target, strict=True))


class Blacklist:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._expiry: dict[Ban, int] = {}
        self._changes = 0

    def add(self, ban: Ban, ticks: int = 5 * MINUTE) -> None:
        self._expiry[ban] = self._now() + ticks
        self._changes += 1

    def lift(self, reason: str, pos: Pos) -> bool:
        """End the bans for that reason which cover a place. False if there are none."""
        lifted = [ban for ban in self._expiry if ban.reason == reason and ban.covers(pos)]
        for ban in lifted:
            del self._expiry[ban]
        self._changes += len(lifted)
        return bool(lifted)

    def revision(self) -> int:
        """A number that changes whenever a ban begins or ends."""
        now = self._now()
        for ban in [ban for ban, expiry in self._expiry.items() if expiry <= now]:
            del self._expiry[ban]
            self._changes += 1
        return self._changes

    def bans(self, act: Act) -> Iterator[Ban]:
        now = self._now()
        return (ban for ban, expiry in self._expiry.items() if ban.act is act and expiry > now)

    def against(self, act: Act, target: Pos, stand: Pos | None = None) -> Ban | None:
        for ban in self.bans(act):
            if ban.stand in (None, stand) and ban.covers(target):
                return ban
        return None
