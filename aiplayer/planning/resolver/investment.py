"""Gear that a plan could do without, made first where it saves more time than it takes.

A tool saves digging. Armour, a shield and a sword save the time that deaths are expected to cost.
Each piece is tried in a whole plan: the gear is planned out of what the bot may spend on itself,
the order from what that leaves, and then their trips are joined.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import inf
from typing import NamedTuple

from aiplayer.planning.goals import ItemGoal, members, shares
from aiplayer.planning.resolver.dig_times import Toolbelt
from aiplayer.planning.resolver.methods import STATIONS
from aiplayer.planning.resolver.pacing import Solver, finish
from aiplayer.planning.resolver.resolve import Plan, resolve, solve
from aiplayer.planning.resolver.risk import SHIELD, Danger
from aiplayer.planning.resolver.schedule import Stock, schedule
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData

Kit = tuple[ItemGoal, ...]  # so many more of each than are held


class _Material(NamedTuple):
    each: int  # the least ticks that one ingot, say, takes to get
    copies: int  # of a tool, held at once; each takes a slot


# In the order in which they are made, so that each helps to get the next.
_MATERIALS = {
    "wooden": _Material(20, 2),
    "stone": _Material(15, 5),
    "iron": _Material(130, 4),
    "diamond": _Material(300, 2),
}
CHEAP, ANY_MATERIAL = ("wooden", "stone"), tuple(_MATERIALS)
# With how much of the material each takes. What calls for wood is weighed before the axe is.
_TOOLS = {"pickaxe": 3, "axe": 3, "shovel": 1}
_PROTECTION = {"sword": 2, "chestplate": 8, SHIELD: 1, "leggings": 7, "boots": 4, "helmet": 5}
_WEIGHED = ("pickaxe", *_PROTECTION, "axe", "shovel")
_IRON = ("iron_ingot", "raw_iron")
_DOUBT = 0.15  # of a detour's estimate: the saving is surer than the cost
_LAST_USES = 200  # of a diamond pickaxe, which may go on mining the next
_LEAST_GAIN = 80  # ticks
_MAIN_WORK = 1 / 3  # of an order's gathering; a step that is longer waits for the gear


@dataclass(frozen=True, slots=True)
class Means:
    """What may go into the bot's own gear. Nothing out of a chest does."""

    own: Mapping[str, int]
    materials: tuple[str, ...] = CHEAP
    loads: float = 1  # the whole job, in multiples of the goals
    forgone: frozenset[str] = frozenset()  # gear that has given trouble


def cheap_makings(data: GameData) -> frozenset[str]:
    """Wood and stone, which are replaced in moments."""
    tags = data.item_tags
    return tags["logs"] | tags["planks"] | tags["stone_tool_materials"] | {"stick"}


def plan_ahead(sources: SourceIndex, goals: Sequence[ItemGoal], situation: Situation) -> Plan:
    """The plan with the tools of wood and stone that pay, where no tick has to be kept short."""
    cheap = cheap_makings(sources.data)
    means = Means({item: n for item, n in situation.inventory.items() if item in cheap})
    plain = resolve(sources, goals, situation)
    return finish(Investment(sources, goals, situation, plain, means).weigh())


