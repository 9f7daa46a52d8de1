"""What a block drops to a tool, with its Silk Touch or Fortune."""

from collections.abc import Collection, Mapping

from aiplayer_world.gamedata import Drop, GameData
from aiplayer_world.inventory import Stack

SILK_TOUCH, FORTUNE = "silk_touch", "fortune"
_HIGHEST_FORTUNE = 3  # that survival gives; a higher level counts as this


def drop_table(data: GameData, block: str, tool: Stack | None) -> tuple[Drop, ...]:
    """The block's drops in all its states, as the tool's enchantments make them."""
    if tool and tool.enchantments:
        for name, highest in ((SILK_TOUCH, 1), (FORTUNE, _HIGHEST_FORTUNE)):
            changed = data.enchanted_drops.get((name, min(tool.enchantment(name), highest)), {})
            if block in changed:
                return changed[block]
    return data.drops[block]


def possible_drops(
    data: GameData, block: str, properties: Mapping[str, str], tool: Stack | None
) -> list[Drop]:
    """Of one state, whether or not the tool is good enough to harvest it."""
    table = drop_table(data, block, tool)
    possible = [drop for drop in table if drop.when.items() <= properties.items()]
    # What shears cut comes whole, in place of its seeds, saplings or string.
    cut = [drop for drop in possible if tool and drop.needs == tool.item]
    return cut or [drop for drop in possible if drop.needs is None]


def mean_yield(data: GameData, block: str, tool: Stack | None, items: Collection[str]) -> float:
    """How many of these items the block gives on average, in the best of its states."""
    if not data.can_harvest(tool.item if tool else None, block):
        return 0.0
    states = ({}, *(drop.when for drop in drop_table(data, block, tool) if drop.when))
    return max(
        sum(drop.mean for drop in possible_drops(data, block, state, tool) if drop.item in items)
        for state in states
    )


def comes_whole(data: GameData, block: str, tool: Stack | None) -> bool:
    """Whether the tool's Silk Touch takes the place of the block's ordinary drop."""
    silken = bool(tool and tool.enchantment(SILK_TOUCH) > 0)
    return silken and block in data.enchanted_drops[SILK_TOUCH, 1]
