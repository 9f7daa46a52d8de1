"""Where the things in the backpack came from.

The game gives an item no identity, so this is a count for each variant. Every doubt is settled
against the bot: what was not seen to arrive is unknown, and what goes was the bot's own.
"""

import math
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from enum import StrEnum

from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Location, Vec
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import SECOND

_LATE_STOCKTAKES = 2  # by which the slot update may follow a pickup
_MOST_PIECES = 41  # the slots of a player
_YIELD_RADIUS = 1.5  # blocks from where the bot dug or struck, within which the drops first show


class Origin(StrEnum):
    """In the order in which what is held is put down to them."""

    LENT = "lent"  # or given, by an owner
    BORROWED = "borrowed"  # from an owner's chest, for its own use and with their leave
    CHEST = "chest"  # drawn from an owner's
    UNKNOWN = "unknown"  # and so somebody's
    OWN = "own"  # made or found


def variants_in(stacks: Iterable[Stack]) -> Counter[Stack]:
    counts: Counter[Stack] = Counter()
    for stack in stacks:
        counts[stack.variant] += stack.count
    return counts


class Provenance:
    """Outlives connections, but not the program: after a restart all is unknown but its loans."""

    def __init__(self) -> None:
        self._shares: dict[Stack, Counter[Origin]] = {}  # by variant
        self._arriving: Counter[Stack] = Counter()  # the stocktakes that each is left out of
        self._last_seen: list[Stack] | None = None
        self.lost_loans: Counter[Stack] = Counter()  # owners' gear, given up after a death
        self._lenders: dict[Stack, deque[Location]] = {}  # by variant; they outlast a death
        self._work: deque[tuple[Vec, int]] = deque(maxlen=64)  # where, and the tick

    def gained(self, stack: Stack, origin: Origin) -> None:
        """The stack has just come into the backpack, or the server is about to say so."""
        self._shares.setdefault(stack.variant, Counter())[origin] += stack.count
        self._arriving[stack.variant] = _LATE_STOCKTAKES

    def borrowed(self, variant: Stack) -> None:
        """One that it has just drawn from a chest is for itself."""
        if (noted := self._shares.get(variant)) and noted[Origin.CHEST]:
            noted.update({Origin.CHEST: -1, Origin.BORROWED: 1})

    def lent_by(self, variant: Stack, chest: Location) -> None:
        """A piece that it has for its own use came from there."""
        self._lenders.setdefault(variant, deque(maxlen=_MOST_PIECES)).append(chest)

    def lenders(self, variant: Stack, count: int) -> list[Location | None]:
        """The chest of each of the last so many of a variant, where that is known."""
        unknown: list[Location | None] = [None] * count
        return [*unknown, *self._lenders.get(variant, ())][-count:] if count else []

    def died(self) -> None:
        """What now falls beside its work is no yield of that work."""
        self._work.clear()

    def restore(self, shares: Mapping[Stack, Counter[Origin]]) -> None:
        self._shares |= {variant: origins.copy() for variant, origins in shares.items()}

    def recall_loan(self, variant: Stack, count: int) -> None:
        """So many of those that it knows nothing of were borrowed, on an earlier day."""
        if noted := self._shares.get(variant):
            count = min(count, noted[Origin.UNKNOWN])
            noted.update({Origin.UNKNOWN: -count, Origin.BORROWED: count})

    def shares(self, variant: Stack, held: int) -> Counter[Origin]:
        """Where that many of a variant came from."""
        noted, shares = self._shares.get(variant, Counter()), Counter[Origin]()
        for origin in Origin:
            if share := min(noted.get(origin, 0), held):
                shares[origin], held = share, held - share
        if held:
            shares[Origin.UNKNOWN] += held
        return shares

    def take_stock(self, stacks: list[Stack]) -> None:
        """Strike out what has gone, lest something that comes later pass for it."""
        if stacks == self._last_seen and not self._arriving:
            return
        held = variants_in(stacks)
        settled = {
            variant: noted
            if (noted := self._shares.get(variant)) and noted.total() == count
            else self.shares(variant, count)
            for variant, count in held.items()
        }
        arriving = {variant: self._shares[variant] for variant in self._arriving}
        self._shares, self._last_seen = settled | arriving, None if arriving else stacks
        self._arriving -= Counter(arriving.keys())

    def forget(self) -> None:
        self._shares.clear()
        self._arriving.clear()
        self._lenders.clear()
        self._last_seen = None
        self._work.clear()

    def worked_at(self, place: Vec, tick: int) -> None:
        """The bot has broken a block there, or struck a mob."""
        self._work.append((place, tick))

    def is_yield(self, drop: Entity) -> bool:
        return any(
            0 <= drop.born - tick <= SECOND and math.dist(place, drop.origin) <= _YIELD_RADIUS
            for place, tick in self._work
        )
