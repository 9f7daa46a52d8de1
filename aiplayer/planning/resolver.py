"""From goals to steps: the cheapest chain, in estimated ticks, from what the bot has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aiplayer.planning.fuel import Stoker
from aiplayer.planning.goals import Goal, members
from aiplayer.planning.ledger import Ledger
from aiplayer.planning.methods import Want
from aiplayer.planning.refusals import Cause, Lack
from aiplayer.planning.schedule import Stock, schedule
from aiplayer.planning.situation import Situation
from aiplayer.planning.sources import COMMON_BLOCKS, SOURCE_BLOCKS
from aiplayer.planning.steps import Step
from aiplayer.planning.supply import Supplier, cheapest
from world.gamedata import GameData

__all__ = ["COMMON_BLOCKS", "SOURCE_BLOCKS", "Cause", "Plan", "Situation", "resolve"]


@dataclass(frozen=True, slots=True)
class Plan:
    """A feasible plan with no steps means that the goals are held."""

    feasible: bool
    reason: str | None = None
    missing: str | None = None  # the item that has no source
    steps: tuple[Step, ...] = ()
    cause: Cause | None = None
    found_in: str | None = None  # the dimension that has the missing item

    @property
    def ticks(self) -> float:
        return sum(step.ticks for step in self.steps)

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        return {"feasible": self.feasible, "reason": self.reason, "steps": steps}


def resolve(data: GameData, goals: Sequence[Goal], situation: Situation) -> Plan:
    """Plan for all the goals at once. Raises UnknownItem for a goal that this version lacks."""
    try:
        return Plan(True, steps=tuple(_steps(data, goals, situation)))
    except Lack as lack:
        # Blame the goal that fails even alone, if there is one.
        for goal in goals if len(goals) > 1 else ():
            if not (alone := resolve(data, [goal], situation)).feasible:
                return alone
        reason = lack.explain(" with ".join(goal.item for goal in goals))
        return Plan(False, reason, lack.item, (), lack.cause or Cause.NO_SOURCE, lack.found_in)


def _steps(data: GameData, goals: Sequence[Goal], situation: Situation) -> list[Step]:
    supplier = Supplier(data, situation)
    wanted = [(members(data, goal.item), goal.count) for goal in goals]
    start = Ledger(dict(situation.inventory), dict(situation.inventory))
    # What is already held of the goals is set aside, out of reach of every step.
    needs, kept = [], set(situation.stations)
    for want, count in sorted(wanted, key=lambda need: len(need[0])):
        held = start.take(want, count)
        kept.update(held)
        if count > held.total():
            needs.append((want, count - held.total()))
    stock = Stock(dict(start.free), frozenset(kept))

    ledger = _supply(supplier, start, needs)
    steps = schedule(ledger.steps, stock)
    fuelled = Stoker(data, supplier, stock, ledger).fuel(steps)
    return fuelled if len(fuelled) == len(steps) else schedule(fuelled, stock)


def _supply(supplier: Supplier, start: Ledger, needs: list[tuple[Want, int]]) -> Ledger:
    """Meet the needs, without spending on a table the birch planks that a birch door will need."""
    ledger, _ = supplier.supply(start.copy(), needs)
    totals: Counter[Want] = Counter()
    for want, count in ledger.claims:
        totals[want] += count
    for want in sorted(totals, key=len):
        if start.available(want) and any(want < other for other in totals):
            start.earmark(want, totals[want])
    if not start.earmarks:
        return ledger
    second, _ = cheapest(start, [lambda books: supplier.supply(books, needs)[0]])
    if second is None or second.ticks >= ledger.ticks:
        return ledger
    second.release_earmarks()
    return second
