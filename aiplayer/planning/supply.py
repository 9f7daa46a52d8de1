"""The search for the cheapest chain.

Each want is met from what is held, and then by trying every way to get the rest on a copy of the
ledger and keeping the cheapest. An item is never made on the way to itself, which rules out loops
and ends the search.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from aiplayer.planning.ledger import Ledger
from aiplayer.planning.methods import Method, Want, methods_for
from aiplayer.planning.refusals import Cause, Lack, missing_link
from aiplayer.planning.situation import Situation
from aiplayer.planning.sources import Source, harvesters, sources_of, ticks_each, worth_making
from aiplayer.planning.steps import FURNACE, Step
from world.gamedata import GameData

Chain = tuple[Want, ...]  # the wants that are waiting on this one
Way = Callable[[Ledger], Ledger]  # may change the ledger it is given; raises Lack


class Supplier:
    def __init__(self, data: GameData, situation: Situation) -> None:
        self._data = data
        self._situation = situation

    def supply(
        self, ledger: Ledger, needs: Sequence[tuple[Want, int]], chain: Chain = ()
    ) -> tuple[Ledger, list[Counter[str]]]:
        """Claim all the needs, making what is short. Returns the items claimed for each."""
        ledger.claims += tuple(needs)
        # The fussiest choose first, and all choose from what is held before anything is made.
        order = sorted(range(len(needs)), key=lambda index: len(needs[index][0]))
        claimed = {index: ledger.take(*needs[index]) for index in order}
        for index in order:
            want, count = needs[index]
            claimed[index].update(ledger.take(want, count - claimed[index].total()))
            while short := count - claimed[index].total():
                ledger = self.make(ledger, want, short, chain)
                claimed[index].update(ledger.take(want, short))
        return ledger, [claimed[index] for index in range(len(needs))]

    def make(self, ledger: Ledger, want: Want, count: int, chain: Chain = ()) -> Ledger:
        """Add `count` new items to the ledger, or as many as held ingredients make at once."""
        makeable = want.difference(*chain)
        if not makeable:
            raise Lack(want, len(chain))
        depth, chain = len(chain), (*chain, makeable)
        methods = methods_for(self._data, makeable)
        sources = sources_of(self._data, makeable)
        near = [source for source in sources if self._situation.offers(source)]
        ways: list[Way] = [
            partial(self._gather, group, count, chain) for group in self._by_tool(near)
        ]
        for method in methods:
            times = ceil(count / method.recipe.count)
            ready = min(ledger.available(needed) // each for needed, each in method.needs)
            # A held block of iron is unpacked even when more must be smelted.
            if 0 < ready < times and method.station != FURNACE and len(methods) + len(near) > 1:
                return self._use(method, ready, chain, ledger)
            ways.append(partial(self._use, method, times, chain))
        best, failures = cheapest(ledger, ways)
        if best is not None:
            return best
        if sources and not near:
            source = min(sources, key=lambda source: source.site.distance)
            raise Lack(frozenset({source.item}), depth, Cause.DIMENSION, source.site.dimension)
        raise missing_link(self._data, makeable, depth, failures)

    def _use(self, method: Method, times: int, chain: Chain, ledger: Ledger) -> Ledger:
        needs = [(want, each * times) for want, each in method.needs]
        # Not even held coal is packed into a block to be unpacked: that would never end.
        for want, _ in needs:
            if not want.difference(*chain):
                raise Lack(want, len(chain))
        ledger, supplies = self.supply(ledger, needs, chain)
        station = method.station
        if station and station not in self._situation.stations:
            # A station that goes into the recipe cannot also be worked at.
            used_up = sum(supply[station] for supply in supplies)
            if ledger.held.get(station, 0) <= used_up:
                ledger = self.make(ledger, frozenset({station}), 1, chain)
        for step in method.steps(supplies):
            ledger.record(step)
        return ledger

    def _by_tool(self, sources: list[Source]) -> list[list[Source]]:
        groups: dict[tuple[str, ...], list[Source]] = {}
        for source in sources:
            groups.setdefault(harvesters(self._data, source), []).append(source)
        return list(groups.values())

    def _gather(self, sources: list[Source], count: int, chain: Chain, ledger: Ledger) -> Ledger:
        """Dig from the cheapest of some sources that all need the same tools."""
        tools = harvesters(self._data, sources[0])
        if tools and not any(map(ledger.held.get, tools)):
            ledger = self.make(ledger, worth_making(tools), 1, chain)
        tool = next(filter(ledger.held.get, tools), None)

        def ticks(source: Source) -> float:
            trip = 0 if source.block in ledger.visited else self._situation.ticks_to(source)
            return trip + count * ticks_each(self._data, source, tool)

        best = min(sources, key=ticks)
        alike = [source for source in sources if source.mean >= best.mean / 2]
        step = Step(
            "gather",
            best.item,
            count,
            ticks(best),
            tool=tool,
            accepts=frozenset(source.item for source in alike),
            blocks=frozenset(source.block for source in alike),
            underground=best.site.underground,
        )
        ledger.record(step)
        ledger.visited |= {best.block}
        return ledger


def cheapest(ledger: Ledger, ways: Sequence[Way]) -> tuple[Ledger | None, list[Lack]]:
    """The ledger after the cheapest way that works, if any, and why the others do not."""
    outcomes, failures = [], []
    for way in ways:
        try:
            outcomes.append(way(ledger.copy()))
        except Lack as lack:
            failures.append(lack)
    return min(outcomes, key=lambda outcome: outcome.ticks, default=None), failures
