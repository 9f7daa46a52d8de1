"""Rough prices of all that a goal may be made from, so that the search tries only likely ways.

They ignore batch sizes, leftovers and how many of an item there are, and so come from a single
pass of Dijkstra's algorithm over the recipes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from math import ceil, inf
from typing import NamedTuple

from aiplayer.planning.resolver.methods import Method, Want
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_costs import (
    search_ticks,
    ticks_each,
    tools_for,
    worth_making,
)
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.planning.resolver.sources import Offer
from aiplayer.planning.resolver.stock import PlanStock
from aiplayer_world.gamedata import GameData


class Price(NamedTuple):
    each: float  # ticks
    once: Mapping[str, float]  # trips, tools and stations: paid once, however many need them


_FREE = Price(0.0, {})
_LINKS_PER_WAY = 5  # are priced in the time that the search takes to try one way


class Table:
    def __init__(self) -> None:
        self.items: dict[str, Price] = {}
        self.wants: dict[Want, Price | None] = {}

    def get(self, want: Want) -> Price | None:
        """The price of the cheapest of these items, if any can be had."""
        if want not in self.wants:
            prices = (self.items[item] for item in sorted(want.intersection(self.items)))
            self.wants[want] = min(prices, key=_total, default=None)
        return self.wants[want]


def _trip(source: str) -> str:
    """Not the block's own name, or holding some sand would count as having gone for it."""
    return f"to {source}"


def _total(price: Price) -> float:
    return price.each + sum(price.once.values())


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """One way to an item, with what it uses up and the tool or station that it takes."""

    item: str
    way: Offer | Method
    yields: int
    needs: tuple[tuple[Want, int], ...]
    gear: Want | None


@lru_cache(maxsize=4096)
def link(data: GameData, way: Offer | Method) -> Link:
    if isinstance(way, Method):
        station = frozenset({way.station}) if way.station else None
        return Link(way.recipe.result, way, way.recipe.count, way.needs, station)
    return Link(way.item, way, 1, way.consumes, frozenset(tools_for(data, way)) or None)


class _Web:
    """Every link that leads to some wants, or to fuel."""

    def __init__(self, sources: SourceIndex, wants: tuple[Want, ...]) -> None:
        self.waits: dict[Link, int] = {}  # for so many wants
        self.users: dict[Want, list[Link]] = {}
        self.wants_of: dict[str, list[Want]] = defaultdict(list)
        self._sources = sources
        self._followed: set[str] = set()
        for want in (*wants, sources.data.item_tags["planks"], frozenset({"coal"})):
            self._add(want, want)

    def _add(self, want: Want, made: Iterable[str]) -> None:
        if want not in self.users:
            self.users[want] = []
            for item in want:
                self.wants_of[item].append(want)
        for item in sorted(made):
            if item not in self._followed:
                self._followed.add(item)
                self._follow(frozenset({item}))

    def _follow(self, item: Want) -> None:
        sources, data = self._sources, self._sources.data
        for way in (*sources.offers_of(item), *sources.methods_for(item)):
            each = link(data, way)
            made: dict[Want, Iterable[str]] = {want: want for want, _ in each.needs}
            if each.gear:
                is_tool = isinstance(way, Offer)
                made[each.gear] = worth_making(tools_for(data, way)) if is_tool else each.gear
            self.waits[each] = len(made)
            for want, items in made.items():
                self._add(want, items)
                self.users[want].append(each)


_web = lru_cache(maxsize=32)(_Web)


class Prices:
    def __init__(self, sources: SourceIndex, situation: Situation, wants: Collection[Want]) -> None:
        self._data = sources.data
        self._situation = situation
        self._web = _web(sources, tuple(wants))
        owned = {
            item
            for store in (situation.inventory, *situation.chests.values())
            for item, number in store.items()
            if number and item in self._web.wants_of
        }
        owned |= {lent.stack.item for lent in situation.lent_tools} & self._web.wants_of.keys()
        gear = {item for each in self._web.waits for item in each.gear or ()}
        # What is owned may or may not be enough, so there is a table for either case.
        self.anew = self._table(owned & gear)
        self.owned = self._table(owned) if owned - gear else self.anew
        self.work = len(self._web.waits) * (1 if self.owned is self.anew else 2) // _LINKS_PER_WAY

    def estimate(self, table: Table, way: Link, wanted: int, ledger: PlanStock) -> float:
        """Roughly what so many items would add to the ledger. Infinite if the way is closed."""
        times = ceil(wanted / way.yields)
        ticks, once = self._work(way, times)
        for want, each in way.needs:
            if (short := each * times - ledger.available(want) - ledger.in_chests(want)) > 0:
                if (price := table.get(want)) is None:
                    return inf
                ticks += short * price.each
                once.update(price.once)
        if way.gear and not any(ledger.held.get(item) for item in way.gear):
            payback = way.way.payback if isinstance(way.way, Method) else 1
            gear = self._gear(table, way.gear)
            once = {name: payback * cost for name, cost in gear.items()} | once
        paid = set(map(_trip, ledger.visited))
        return ticks + sum(t for n, t in once.items() if n not in paid and not ledger.held.get(n))

    def _table(self, owned: set[str]) -> Table:
        web, order = self._web, count()
        table = Table()
        waits = dict(web.waits)
        queue = [(0.0, next(order), item, _FREE) for item in sorted(owned)]

        def enqueue(way: Link) -> None:
            price = self._price(table, way)
            if (total := _total(price)) < inf:
                heappush(queue, (total, next(order), way.item, price))

        placed = {frozenset({station}) for station in self._situation.stations}
        for way in waits:
            waits[way] -= way.gear in placed and way.gear not in dict(way.needs)
            if not waits[way]:
                enqueue(way)
        while queue:
            _, _, item, price = heappop(queue)
            table.items.setdefault(item, price)
            settled = [want for want in web.wants_of[item] if not table.wants.get(want)]
            table.wants.update(dict.fromkeys(settled, price))
            for want in settled:
                for way in web.users[want]:
                    if want not in placed or want in dict(way.needs):
                        waits[way] -= 1
                        if not waits[way]:
                            enqueue(way)
        return table

    def _price(self, table: Table, way: Link) -> Price:
        ticks, once = self._work(way, 1)
        for want, each in way.needs:
            price = table.get(want)
            assert price is not None
            ticks += each * price.each
            once.update(price.once)
        if way.gear:
            once.update(self._gear(table, way.gear))
        return Price(ticks / way.yields, once)

    def _gear(self, table: Table, gear: Want) -> Mapping[str, float]:
        if gear <= self._situation.stations:
            return {}
        price = table.get(gear) or Price(inf, {})
        return {**price.once, min(gear): price.each}

    def _work(self, each: Link, times: int) -> tuple[float, dict[str, float]]:
        """The ticks of the act itself, and the trip to it."""
        way, situation = each.way, self._situation
        if isinstance(way, Method):
            if not situation.may_follow(way):
                return inf, {}
            pace = situation.pace.get((way.action, each.item))
            return way.ticks(times) if pace is None else pace * times * each.yields, {}
        if not situation.allows(way):
            return inf, {}
        if (pace := situation.pace.get((way.source.action, way.item))) is not None:
            return pace * times, {}
        tool = next(iter(tools_for(self._data, way)), None)
        trip = {_trip(way.sought): situation.ticks_to(way)}
        dig = ticks_each(self._data, way, tool, situation.dig_stats)
        return times * (dig + search_ticks(self._data, way, tool, situation)), trip
