"""The furnaces that a smelt could have, what each would cost, and the fuel to go round."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.fuel import fuels
from aiplayer.planning.resolver.furnace_loads import HANDLING_TICKS, MOST_FURNACES
from aiplayer.planning.resolver.resolve import Situation, resolve, single_craft
from aiplayer.planning.resolver.steps import FURNACE, TABLE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, junk, ownership, stations, tool_choice
from aiplayer.skills.inventory.provenance import Origin
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.costs import dig_cost
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE

NEARBY = 20  # blocks
STONE_EACH = 8
_CRAFT_TICKS, _PICKUP_TICKS = 10.0, 8
_USES_EACH, _USES_TO_GET_HOME = 2, 8  # of a pickaxe; a niche is dug, and the furnace dug up
_SCAR_TICKS = MINUTE  # that a quarry in the open has to save, over and above its own time
_FREE_SLOTS = 2  # for the stone and the furnaces


class Readiness(Enum):
    AT_HAND = auto()  # it stands idle, or is carried
    TO_CRAFT = auto()
    TO_QUARRY = auto()
    BUSY = auto()


class Oven(NamedTuple):
    overhead: float  # ticks for which it could not cook
    readiness: Readiness
    station: str = FURNACE


class FurnaceSupply:
    """As things are now. Only the bot's own stone goes into further furnaces."""

    def __init__(self, actor: Actor, situation: Situation) -> None:
        self._actor, self._situation = actor, situation
        self._spare = _spare_of_its_own(actor)
        stone = actor.data.item_tags["stone_crafting_materials"]
        rubble = sum(n for item, n in junk.scaffolding(actor).items() if item not in stone)
        to_climb_out = actor.dimension.trail.shaft_depth - rubble
        for item in sorted(stone):
            kept = min(max(to_climb_out, 0), self._spare[item])
            self._spare[item], to_climb_out = self._spare[item] - kept, to_climb_out - kept
        self._craftable = sum(self._spare[item] for item in stone) // STONE_EACH
        # Until the way out and the order are provided for, what it quarries goes to those.
        ordered = actor.ordered - actor.inventory.counts()
        self._stone_owed = max(to_climb_out, 0) + max(ordered[item] for item in stone)

    def ovens(
        self, kinds: Collection[str], most: int, *, may_make: bool, may_place: bool
    ) -> list[Oven]:
        """Those of these kinds, the least overhead first. Only plain furnaces are made."""
        actor, feet = self._actor, self._actor.feet
        loads = [pos for pos in actor.landmarks.loads if math.dist(pos, feet) <= NEARBY]
        most = min(most, MOST_FURNACES - len(loads))
        stock, to_set_up = ownership.stock(actor), max(self._pickaxe_lasts_for() - len(loads), 1)
        costs: list[Oven] = []
        for kind in kinds:
            held = min(max(stock[kind] - actor.ordered[kind], 0), to_set_up) if may_place else 0
            to_set_up -= held
            costs += [Oven(0, Readiness.AT_HAND, kind)] * (len(stations.idle(actor, kind)) + held)
        if may_make and (room := most - len(costs)) > 0:
            costs += self._to_make(min(room, self._pickaxe_lasts_for() - len(loads) - len(costs)))
        found, elapsed = [], 0.0
        for oven in costs[:most]:
            elapsed += oven.overhead + HANDLING_TICKS
            found.append(oven._replace(overhead=elapsed))
        for pos in loads:
            if (kind := actor.terrain.name(pos)) in kinds:
                wait = max(0, actor.landmarks.loads[pos].ready_at - actor.world.tick)
                found.append(Oven(wait + HANDLING_TICKS, Readiness.BUSY, kind))
        return sorted(found, key=lambda oven: oven.overhead)

    def stone_is_a_trip(self) -> bool:
        """Under ground it is dug from where the bot stands, between lighting one and the next."""
        return under_sky(self._actor.grid, self._actor.feet)

    def steps_to_make(self, count: int) -> tuple[Step, ...]:
        """Empty unless it takes only crafting, and stone that a pickaxe at hand can dig."""
        actor, spare = self._actor, self._spare
        tools = Counter(stack.item for stack in tool_choice.tools(actor))
        means = spare | tools | Counter({TABLE: ownership.stock(actor)[TABLE]})
        means[FURNACE] = 0
        situation = replace(self._situation, inventory=+means, chests={})
        steps = resolve(actor.sources, [ItemGoal(FURNACE, count)], situation).steps
        stone = actor.data.item_tags["stone_crafting_materials"]
        fair = (step.item in stone or step.action == "craft" for step in steps)
        retools = any(step.item in actor.sources.tools for step in steps)
        return steps if all(fair) and not retools else ()

    def spare_fuel(self) -> Counter[str]:
        return Counter({item: self._spare[item] for item in fuels(self._actor.data)}) + Counter()

    def log_for_fuel(self) -> Step | None:
        """The craft of planks out of a spare log. The last is kept for a pickaxe's handle."""
        logs = self._actor.data.item_tags["logs_that_burn"]
        spare = Counter({item: self._spare[item] for item in logs})
        if spare.total() < 2:
            return None
        return single_craft(self._actor.sources, ItemGoal("#planks", 1), Situation(+spare))

    def _to_make(self, most: int) -> list[Oven]:
        actor = self._actor
        if most <= 0 or (actor.inventory.free_slots() < _FREE_SLOTS and not self._craftable):
            return []
        crafted = min(most, self._craftable)
        if crafted and not self.steps_to_make(crafted):
            return []
        costs = [Oven(_CRAFT_TICKS * (n == 0), Readiness.TO_CRAFT) for n in range(crafted)]
        steps = self.steps_to_make(crafted + 1) if most > crafted else ()
        if quarry := next((step for step in steps if step.origins), None):
            rock = "stone" if actor.feet[1] > 0 else "deepslate"
            each = dig_cost(actor.data, rock, tool_choice.tools(actor)) + _PICKUP_TICKS
            trip = quarry.trip + _SCAR_TICKS if self.stone_is_a_trip() else 0
            first = (quarry.count + self._stone_owed) * each
            costs.append(Oven(trip + first + _CRAFT_TICKS, Readiness.TO_QUARRY))
            further = Oven(STONE_EACH * each + _CRAFT_TICKS, Readiness.TO_QUARRY)
            costs += [further] * (most - len(costs))
        return costs

    def _pickaxe_lasts_for(self) -> int:
        """How many furnaces it can set up and take along again."""
        actor = self._actor
        picks = (s for s in tool_choice.tools(actor) if actor.data.can_harvest(s.item, FURNACE))
        uses = sum(carried.uses_left(actor, stack) for stack in picks)
        return int(uses - _USES_TO_GET_HOME) // _USES_EACH


def _spare_of_its_own(actor: Actor) -> Counter[str]:
    """What nobody has lent it, it has drawn from no chest, and the plan has no use for."""
    own: Counter[str] = Counter()
    for item, count in ownership.spare(actor).items():
        origins = ownership.origins(actor, Stack(item, 1))
        own[item] = min(count, origins[Origin.OWN] + origins[Origin.UNKNOWN])
    return +own
