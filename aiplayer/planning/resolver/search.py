"""The search for the cheapest chain.

Each want is met from what is held, then from the chests, and then by trying the likeliest ways to
get the rest, each on a copy of the ledger, and keeping the cheapest. An item is never made on the
way to itself, which rules out loops and ends the search.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, inf

from aiplayer.planning.resolver import source_costs
from aiplayer.planning.resolver.causes import Cause
from aiplayer.planning.resolver.lent_tools import lent_step
from aiplayer.planning.resolver.methods import STATION_TICKS, STATIONS, Method, Want
from aiplayer.planning.resolver.pacing import Solver, finish
from aiplayer.planning.resolver.prices import Link, Prices, link
from aiplayer.planning.resolver.refusals import Lack, missing_link
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.planning.resolver.sources import Offer
from aiplayer.planning.resolver.steps import STONECUTTER, TABLE, Step
from aiplayer.planning.resolver.stock import PlanStock

Chain = tuple[Want, ...]  # the wants that are waiting on this one
Way = Callable[[PlanStock], PlanStock]  # may change the ledger it is given; raises Lack

# Besides the likeliest way that works, the next is tried if its price is within this factor.
_CLOSE = 1.2
_MOST_WAYS = 2
_QUOTES_PER_WAY = 8  # are made in the time that it takes to try one
_LONG_JOB = 24  # items, from which a better tool may pay for itself
_NONE: Want = frozenset()
_SLACK = 1e-6  # of a tool's life, against rounding
_NEVER_BORROWED = ("diamond_", "netherite_")  # from a chest, where a lesser tool would do


class Supplier:
    def __init__(self, sources: SourceIndex, situation: Situation, prices: Prices) -> None:
        self._sources = sources
        self._data = sources.data
        self._situation = situation
        self._prices = prices
        self._gear = STATIONS | sources.tools
        self._tried = 0

    def work(self) -> int:
        """The ways that it has tried since it was last asked."""
        tried, self._tried = self._tried, 0
        return tried

    def supply(
        self, ledger: PlanStock, needs: Sequence[tuple[Want, int]], chain: Chain = ()
    ) -> tuple[PlanStock, list[Counter[str]]]:
        """Claim all the needs, making what is short. Returns the items claimed for each."""
        return finish(self.supplying(ledger, needs, chain))

    def supplying(
        self, ledger: PlanStock, needs: Sequence[tuple[Want, int]], chain: Chain = ()
    ) -> Solver[tuple[PlanStock, list[Counter[str]]]]:
        """The same, need by need."""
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
                yield 0 if chain else self.work()
        return ledger, [claimed[index] for index in range(len(needs))]

    def make(self, ledger: PlanStock, want: Want, count: int, chain: Chain = ()) -> PlanStock:
        """Add `count` new items to the ledger, or as many as chests or held ingredients give."""
        if self.withdraw(ledger, want, count):
            return ledger
        makeable = want.difference(*chain)
        if not makeable:
            raise Lack(want)
        chain = (*chain, makeable)
        methods = list(filter(self._situation.may_follow, self._sources.methods_for(makeable)))
        offers = list(filter(self._situation.allows, self._sources.offers_of(makeable)))
        # Ore is not taken whole only to be smelted into what it would have dropped.
        offers = [it for it in offers if all(map((it.in_place_of or _NONE).isdisjoint, chain[:-1]))]
        if len(methods) + len(offers) > 1 and (start := self._head_start(methods, count, ledger)):
            return self._use(*start, chain, ledger)
        ways: dict[Link, Way] = {}
        for group in self._alike(offers):
            best = min(group, key=partial(self._ticks_at, count, None, ledger))
            ways[link(self._data, best)] = partial(self._work, group, count, chain)
        for method in methods:
            times = ceil(count / method.recipe.count)
            ways[link(self._data, method)] = partial(self._use, method, times, chain)
        outcome, failures = self._try_likeliest(ways, count, ledger)
        if outcome is not None:
            return outcome
        if real := [lack for lack in failures if lack.cause]:
            raise real[0]
        if self._prices.anew.get(makeable) or any(not lack.want & makeable for lack in failures):
            raise failures[0] if failures else Lack(makeable)  # a circle, to be explained above
        raise missing_link(self._sources, self._situation, self._prices, makeable)

    def withdraw(self, ledger: PlanStock, want: Want, count: int) -> int:
        """Take up to `count` out of the chests, and return how many that came to."""
        short = count
        for (chest, item), stored in ledger.stored.items():
            if item in want and (taken := min(stored, short)):
                self._record(ledger, Step("withdraw", item, taken, STATION_TICKS, chest=chest))
                short -= taken
        return count - short

    def _head_start(
        self, methods: Sequence[Method], count: int, ledger: PlanStock
    ) -> tuple[Method, int] | None:
        """A craft that gives part of what is wanted: a block of iron, though more is smelted."""
        placed = self._situation.stations
        cutter = STONECUTTER in placed or ledger.held.get(STONECUTTER)
        cuts = [method for method in methods if cutter and method.station == STONECUTTER]
        for method in (*cuts, *(method for method in methods if method.station in (None, TABLE))):
            ready = min(
                (ledger.available(want) + ledger.in_chests(want)) // each
                for want, each in method.needs
            )
            if ready * method.recipe.count >= count and method in cuts:
                return None
            if 0 < ready * method.recipe.count < count:
                return method, ready
        return None

    def _try_likeliest(
        self, ways: dict[Link, Way], count: int, ledger: PlanStock
    ) -> tuple[PlanStock | None, list[Lack]]:
        prices = self._prices
        outcomes: dict[Link, PlanStock | None] = {}
        failures: list[Lack] = []
        for table in (prices.anew,) if prices.owned is prices.anew else (prices.owned, prices.anew):
            self._tried += 1 + len(ways) // _QUOTES_PER_WAY
            quotes = {way: prices.estimate(table, way, count, ledger) for way in ways}
            limit, worked = inf, 0
            for way in sorted(quotes, key=quotes.__getitem__):
                if quotes[way] >= limit or worked == _MOST_WAYS:
                    break
                if way not in outcomes:
                    outcomes[way], lacks = cheapest(ledger, [ways[way]])
                    failures += lacks
                if outcomes[way]:
                    limit, worked = min(limit, quotes[way] * _CLOSE + STATION_TICKS), worked + 1
        return min(filter(None, outcomes.values()), key=_ticks, default=None), failures

    def _use(self, method: Method, times: int, chain: Chain, ledger: PlanStock) -> PlanStock:
        needs = [(want, each * times) for want, each in method.needs]
        # Not even held coal is packed into a block to be unpacked: that would never end.
        for want, _ in needs:
            if not want.difference(*chain):
                raise Lack(want)
        ledger, supplies = self.supply(ledger, needs, chain)
        station = method.station
        if station and station not in self._situation.stations:
            # A station that goes into the recipe cannot also be worked at.
            used_up = sum(supply[station] for supply in supplies)
            if ledger.held.get(station, 0) <= used_up:
                before = ledger.ticks
                ledger = self._make_gear(ledger, station, 1, chain)
                ledger.ticks += (method.payback - 1) * (ledger.ticks - before)
        for step in method.steps(supplies):
            self._record(ledger, step)
        return ledger

    def _make_gear(self, ledger: PlanStock, item: str, count: int, chain: Chain) -> PlanStock:
        """Gear may be made of what it is for: a stone pickaxe to dig stone, a blast furnace."""
        ledger.release_savings(item)
        waiting = tuple(want for want in chain if want <= self._gear)
        return self.make(ledger, frozenset({item}), count, waiting)

    def _alike(self, offers: list[Offer]) -> list[list[Offer]]:
        """Those that come from the same source, with the same tools."""
        groups: dict[object, list[Offer]] = {}
        for offer in offers:
            key = offer.source, source_costs.tools_for(self._data, offer), offer.in_place_of is None
            groups.setdefault(key, []).append(offer)
        return list(groups.values())

    def _ticks_at(self, count: int, tool: str | None, ledger: PlanStock, offer: Offer) -> float:
        tool = tool or next(iter(source_costs.tools_for(self._data, offer)), None)
        trip = 0 if offer.sought in ledger.visited else self._situation.ticks_to(offer)
        each = source_costs.ticks_each(self._data, offer, tool, self._situation.dig_stats)
        each += source_costs.search_ticks(self._data, offer, tool, self._situation)
        return trip + count * each

    def _work(self, offers: list[Offer], count: int, chain: Chain, ledger: PlanStock) -> PlanStock:
        """Take up the cheapest of some offers that are alike, with the tool that suits the job."""
        if self._situation.lent_tools and self._work_with_lent(offers, count, chain, ledger):
            return ledger
        if offers[0].in_place_of is not None:
            raise Lack(frozenset(offer.item for offer in offers), Cause.SILK_TOUCH)
        work = partial(self._work_with, offers, count, chain)
        if not (tools := source_costs.tools_for(self._data, offers[0])):
            return work(None, ledger)
        offer = min(offers, key=partial(self._ticks_at, count, None, ledger))
        needed = partial(source_costs.wear, self._data, offer, count)
        held = [tool for tool in tools if ledger.life(tool) > needed(tool) + _SLACK]
        made = source_costs.worth_making(tools)
        if not held and (part := self._lasts_for(offer, tools, made, ledger)):
            return self._work_with(offers, part[0], chain, part[1], ledger)
        if held:
            upgrades = made[1:] if count >= _LONG_JOB and held == made[:1] else []
            choices = [held[0], *upgrades]
        else:
            stored = (tool for tool in tools if ledger.in_chests(frozenset({tool})))
            choices = [tool for tool in stored if not tool.startswith(_NEVER_BORROWED)][:1]
            # With wood alone at hand, the way to a stone pickaxe leads through a wooden one.
            bare = count < _LONG_JOB and not any(map(ledger.held.get, self._gear))
            choices += made[:1] if bare and not ledger.stored else made
        best, failures = cheapest(ledger, [partial(work, tool) for tool in dict.fromkeys(choices)])
        if best is None:
            raise next((lack for lack in failures if lack.cause), failures[0])
        return best

    def _lasts_for(
        self, offer: Offer, tools: Sequence[str], made: Sequence[str], ledger: PlanStock
    ) -> tuple[int, str] | None:
        """A good part of the job that a better tool than any made for it can do, and that tool."""
        for tool in tools[tools.index(made[-1]) + 1 :]:
            if (life := ledger.life(tool)) > 0 and ledger.free.get(tool):
                each = source_costs.wear(self._data, offer, _LONG_JOB, tool) / _LONG_JOB
                if (count := int(life / each) - 1) >= _LONG_JOB:
                    return count, tool
        return None

    def _work_with_lent(
        self, offers: list[Offer], count: int, chain: Chain, ledger: PlanStock
    ) -> bool:
        """Record a step with a lent tool, unless a hand or a plain tool does as well."""
        is_goal = len(chain) == 1
        step = lent_step(self._data, self._situation, offers, count, ledger, is_goal=is_goal)
        if step is None:
            return False
        tools = source_costs.tools_for(self._data, offers[0])
        held = [tool for tool in tools if ledger.life(tool) > _SLACK] if tools else [None]
        plain = (offer for offer in offers if offer.in_place_of is None)
        rivals = (self._ticks_at(step.count, tool, ledger, o) for o in plain for tool in held)
        if min(rivals, default=inf) <= step.ticks + _SLACK:
            return False
        ledger.record(step)  # a remembered pace is that of other tools
        ledger.visited |= step.blocks
        return True

    def _work_with(
        self, offers: list[Offer], count: int, chain: Chain, tool: str | None, ledger: PlanStock
    ) -> PlanStock:
        best = min(offers, key=partial(self._ticks_at, count, tool, ledger))
        wear = source_costs.wear(self._data, best, count, tool) if tool else 0.0
        while tool and (short := wear + _SLACK - ledger.life(tool)) > 0:
            ledger = self._make_gear(ledger, tool, ceil(short), chain)
        consumes: Counter[str] = Counter()
        if best.consumes:
            needs = [(want, each * count) for want, each in best.consumes]
            ledger, supplies = self.supply(ledger, needs, chain)
            consumes = sum(supplies, consumes)
        step = source_costs.step_at(best, offers, count, self._ticks_at(count, tool, ledger, best))
        trip = self._situation.ticks_to(best)
        step = replace(step, tool=tool, wear=wear, trip=trip, consumes=dict(consumes))
        to_go = 0 if best.sought in ledger.visited else trip
        self._record(ledger, best.source.with_digs(step, best, self._situation, to_go))
        ledger.visited |= {best.sought}
        return ledger

    def _record(self, ledger: PlanStock, step: Step) -> None:
        pace = self._situation.pace.get((step.action, step.item))
        ledger.record(step if pace is None else replace(step, ticks=pace * step.count))


def cheapest(ledger: PlanStock, ways: Sequence[Way]) -> tuple[PlanStock | None, list[Lack]]:
    """The ledger after the cheapest way that works, if any, and why the others do not."""
    outcomes, failures = [], []
    for way in ways:
        try:
            outcomes.append(way(ledger.copy()))
        except Lack as lack:
            failures.append(lack.with_traceback(None))  # or its frames would form a cycle
    return min(outcomes, key=_ticks, default=None), failures


def _ticks(ledger: PlanStock) -> float:
    return ledger.ticks
