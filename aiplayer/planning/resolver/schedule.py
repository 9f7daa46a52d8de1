"""Putting steps in a good order, and doing like steps together."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from aiplayer.planning.resolver.situation import FEW_BLOCKS_TICKS, SEARCH_TICKS
from aiplayer.planning.resolver.steps import Batch, Step


@dataclass(frozen=True, slots=True)
class Stock:
    """What the steps start from."""

    usable: Mapping[str, int]
    kept: frozenset[str]  # there to dig with or work at, but not to use up
    spent: Mapping[str, float]  # of tools; 1 is a whole one

    def life(self, tool: str) -> float:
        return self.usable.get(tool, 0) + (tool in self.kept) - self.spent.get(tool, 0)

    def after(self, steps: Iterable[Step]) -> "Stock | None":
        """What is left after these steps, or None if one of them lacks something."""
        usable, spent = dict(self.usable), dict(self.spent)
        stock = Stock(usable, self.kept, spent)
        for step in steps:
            for used in (step.consumes, step.fuel):
                for item, count in used.items():
                    usable[item] = usable.get(item, 0) - count
                    if usable[item] < 0:
                        return None
            if step.station and not usable.get(step.station) and step.station not in self.kept:
                return None
            if step.tool:
                spent[step.tool] = spent.get(step.tool, 0) + step.wear
                if stock.life(step.tool) <= 0:
                    return None
            for item, count in ((step.item, step.count), *step.returns.items()):
                usable[item] = usable.get(item, 0) + count
        return stock


def schedule(steps: Sequence[Step], stock: Stock) -> list[Step]:
    """Reorder a workable list of steps, which stays workable throughout."""
    done: list[Step] = []
    pending = list(steps)
    while pending:
        step, pending, stock = _choose(pending, stock)
        done.append(step)
    return done


def _choose(pending: list[Step], stock: Stock) -> tuple[Step, list[Step], Stock]:
    groups: dict[Hashable, list[Step]] = {}
    for step in pending:
        groups.setdefault(_kind(step), []).append(step)
    # Where no group can go as a whole, the first step alone always can.
    for group in [*sorted(groups.values(), key=lambda group: _urgency(group[0])), pending[:1]]:
        if after := stock.after(group):
            rest = [step for step in pending if all(step is not member for member in group)]
            if after.after(rest):
                return _merge(group), rest, after
    raise AssertionError("the steps were not workable to begin with")


def _kind(step: Step) -> Hashable:
    cooked = tuple(step.consumes) if step.action == "cook" else None
    where = step.dimension, step.station, step.chest
    return step.action, step.item, step.source, step.tool, step.lent, where, cooked


def _urgency(step: Step) -> float:
    """Chests and the surface first; all the crafts, at one table; the mine; then the furnace."""
    match step.action:
        case "withdraw":
            return -1
        case "craft":
            return 2 if step.station else 1
        case "cook":
            return 5
    if step.lent and step.underground and step.trip < FEW_BLOCKS_TICKS:
        return 2.5  # it needs nothing that a long search might fail to find
    # A long search may lead anywhere, so the tools are made first.
    return 4 if step.underground else 3 if step.tool or step.trip > SEARCH_TICKS else 0


def _merge(group: list[Step]) -> Step:
    first = group[0]
    if len(group) == 1:
        return first
    consumes: Counter[str] = Counter()
    fuel: Counter[str] = Counter()
    returns: Counter[str] = Counter()
    digs: Counter[str] = Counter()
    grids: Counter[tuple[tuple[str | None, ...], int]] = Counter()
    for step in group:
        consumes.update(step.consumes)
        fuel.update(step.fuel)
        returns.update(step.returns)
        digs.update(step.digs)
        for batch in step.batches:
            grids[batch.cells, batch.width] += batch.times
    return replace(
        first,
        count=sum(step.count for step in group),
        ticks=sum(step.ticks for step in group),
        accepts=first.accepts.intersection(*(step.accepts for step in group)),
        blocks=first.blocks.intersection(*(step.blocks for step in group)),
        mobs=first.mobs.intersection(*(step.mobs for step in group)),
        wear=sum(step.wear for step in group),
        digs=dict(digs),
        returns=dict(returns),
        consumes=dict(consumes),
        fuel=dict(fuel),
        batches=tuple(Batch(cells, width, times) for (cells, width), times in grids.items()),
    )
