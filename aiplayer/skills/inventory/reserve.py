"""The last uses of a lent Fortune or Silk Touch tool, which are kept for what it is good for."""

from collections.abc import Collection

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership
from aiplayer.skills.inventory.ownership import Use
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import FORTUNE, SILK_TOUCH

_KEPT_BLOCKS = 64  # at least


def changes_drops(tool: Stack) -> bool:
    return bool(tool.enchantment(FORTUNE) or tool.enchantment(SILK_TOUCH))


def is_down_to_it(actor: Actor, tool: Stack, targets: Collection[str]) -> bool:
    """Whether no more is left of the tool than the ordered ore among `targets` may take."""
    if not changes_drops(tool) or ownership.may(actor, tool, Use.WEAR_OUT):
        return False
    ores = [block for block in targets if block.endswith("_ore")]
    goods = {*ores, *(drop.item for ore in ores for drop in actor.data.drops[ore])}
    ordered = sum(actor.ordered[item] for item in goods)
    return carried.blocks_left_in(actor, tool) <= max(_KEPT_BLOCKS, ordered)
