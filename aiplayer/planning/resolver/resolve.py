"""From goals to steps: the cheapest chain, in estimated ticks, from what the bot has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.resolver.causes import Cause
from aiplayer.planning.resolver.fuel import FuelPlanner
from aiplayer.planning.resolver.methods import Want
from aiplayer.planning.resolver.pacing import Solver, finish
from aiplayer.planning.resolver.prices import Prices
from aiplayer.planning.resolver.refusals import Lack
from aiplayer.planning.resolver.schedule import Stock, schedule
from aiplayer.planning.resolver.search import Supplier
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.planning.resolver.steps import Step
from aiplayer.planning.resolver.stock import PlanStock
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import OVERWORLD

__all__ = ["Cause", "Plan", "Situation", "resolve", "single_craft", "solve"]


@dataclass(frozen=True, slots=True)
class Plan:
    """A feasible plan with no steps means that the goals are held."""

    feasible: bool
    reason: str | None = None
    missing: str | None = None  # the item that has no source
    steps: tuple[Step, ...] = ()
    cause: Cause | None = None
    found_in: str | None = None  # the dimension that has the missing item
    kit: tuple[ItemGoal, ...] = ()  # the gear that it makes first, for the bot itself

    @property
    def ticks(self) -> float:
        return sum(step.ticks for step in self.steps)

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        return {"feasible": self.feasible, "reason": self.reason, "steps": steps}


def resolve(sources: SourceIndex, goals: Sequence[ItemGoal], situation: Situation) -> Plan:
    """Plan for all the goals at once. Raises UnknownItem for a goal that this version lacks."""
    return finish(solve(sources, goals, situation))


def solve(sources: SourceIndex, goals: Sequence[ItemGoal], situation: Situation) -> Solver[Plan]:
    """The same, a share of the work at a time."""
    try:
        return Plan(True, steps=tuple((yield from _steps(sources, goals, situation))))
    except Lack as lack:
        lack.__traceback__ = None  # it is in a list in one of those frames
        # Blame the goal that fails even alone, if there is one.
        for goal in goals if len(goals) > 1 else ():
            if not (alone := (yield from solve(sources, [goal], situation))).feasible:
                return alone
        # The nearest cause may mislead: in the Nether, iron would "come from a creature".
        if situation.dimension != OVERWORLD and lack.found_in != OVERWORLD:
            at_home = yield from solve(sources, goals, replace(situation, dimension=OVERWORLD))
            if at_home.feasible:
                want = members(sources.data, goals[0].item)
                return _refused(goals, Lack(want, Cause.DIMENSION, OVERWORLD))
        return _refused(goals, lack)


def _refused(goals: Sequence[ItemGoal], lack: Lack) -> Plan:
    reason = lack.explain(" with ".join(goal.item for goal in goals))
    return Plan(False, reason, lack.item, (), lack.cause or Cause.NO_SOURCE, lack.found_in)


def single_craft(sources: SourceIndex, goal: ItemGoal, situation: Situation) -> Step | None:
    """The craft that meets a goal all by itself, if there is one."""
    steps = resolve(sources, [goal], situation).steps
    return steps[0] if len(steps) == 1 and steps[0].action == "craft" else None


def _steps(
    sources: SourceIndex, goals: Sequence[ItemGoal], situation: Situation
) -> Solver[list[Step]]:
    data = sources.data
    if situation.has_silk_touch:
        sources = sources.with_silk_touch
    wanted = [(members(data, goal.item), goal.count) for goal in goals]
    # Tools that are wanted are spoken for first, before other work can wear them out.
    wanted.sort(key=lambda need: (len(need[0]), not data.items.by_name[min(need[0])].tool))
    prices = Prices(sources, situation, [want for want, _ in wanted])
    yield prices.work
    supplier = Supplier(sources, situation, prices)
    start = _opening_books(data, situation)
    ledger, stock = yield from _meet(supplier, start.copy(), wanted, situation.stations)
    # The first cobblestone goes into a pickaxe for the rest. If the goal claimed it each time that
    # the plan is made again, that pickaxe would stay one step away for ever.
    for gear, want, count in _made_of_own_yield(ledger.steps):
        if start.available(want) and gear not in start.savings:
            start.save_for(gear, want, count)
    if start.savings:
        thrifty = yield from _meet(supplier, start, wanted, situation.stations)
        ledger, stock = (ledger, stock) if thrifty[0].savings else thrifty
    steps = schedule(ledger.steps, stock)
    yield _scheduling_work(ledger.steps)
    fuelled = FuelPlanner(data, supplier, stock, ledger).fuel(steps)
    yield supplier.work() + _scheduling_work(fuelled)
    return fuelled if len(fuelled) == len(steps) else schedule(fuelled, stock)


def _scheduling_work(steps: Sequence[Step]) -> int:
    return len(steps) ** 2 // 50


def _meet(
    supplier: Supplier, start: PlanStock, wanted: list[tuple[Want, int]], stations: frozenset[str]
) -> Solver[tuple[PlanStock, Stock]]:
    """The books once the goals are met, and what their steps may draw on."""
    # What is already held of the goals is set aside, out of reach of every step.
    usable, needs, kept = Counter(start.held), [], set(stations)
    for want, count in wanted:
        held = start.take(want, count)
        usable -= held
        kept.update(held)
        if count > held.total():
            needs.append((want, count - held.total()))
    ledger = yield from _supply(supplier, start, needs)
    return ledger, Stock(dict(usable), frozenset(kept), start.spent)


def _made_of_own_yield(steps: Sequence[Step]) -> Iterator[tuple[str, Want, int]]:
    """Each tool or station that is made of what it then yields, with that ingredient."""
    for at, craft in enumerate(steps):
        for later in steps[at + 1 :]:
            if craft.item in (later.tool, later.station):
                want = later.accepts or frozenset({later.item})
                if count := sum(craft.consumes.get(item, 0) for item in want):
                    yield craft.item, want, count


def _opening_books(data: GameData, situation: Situation) -> PlanStock:
    items = data.items.by_name
    spent = {tool: uses / items[tool].durability for tool, uses in situation.wear.items()}
    stored = {
        (chest, item): count
        for chest, contents in situation.chests.items()
        for item, count in contents.items()
    }
    held = dict(situation.inventory)
    return PlanStock(held, held.copy(), spent, stored, situation.visited)


def _supply(
    supplier: Supplier, start: PlanStock, needs: list[tuple[Want, int]]
) -> Solver[PlanStock]:
    """Meet the needs, without spending on a table the birch planks that a birch door will need."""
    ledger, _ = yield from supplier.supplying(start.copy(), needs)
    totals: Counter[Want] = Counter()
    for want, count in ledger.claims:
        totals[want] += count
    for want in sorted(totals, key=len):
        if start.available(want) and any(want < other for other in totals):
            start.earmark(want, totals[want])
    if not start.earmarks:
        return ledger
    try:
        second, _ = yield from supplier.supplying(start.copy(), needs)
    except Lack:
        return ledger
    if second.ticks >= ledger.ticks:
        return ledger
    second.release_earmarks()
    return second
