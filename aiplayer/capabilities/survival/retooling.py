"""A pickaxe with which to dig down to what a death has dropped, before it vanishes."""

import math
from contextlib import suppress

from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import carried, stations, tool_choice
from aiplayer_pathfinding.costs import dig_cost
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import SECOND

_BY_HAND, _WITH_WOOD = 8, 32  # levels, half of the first being soil, that repay no better tool
_SPARE_USES = 10  # for the last steps sideways
_MAKING_TICKS = 45 * SECOND  # with a tree at hand
_LAST_STRETCH = 20 * SECOND


async def get_a_pickaxe(actor: Actor, levels: int, deadline: float) -> None:
    """If that pays. It gives up while there is yet time to dig with what it has."""
    picks = [s for s in tool_choice.tools(actor) if actor.data.can_harvest(s.item, "stone")]
    levels -= int(sum(carried.uses_left(actor, pick) for pick in picks))
    if levels <= _BY_HAND:
        return
    item = "wooden_pickaxe" if levels <= _WITH_WOOD else "stone_pickaxe"
    count = math.ceil((levels + _SPARE_USES) / actor.data.items.of(item).durability)

    def latest_start(*tools: Stack) -> float:
        return deadline - _LAST_STRETCH - levels * dig_cost(actor.data, "stone", tools)

    by_hand = latest_start()
    give_up = (
        by_hand if by_hand > actor.world.tick + _MAKING_TICKS else latest_start(Stack(item, 1))
    )
    recovery = Recovery()
    recovery.invests = False
    goal = ItemGoal(item, actor.inventory.count(item) + count)
    with suppress(Failure), actor.routine.unless(lambda: actor.world.tick > give_up):
        await obtain(actor, Task(0, None, "en"), [goal], recovery)
        await stations.pack_up(actor)
    actor.job.reserved.clear()