class Investment:
    """An order, of which `plain` is the plan with no gear but what it cannot do without."""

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
        self._sought = frozenset().union(*(step.origins for step in plain.steps))
        used = self._ordered.union(*(step.consumes for step in plain.steps))
        iron = _IRON if used.isdisjoint(_IRON) else ()
        self._spare_iron = sum(means.own.get(item, 0) for item in iron)

    def weigh(self, danger: Danger | None = None, needed: Kit = ()) -> Solver[Plan]:
        """The best plan, with what is `needed` whatever it costs, if that can be had."""
        danger = danger or Danger()
        best = (yield from self.with_kit(needed)) or self.unaided()
        first = next(iter(self._plain.steps), None)
        if not self._sought or (first and first.lent and not first.tunnels):
            return best  # what an owner's tool can get at once is got first
        for kind in _WEIGHED:
            while better := (yield from self._with_one_more(best, kind, danger)):
                best = better
        return best

    def gain_from(self, item: str, danger: Danger) -> float:
        """The ticks that it would save to be handed one now."""
        with_it = self._cost(self._plain, danger, ItemGoal(item, 1))
        return 0 if item in self._ordered else self._cost(self._plain, danger) - with_it

    def unaided(self) -> Plan:
        return replace(self._plain, steps=tuple(self._belt().work(self._plain.steps)))

    def with_kit(self, kit: Kit) -> Solver[Plan | None]:
        """The plan that makes these first. None if they cannot be had."""
        if not kit:
            return self.unaided()
        now, first = self._situation, list[Step]()
        others = Counter(now.inventory) - Counter(self._means.own)
        for item in (STATIONS | self._sources.tools) - self._ordered:
            del others[item]  # it only works with those
        for stage in _stages(kit):
            own = Counter(now.inventory) - others
            goals = [ItemGoal(goal.item, own[goal.item] + goal.count) for goal in stage]
            making = yield from solve(self._sources, goals, replace(now, inventory=own, chests={}))
            if not making.feasible or (after := self._after(now, making.steps)) is None:
                return None
            if any(map(self._is_out_of_the_way, making.steps)):
                return None
            now, first = after, [*first, *making.steps]
        rest = yield from solve(self._sources, self._goals, now)
        if not rest.feasible or _withdrawn(rest) - _withdrawn(self._plain):
            return None  # or the chest would pay for the gear after all
        steps = self._joined(first, rest.steps)
        yield len(steps)
        return Plan(True, steps=steps, kit=kit)

    def _is_out_of_the_way(self, step: Step) -> bool:
        """Gear is worth no search over land, and no outing if the order itself needs none."""
        if not step.origins or step.origins & self._sought:
            return False
        distances = self._situation.distances or {}
        unseen = step.mobs and not any(map(self._situation.sees, step.mobs))
        absent = step.blocks and all(distances.get(block) == inf for block in step.blocks)
        return bool(unseen or absent or not self._sought)

    def _with_one_more(self, best: Plan, kind: str, danger: Danger) -> Solver[Plan | None]:
        """The plan with the piece of this kind that pays best, if any does."""
        cost, chosen, most = self._cost(best, danger), None, float(_LEAST_GAIN)
        candidates = sorted(self._candidates(best, kind, danger, cost), key=lambda each: -each[0])
        yield len(best.steps)
        for at_most, goal in candidates:
            if at_most > most and (plan := (yield from self.with_kit((*best.kit, goal)))):
                detour = max(self._detour(plan) - self._detour(best), 0)
                if (gain := cost - self._cost(plan, danger) - _DOUBT * detour) > most:
                    chosen, most = plan, gain
        return chosen

    def _candidates(
        self, best: Plan, kind: str, danger: Danger, cost: float
    ) -> Iterator[tuple[float, ItemGoal]]:
        """As many of each as would earn their makings if held now, and the most that they gain.

        Also as many as the spare iron makes, since one more would cost a trip.
        """
        for material in self._means.materials:
            item = SHIELD if (material, kind) == ("iron", SHIELD) else f"{material}_{kind}"
            if kind in _PROTECTION and danger.is_none:
                continue
            made = sum(step.count for step in best.steps if step.item == item)
            spare = self._spare_iron if material == "iron" else 0
            gains = {0: 0.0}  # by the number of copies
            for count in range(1, self._most(best, item, material, kind, made) + 1):
                bought = max(count * (_TOOLS | _PROTECTION)[kind] - spare, 0)
                saved = cost - self._cost(best, danger, ItemGoal(item, count))
                if (net := saved - bought * _MATERIALS[material].each) <= gains[count - 1]:
                    break
                gains[count] = net
            free = min(spare // (_TOOLS | _PROTECTION)[kind], max(gains))
            for copies in sorted({free, max(gains)} - {0}):
                yield gains[copies], ItemGoal(item, made + copies)

    def _most(self, best: Plan, item: str, material: str, kind: str, made: int) -> int:
        """How many more are worth a thought, besides those that the plan has `made`."""
        passed_over = self._ordered | self._means.forgone | {goal.item for goal in best.kit}
        if item in passed_over or item not in self._data.items.by_name:
            return 0
        if kind in _PROTECTION:
            return int(material != "diamond")
        held = self._situation.inventory.get(item, 0)
        most = _MATERIALS[material].copies - made - held
        if material == "diamond":
            # Nobody goes down to the bedrock for a shovel. The next is made when this one is worn.
            left = held * self._data.items.of(item).durability - self._situation.wear.get(item, 0)
            mines_them = any(step.item == "diamond" for step in self._plain.steps)
            return most if mines_them and left < _LAST_USES else 0
        if item == "stone_pickaxe" and made + held:  # spares are made of stone that is left over
            stone = self._data.item_tags["stone_tool_materials"]
            used = sum(step.consumes.get(each, 0) for step in best.steps for each in stone)
            own = sum(self._means.own.get(each, 0) for each in stone)
            return min(most, (own - used) // _TOOLS[kind])
        return most

    def _cost(self, plan: Plan, danger: Danger, gift: ItemGoal | None = None) -> float:
        belt, gifts = self._belt(), [gift] if gift else []
        for goal in gifts:
            belt.add(goal.item, goal.count)
        ticks = belt.times(plan.steps, self._ordered, self._means.loads)
        timed = zip(plan.steps, ticks, strict=True)
        return sum(ticks) + danger.loss(self._data, timed, [goal.item for goal in gifts])

    def _detour(self, plan: Plan) -> float:
        """The ticks of the gathering that the order itself does not need."""
        needed = Counter[str]()
        for step in self._plain.steps:
            needed[step.item] += step.count
        ticks = 0.0
        for step in reversed(plan.steps):
            shared = min(needed[step.item], step.count)
            needed[step.item] -= shared
            ticks += step.ticks * (1 - shared / step.count) if step.origins else 0
        return ticks

    def _belt(self) -> Toolbelt:
        seen, speed = self._situation, self._situation.dig_stats.speed
        held, wear = seen.inventory, seen.wear
        return Toolbelt(self._data, held, wear, self._ordered, speed, seen.lent_tools)

    def _stock(self, situation: Situation, kept_back: Mapping[str, int]) -> Stock:
        items = self._data.items.by_name
        spent = {tool: uses / items[tool].durability for tool, uses in situation.wear.items()}
        return Stock(Counter(situation.inventory) - Counter(kept_back), situation.stations, spent)

    def _after(self, now: Situation, steps: Sequence[Step]) -> Situation | None:
        if (left := self._stock(now, {}).after(steps)) is None:
            return None
        items = self._data.items.by_name
        wear = {tool: round(part * items[tool].durability) for tool, part in left.spent.items()}
        visited = now.visited | {step.sought for step in steps if step.sought}
        return replace(now, inventory=+Counter(left.usable), wear=wear, visited=visited)

    def _joined(self, first: Sequence[Step], rest: Sequence[Step]) -> tuple[Step, ...]:
        """Like steps together, up to the main work: 16 iron for armour come before the other 64."""
        gathering = sum(step.ticks for step in rest if step.origins)
        long = (s for s in rest if s.origins and s.ticks >= _MAIN_WORK * gathering)
        main = next((rest.index(step) for step in long), len(rest))
        belt = self._belt()
        planned = {step.tool for step in (*first, *rest)}
        head, tail = belt.work([*first, *rest[:main]], planned), belt.work(rest[main:], planned)
        # The goods that the gear does not need stay out of these steps' reach.
        held = Counter(self._situation.inventory)
        goods = sum((share for _, share in shares(self._data, self._goals, held)), Counter[str]())
        for step in first:
            goods -= Counter(step.consumes) + Counter(step.fuel)
        stock = self._stock(self._situation, goods)
        return (*(schedule(head, stock) if stock.after(head) else head), *tail)


def _stages(kit: Kit) -> Iterator[list[ItemGoal]]:
    """Those that are made together. The first diamond pickaxe mines the makings of the second."""
    for _, alike in groupby(sorted(kit, key=_stage), _stage):
        # Meat comes last, so that its furnace may be made of the stone from the way to the iron.
        goals = sorted(alike, key=lambda goal: goal.item.startswith("cooked_"))
        if goals[0].item.startswith("diamond_"):
            yield from ([ItemGoal(goal.item, 1)] for goal in goals for _ in range(goal.count))
        else:
            yield goals


def _stage(goal: ItemGoal) -> int:
    """A shield, and food, are made with the iron: they all wait for a furnace."""
    material = goal.item.partition("_")[0]
    return ANY_MATERIAL.index(material if material in _MATERIALS else "iron")


def _withdrawn(plan: Plan) -> Counter[str]:
    drawn = (Counter({step.item: step.count}) for step in plan.steps if step.chest)
    return sum(drawn, Counter())
