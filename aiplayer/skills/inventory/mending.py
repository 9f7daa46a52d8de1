"""Letting experience repair a tool with Mending, where that costs next to nothing.

An orb mends only what is in a hand or worn. Those of an ore find the pickaxe there anyway.
"""

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, clicks
from aiplayer_world.inventory import Stack

_WORTH_HOLDING, _WORTH_WAITING = 4, 20  # points of damage
_PULL_RANGE, _NEAR = 8, 4  # blocks: from which an orb comes at all, and within a second
_FLIGHT_TICKS = 40  # after which one that has not come is stuck
_LONGEST_WAIT = 20


def most_worn(actor: Actor) -> Stack | None:
    """Of the tools with Mending. Armour is mended where it is worn."""
    worn = (it for it in carried.stacks(actor) if it.damage >= _WORTH_HOLDING)
    tools = (
        it for it in worn if it.enchantment("mending") and not carried.kind_of(actor, it).armour
    )
    return min(tools, key=lambda it: carried.uses_left(actor, it), default=None)


async def hold_worn_tool(actor: Actor) -> None:
    if (tool := most_worn(actor)) and tool != actor.inventory.off_hand:
        await clicks.hold(actor, lambda stack: stack == tool)


async def expect_orbs(actor: Actor) -> None:
    """Have the tool in hand for the orbs that are on their way."""
    if most_worn(actor) and _orbs_within(actor, _PULL_RANGE):
        await hold_worn_tool(actor)


async def wait_for_orbs(actor: Actor) -> None:
    """Before walking off, if the last of them are about to arrive."""
    tool = most_worn(actor)
    if tool and tool.damage >= _WORTH_WAITING and _orbs_within(actor, _NEAR):
        await hold_worn_tool(actor)
        await actor.until(lambda: not _orbs_within(actor, _NEAR), _LONGEST_WAIT)


def _orbs_within(actor: Actor, blocks: float) -> bool:
    since = actor.world.tick - _FLIGHT_TICKS
    orbs = (it for it in actor.world.entities.values() if it.kind == "experience_orb")
    return any(orb.born > since and actor.distance(orb.position) < blocks for orb in orbs)
