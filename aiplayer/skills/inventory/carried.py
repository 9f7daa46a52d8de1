"""What the bot holds and wears."""

from collections import Counter

from aiplayer.skills.actor import Actor
from aiplayer_world.gamedata.items import ItemType
from aiplayer_world.inventory import Stack

_LAST_USES = 10
ARMOUR_SLOTS = {"head": 5, "chest": 6, "legs": 7, "feet": 8}  # of the player's own window


def stacks(actor: Actor) -> list[Stack]:
    """In the backpack and the off hand."""
    return actor.inventory.stacks()


def worn(actor: Actor) -> list[Stack]:
    slots = actor.inventory.player.slots
    return [stack for slot in ARMOUR_SLOTS.values() if (stack := slots[slot])]


def worn_counts(actor: Actor) -> Counter[str]:
    return Counter(stack.item for stack in worn(actor))


def uses_left(actor: Actor, stack: Stack) -> int:
    return kind_of(actor, stack).durability - stack.damage


def kind_of(actor: Actor, stack: Stack | None) -> ItemType:
    return actor.data.items.of(stack.item if stack else None)


def is_nearly_broken(actor: Actor, tool: Stack) -> bool:
    return uses_left(actor, tool) <= _LAST_USES


def blocks_left_in(actor: Actor, tool: Stack) -> int:
    """How many it is likely to break before it is nearly broken. Unbreaking I doubles that."""
    return (uses_left(actor, tool) - _LAST_USES) * (1 + max(tool.enchantment("unbreaking"), 0))


def is_gear(actor: Actor, stack: Stack) -> bool:
    """A tool, a weapon, armour, or anything else that wears."""
    return kind_of(actor, stack).durability > 0


def is_bound(piece: Stack | None) -> bool:
    """Whether a piece of armour, once on, will not come off."""
    return bool(piece and piece.enchantment("binding_curse"))


def everything(actor: Actor) -> list[Stack]:
    """With the armour, the off hand, the grid and the cursor; not the result that a grid shows."""
    inventory = actor.inventory
    return [stack for stack in (*inventory.player.slots[1:], inventory.cursor) if stack]


def count_of(actor: Actor, variant: Stack) -> int:
    alike = (stack for stack in everything(actor) if stack.item == variant.item)
    return sum(stack.count for stack in alike if stack.variant == variant)
