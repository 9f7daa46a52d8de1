"""Fuel for the furnace steps.

It is chosen last, from what the rest of the plan leaves over, so that no ingredient is burnt. Only
planks, coal and charcoal are ever fuel: never a tool, or anything else that somebody made.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from aiplayer.planning.resolver.furnace_loads import shared_ticks
from aiplayer.planning.resolver.methods import Want
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.search import Supplier, cheapest
from aiplayer.planning.resolver.steps import CAMPFIRE, FURNACE, Step
from aiplayer.planning.resolver.stock import PlanStock
from aiplayer_world.gamedata import GameData

COAL = frozenset({"coal"})
# Charcoal is burnt when held, but never made to be: that would need fuel of its own.
CHARCOAL = frozenset({"charcoal"})
_PLANKS_PER_LOG = 4
_MORE_WEIGHED = (0, 1, 2, 4, 8)  # logs or coal


def fuels(data: GameData) -> frozenset[str]:
    return _planks_that_burn(data) | COAL | CHARCOAL


def more_for_sharing(data: GameData, steps: Sequence[Step], stock: Stock) -> int:
    """How many more logs or coal the first step should gather: each further furnace wastes some."""
    got, logs = steps[0], data.item_tags["logs_that_burn"]
    kind, pieces = (_planks_that_burn(data), _PLANKS_PER_LOG) if got.item in logs else (COAL, 1)
    cooks = [step for step in steps if step.station == FURNACE and kind & step.fuel.keys()]
    if not (got.origins and got.item in logs | COAL and cooks and (end := stock.after(steps))):
        return 0
    burns, spare = data.items.of(min(kind)).fuel_ticks, sum(end.usable.get(i, 0) for i in kind)

    def ticks(more: int) -> float:
        each = (spare + more * pieces) // len(cooks)
        cooking = sum(shared_ticks(cook.count, cook.cook_ticks, burns, each) for cook in cooks)
        return cooking + more * max(got.ticks - got.trip, 0) / got.count

    return min(_MORE_WEIGHED, key=ticks)


def _planks_that_burn(data: GameData) -> frozenset[str]:
    return frozenset(item for item in data.item_tags["planks"] if data.items.of(item).fuel_ticks)


def _heat_for(cook: Step) -> int:
    """A blast furnace or a smoker works twice as fast, and burns its fuel twice as fast too."""
    return cook.cook_ticks * sum(cook.consumes.values()) * (1 if cook.station == FURNACE else 2)


class FuelPlanner:
    def __init__(self, data: GameData, supplier: Supplier, stock: Stock, ledger: PlanStock) -> None:
        self._items = data.items.by_name
        self._planks = _planks_that_burn(data)
        self._supplier = supplier
        self._stock = stock
        self._left_over = dict(ledger.free)
        self._visited = ledger.visited
        self._stored = ledger.stored

    def fuel(self, steps: list[Step]) -> list[Step]:
        """The steps with fuel for each cook, and before it the steps that get that fuel."""
        cooks = [step for step in steps if step.action == "cook" and step.station != CAMPFIRE]
        # The longest cook decides whether a trip for coal pays; the others can then share it.
        cooks.sort(key=lambda step: -step.ticks)
        for cook in cooks:
            at = steps.index(cook)
            before = self._ledger_at(steps, at)
            after, fuel = self._find(before.copy(), _heat_for(cook), cook is cooks[-1])
            for item, count in after.free.items():
                change = count - before.free.get(item, 0)
                self._left_over[item] = self._left_over.get(item, 0) + change
            self._visited, self._stored = after.visited, after.stored
            steps = [*steps[:at], *after.steps, replace(cook, fuel=fuel), *steps[at + 1 :]]
        return steps

    def _ledger_at(self, steps: list[Step], at: int) -> PlanStock:
        """The books just before a step. Only what no later step needs is free."""
        stock = self._stock.after(steps[:at])
        assert stock is not None
        held = dict(stock.usable)
        free = {item: min(count, self._left_over.get(item, 0)) for item, count in held.items()}
        running = Counter(held)
        for step in steps[at:]:
            for item, count in (*step.consumes.items(), *step.fuel.items()):
                running[item] -= count
                free[item] = min(free.get(item, 0), running[item])
            running.update({step.item: step.count, **step.returns})
        held = dict.fromkeys(stock.kept, 1) | +Counter(held)
        ledger = PlanStock(held, free, {}, self._stored, self._visited)
        # Only the wear that the later steps can spare is there to be used.
        life = {tool: min(stock.life(tool), ledger.life(tool)) for tool in stock.spent}
        for step in steps[at:]:
            stock = stock.after([step])
            assert stock is not None
            if tool := step.tool:
                life[tool] = min(life.get(tool, ledger.life(tool)), stock.life(tool))
        ledger.spent = {tool: ledger.life(tool) - left for tool, left in life.items()}
        return ledger

    def _find(self, ledger: PlanStock, heat: int, last: bool) -> tuple[PlanStock, dict[str, int]]:
        """Claim fuel that burns for `heat` ticks, getting more if what is spare falls short."""
        kinds = (self._planks, CHARCOAL, COAL)
        for kind in reversed(kinds):
            if (short := heat - self._heat(ledger, kinds)) > 0:
                self._supplier.withdraw(ledger, kind, ceil(short / self._burns(kind)))
        # Getting fuel may itself use some up, as planks for the handle of a pickaxe.
        while (short := heat - self._heat(ledger, kinds)) > 0:
            # A trip for coal brings enough to leave the planks to the other cooks.
            by_coal = short if last else heat - self._heat(ledger, kinds[1:])
            ways = [partial(self._get, self._planks, short), partial(self._get, COAL, by_coal)]
            best, failures = cheapest(ledger, ways)
            if best is None:
                raise failures[-1]
            ledger = best
        # Coal where none of it is wasted or planks cannot do; planks for the rest.
        fuel: Counter[str] = Counter()
        for index in reversed(range(len(kinds))):
            burns = self._burns(kinds[index])
            short = heat - self._heat(ledger, kinds[:index])
            taken = ledger.take(kinds[index], max(0, heat // burns, ceil(short / burns)))
            heat -= taken.total() * burns
            fuel.update(taken)
        return ledger, dict(fuel)

    def _get(self, kind: Want, heat: int, ledger: PlanStock) -> PlanStock:
        target = ledger.available(kind) + ceil(heat / self._burns(kind))
        while (short := target - ledger.available(kind)) > 0:
            ledger = self._supplier.make(ledger, kind, short)
        return ledger

    def _heat(self, ledger: PlanStock, kinds: tuple[Want, ...]) -> int:
        return sum(ledger.available(kind) * self._burns(kind) for kind in kinds)

    def _burns(self, kind: Want) -> int:
        return self._items[min(kind)].fuel_ticks
