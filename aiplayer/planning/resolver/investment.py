"""Tools that a plan could do without, made first where they save more time than they take.

A tool is planned for as a goal of its own, out of what the bot may spend on itself, and the order
is then planned from what that leaves. The bot plans again after each step, so one tool at a time
is enough: the next is weighed when this one is held.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from aiplayer.planning.goals import ItemGoal, members, shares
from aiplayer.planning.resolver.dig_times import Kit
from aiplayer.planning.resolver.methods import STATIONS
from aiplayer.planning.resolver.resolve import Plan, resolve
from aiplayer.planning.resolver.schedule import Stock, schedule
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData

# The least ticks that a tool's makings take to replace. One that saves less is not planned for.
_LEAST_COST = {"wooden": 100, "stone": 100, "iron": 900, "diamond": 900}
CHEAP, ANY_MATERIAL = ("wooden", "stone"), tuple(_LEAST_COST)
_KINDS = ("axe", "shovel", "pickaxe")
_MOST_COPIES = 4  # made at once; each takes a slot
_MOST_WEIGHED = 4
_STOP_TICKS = 120  # to break off, set up a table, pack it and get back to work
_DOUBT = 0.3  # of a detour's estimate: the saving is surer than the cost


@dataclass(frozen=True, slots=True)
class Means:
    """What may go into the bot's own tools. Nothing out of a chest does."""

    own: Mapping[str, int]
    materials: tuple[str, ...] = CHEAP
    loads: float = 1  # the whole job, in multiples of the goals


def cheap_makings(data: GameData) -> frozenset[str]:
    """Wood and stone, which are replaced in moments."""
    tags = data.item_tags
    return tags["logs"] | tags["planks"] | tags["stone_tool_materials"] | {"stick"}


def plan_ahead(sources: SourceIndex, goals: Sequence[ItemGoal], situation: Situation) -> Plan:
    """The plan with the tools of wood and stone that pay, where no tick has to be kept short."""
    cheap = cheap_makings(sources.data)
    means = Means({item: n for item, n in situation.inventory.items() if item in cheap})
    solver = invest(sources, goals, situation, resolve(sources, goals, situation), means)
    try:
        while True:
            next(solver)
    except StopIteration as finished:
        plan: Plan = finished.value
        return plan


def invest(
    sources: SourceIndex, goals: Sequence[ItemGoal], situation: Situation, plain: Plan, means: Means
) -> Generator[None, None, Plan]:
    """The plan that begins with the tool that pays best, if any does. Yields before each."""
    if not any(step.digs for step in plain.steps):
        return plain
    job = _Job(sources, goals, situation, plain, means)
    best, most = replace(plain, steps=tuple(job.kit().work(plain.steps))), 0.0
    for at_most, tool in sorted(job.candidates(), key=lambda each: -each[0])[:_MOST_WEIGHED]:
        if at_most > most:
            yield
            if (outcome := job.with_tool(tool)) and outcome[0] > most:
                most, best = outcome
    return best


class _Job:
    def __init__(
        self,
        sources: SourceIndex,
        goals: Sequence[ItemGoal],
        situation: Situation,
        plain: Plan,
        means: Means,
    ) -> None:
        self._sources, self._data = sources, sources.data
        self._goals, self._situation, self._plain, self._means = goals, situation, plain, means
        self._ordered = frozenset().union(*(members(self._data, goal.item) for goal in goals))
        self._unaided = self.kit().time(plain.steps, means.loads)

    def kit(self) -> Kit:
        return Kit(self._data, self._situation.inventory, self._situation.wear, self._ordered)

    def candidates(self) -> Iterator[tuple[float, ItemGoal]]:
        """So many more of a tool as would each earn their makings, and the most that they gain."""
        for material in self._means.materials:
            for tool in (f"{material}_{kind}" for kind in _KINDS):
                gain, copies = 0.0, 0
                for count in range(1, _MOST_COPIES + 1):
                    kit = self.kit()
                    kit.add(tool, count)
                    saved = self._unaided - kit.time(self._plain.steps, self._means.loads)
                    if (net := saved - count * _LEAST_COST[material]) <= gain:
                        break
                    gain, copies = net, count
                if gain > _STOP_TICKS:
                    yield gain - _STOP_TICKS, ItemGoal(tool, copies)

    def with_tool(self, tool: ItemGoal) -> tuple[float, Plan] | None:
        """The ticks gained by making it first, and that plan."""
        making = self._making(tool)
        if not (making.feasible and making.steps):
            return None
        stock = self._stock(self._situation.inventory)
        if (left := stock.after(making.steps)) is None:
            return None
        rest = resolve(self._sources, self._goals, self._situation_with(left))
        if not rest.feasible or _withdrawn(rest) - _withdrawn(self._plain):
            return None  # or the chest would pay for the tool after all
        first, then = making.steps, _without_second_trips(rest.steps, making.steps)
        detour = sum(step.ticks for step in (*first, *then)) - self._plain.ticks
        kit = self.kit()
        ticks = kit.time(first) + kit.time(then, self._means.loads)
        gain = self._unaided - ticks - _STOP_TICKS - _DOUBT * max(detour, 0)
        steps = self.kit().work((*first, *then))
        return gain, Plan(True, steps=self._merged(steps, making), gear=tool.item)

    def _making(self, tool: ItemGoal) -> Plan:
        held, lasting = Counter(self._situation.inventory), STATIONS | self._sources.tools
        own = held & Counter(self._means.own)
        own |= Counter({item: held[item] for item in lasting - self._ordered})
        goal = ItemGoal(tool.item, own[tool.item] + tool.count)
        return resolve(self._sources, [goal], replace(self._situation, inventory=own, chests={}))

    def _stock(self, inventory: Mapping[str, int]) -> Stock:
        items, situation = self._data.items.by_name, self._situation
        spent = {tool: uses / items[tool].durability for tool, uses in situation.wear.items()}
        return Stock(inventory, situation.stations, spent)

    def _situation_with(self, stock: Stock) -> Situation:
        items = self._data.items.by_name
        wear = {tool: round(part * items[tool].durability) for tool, part in stock.spent.items()}
        return replace(self._situation, inventory=+Counter(stock.usable), wear=wear)

    def _merged(self, steps: list[Step], making: Plan) -> tuple[Step, ...]:
        """Like steps together, with the goods that the tool does not need out of their reach."""
        held = Counter(self._situation.inventory)
        goods = sum((share for _, share in shares(self._data, self._goals, held)), Counter[str]())
        for step in making.steps:
            goods -= Counter(step.consumes) + Counter(step.fuel)
        stock = self._stock(held - goods)
        return tuple(schedule(steps, stock) if stock.after(steps) else steps)


def _withdrawn(plan: Plan) -> Counter[str]:
    drawn = (Counter({step.item: step.count}) for step in plan.steps if step.chest)
    return sum(drawn, Counter())


def _without_second_trips(steps: Sequence[Step], earlier: Sequence[Step]) -> list[Step]:
    """What has been found for the tool is not searched for again."""
    found = frozenset().union(*(step.origins for step in earlier))
    return [
        replace(step, ticks=max(step.ticks - step.trip, 0), digs=_at_the_site(step))
        if step.origins & found
        else step
        for step in steps
    ]


def _at_the_site(step: Step) -> Mapping[str, float]:
    return {block: count - step.shaft.get(block, 0) for block, count in step.digs.items()}
