"""What things cost a walker, in game ticks."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.materials import SOLID, materials
from aiplayer_world.digging import BETWEEN_DIGS, USUAL, DigStats, dig_ticks
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import SILK_TOUCH
from aiplayer_world.physics import SPRINT_TICKS_PER_BLOCK

STEP = SPRINT_TICKS_PER_BLOCK
SWIM = 20 / 2.0
CLIMB = 20 / 2.35
JUMP_UP = 9.0  # a jump is back at one block's height after so many ticks
SAFE_FALL = 3  # blocks; each further one costs a point of health
GAP = 12.0 + 2 * STEP + 10  # the flight, the run-up, and a margin for the risk
DOOR = 30.0
CRAWL = 60  # for half a block, pressed down by a trapdoor: the way back may not be open
LEFT_OPEN = 100
LIFT = 2.0  # for a block in a column of bubbles
WEB, WIRE = 25, 100  # for half a block through a cobweb, and through a tripwire that is set
DIVE = CURRENT = 25  # for a stroke with the head under water, and for one in flowing water
DRAG = 4  # for a step on soul sand, or along a ladder or vines
LAVA_SIDE = 60  # for a step beside lava, on top of the BERTH
BERTH = 15  # for a step beside something that must not be brushed
TILLED = 17  # for a step on farmland. No other tolls add up to this, so a move knows it by that
DANGER = 60  # for a step near where the bot has come to harm
CAVE = 120  # for a step in a cave or along its wall, while caves are shunned
HURT = 200.0  # for each point of health
PLACE = 45.0  # with the time that it took to get the block

DEEP_DROP = 25.0  # for each block past the first: the way back up needs building or digging

# A cell's dig cost is one byte. These are the limits that a search puts on it.
FOLIAGE = 13  # no rock or soil costs this little
ANY_DIG = 254
BLOCKED = 255
_DRIFT = 100  # powder snow digs quickly, but there is often more of it underneath


def fall(blocks: int) -> float:
    """The ticks that a fall takes, and what it adds to the way back."""
    return 5 * math.sqrt(blocks) + DEEP_DROP * (min(blocks, SAFE_FALL + 1) - 1)


def best_tool(data: GameData, block: str, tools: Iterable[Stack]) -> Stack | None:
    """The tool that gets the block's drop soonest, or None where a hand does as well."""

    def rank(tool: Stack | None) -> tuple[bool, float, int, int]:
        item = tool.item if tool else None
        # Of two equal tools the more worn is used up first, which frees a slot.
        spare = -tool.damage if tool else -(1 << 20)
        precious = _preciousness(tool) if tool else 0
        return not data.can_harvest(item, block), dig_ticks(data, block, tool), precious, spare

    return min([None, *tools], key=rank)


def _preciousness(tool: Stack) -> int:
    """Of tools that are as quick, the least precious takes the wear."""
    if tool.plain:
        return int(tool.item.startswith(("diamond_", "netherite_")))
    return 3 if tool.enchantment(SILK_TOUCH) else 2


def dig_cost(data: GameData, block: str, tools: Iterable[Stack], stats: DigStats = USUAL) -> float:
    return dig_ticks(data, block, best_tool(data, block, tools), stats=stats) + BETWEEN_DIGS


def what_sets_the_pace(tools: Iterable[Stack]) -> set[tuple[str, int]]:
    """Two kits that agree in this have the same clearing costs."""
    return {(tool.item, tool.enchantment("efficiency")) for tool in tools}


def clearing_costs(
    data: GameData, tools: tuple[Stack, ...], stats: DigStats = USUAL
) -> NDArray[np.uint8]:
    """By state: the ticks to get the block out of the way. Only natural blocks may be broken."""
    blocks, kinds = data.blocks, materials(data)
    by_type = np.full(len(blocks.types), BLOCKED, np.uint8)
    for type_id in set(blocks.type_of[kinds.natural].tolist()):
        block = blocks.types[type_id]
        if block.hardness >= 0:
            ticks = dig_cost(data, block.name, tools, stats)
            by_type[type_id] = min(max(ticks, FOLIAGE + 1), ANY_DIG)
    costs = by_type[blocks.type_of]
    costs[kinds.foliage] = FOLIAGE
    costs[blocks.mask(["powder_snow"])] = _DRIFT
    costs[~kinds.natural | (blocks.fluid != 0)] = BLOCKED
    costs[kinds.flags & SOLID == 0] = 0
    return costs
