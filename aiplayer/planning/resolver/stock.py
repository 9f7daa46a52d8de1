"""The books of a plan in the making: what is held, what is spoken for, and the steps so far."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiplayer.planning.resolver.methods import Want
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.geometry import Pos


@dataclass(slots=True)
class PlanStock:
    held: dict[str, int]  # after the steps so far; a tool that is spoken for still digs
    free: dict[str, int]  # the part of that which nothing has claimed
    spent: Mapping[str, float] = field(default_factory=dict)  # of tools; 1 is a whole one
    stored: Mapping[tuple[Pos, str], int] = field(default_factory=dict)  # still in the chests
    visited: frozenset[str] = frozenset()  # sources whose trip is already paid for
    steps: tuple[Step, ...] = ()
    ticks: float = 0.0
    claims: tuple[tuple[Want, int], ...] = ()
    earmarks: dict[Want, Counter[str]] = field(default_factory=dict)
    savings: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by tool or station

    def copy(self) -> "PlanStock":
        return PlanStock(
            self.held.copy(),
            self.free.copy(),
            self.spent,
            self.stored,
            self.visited,
            self.steps,
            self.ticks,
            self.claims,
            self.earmarks.copy(),
            self.savings,
        )

    def available(self, want: Want) -> int:
        return sum(self.free[item] for item in want.intersection(self.free))

    def in_chests(self, want: Want) -> int:
        return sum(count for (_, item), count in self.stored.items() if item in want)

    def life(self, tool: str) -> float:
        """How much wear is left, in whole tools. Of those spoken for, only one is dug with."""
        return min(self.held.get(tool, 0), self.free.get(tool, 0) + 1) - self.spent.get(tool, 0)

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

    def save_for(self, gear: str, want: Want, count: int) -> None:
        """Keep items out of every claim's reach until this tool or station is to be made."""
        self.savings = {**self.savings, gear: self.take(want, count)}

    def release_savings(self, gear: str) -> None:
        for item, count in self.savings.get(gear, {}).items():
            self.free[item] += count
        self.savings = {other: items for other, items in self.savings.items() if other != gear}

    def record(self, step: Step) -> None:
        """Add a step whose ingredients have been claimed."""
        for item, count in step.consumes.items():
            self.held[item] -= count
        for item, count in ((step.item, step.count), *step.returns.items()):
            self.held[item] = self.held.get(item, 0) + count
            self.free[item] = self.free.get(item, 0) + count
        if step.tool:
            self.spent = {**self.spent, step.tool: self.spent.get(step.tool, 0) + step.wear}
        if step.chest:
            place = (step.chest, step.item)
            self.stored = {**self.stored, place: self.stored[place] - step.count}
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
