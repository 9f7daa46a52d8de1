"""The books of a plan in the making: what is held, what is spoken for, and the steps so far."""

from collections import Counter
from dataclasses import dataclass, field

from aiplayer.planning.methods import Want
from aiplayer.planning.steps import Step


@dataclass(slots=True)
class Ledger:
    held: dict[str, int]  # after the steps so far; a tool that is spoken for still digs
    free: dict[str, int]  # the part of that which nothing has claimed
    visited: frozenset[str] = frozenset()  # blocks whose trip is already paid for
    steps: tuple[Step, ...] = ()
    ticks: float = 0.0
    claims: tuple[tuple[Want, int], ...] = ()
    earmarks: dict[Want, Counter[str]] = field(default_factory=dict)

    def copy(self) -> "Ledger":
        return Ledger(
            self.held.copy(),
            self.free.copy(),
            self.visited,
            self.steps,
            self.ticks,
            self.claims,
            self.earmarks.copy(),
        )

    def available(self, want: Want) -> int:
        return sum(self.free[item] for item in want.intersection(self.free))

    def take(self, want: Want, count: int) -> Counter[str]:
        """Claim up to `count` items, always in the same order, so that plans stay steady."""
        taken: Counter[str] = Counter()
        if earmarked := self.earmarks.get(want):
            taken = _draw(earmarked, list(earmarked), count)
            self.earmarks[want] = earmarked - taken
        kinds = sorted(want.intersection(self.free), key=_spending_order)
        for item, drawn in _draw(self.free, kinds, count - taken.total()).items():
            self.free[item] -= drawn
            taken[item] += drawn
        return taken

    def earmark(self, want: Want, count: int) -> None:
        """Keep items for claims of exactly this want, out of the reach of less fussy ones."""
        self.earmarks[want] = self.take(want, count)

    def release_earmarks(self) -> None:
        for unused in self.earmarks.values():
            for item, count in unused.items():
                self.free[item] += count
        self.earmarks = {}

    def record(self, step: Step) -> None:
        """Add a step whose ingredients have been claimed."""
        for item, count in step.consumes.items():
            self.held[item] -= count
        self.held[step.item] = self.held.get(step.item, 0) + step.count
        self.free[step.item] = self.free.get(step.item, 0) + step.count
        self.steps += (step,)
        self.ticks += step.ticks


def _spending_order(item: str) -> tuple[bool, str]:
    """Nether wood goes first: it does not burn, and the other kinds may be needed as fuel."""
    return not item.startswith(("crimson_", "warped_")), item


def _draw(stock: dict[str, int], kinds: list[str], count: int) -> Counter[str]:
    drawn: Counter[str] = Counter()
    for item in kinds:
        if amount := min(stock[item], count):
            drawn[item] = amount
            count -= amount
    return drawn
