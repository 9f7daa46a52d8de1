"""How long a block takes to break."""

import math
from collections.abc import Mapping

from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

_FATIGUE_FACTORS = (1.0, 0.3, 0.09, 0.0027, 0.00081)  # by level
_ROUNDING = 1e-4  # fifteen ticks of a fifteenth each must not come out as sixteen


def effect_factor(effects: Mapping[str, int]) -> float:
    """How many times faster than usual these effects make a dig."""
    haste = max(effects.get("haste", 0), effects.get("conduit_power", 0))
    return (1 + 0.2 * haste) * _FATIGUE_FACTORS[min(effects.get("mining_fatigue", 0), 4)]


def dig_progress(
    data: GameData,
    block: str,
    tool: Stack | None,
    *,
    on_ground: bool = True,
    underwater: bool = False,
    effects: Mapping[str, int] = {},
) -> float:
    """The share of the block broken in one tick. `underwater`: eyes in water, no Aqua Affinity."""
    hardness = data.blocks.by_name[block].hardness
    if hardness < 0:
        return 0.0
    if hardness == 0:
        return 1.0
    item = tool.item if tool else None
    speed = data.tool_speed(item, block)
    if tool and speed > 1 and (efficiency := tool.enchantment("efficiency")):
        speed += efficiency**2 + 1
    speed *= effect_factor(effects)
    if underwater:
        speed /= 5
    if not on_ground:
        speed /= 5
    return speed / hardness / (30 if data.can_harvest(item, block) else 100)


def dig_ticks(
    data: GameData,
    block: str,
    tool: Stack | None,
    *,
    on_ground: bool = True,
    underwater: bool = False,
    effects: Mapping[str, int] = {},
) -> float:
    """Whole ticks from start to finish: 0 if the start alone breaks it, inf if nothing does."""
    progress = dig_progress(
        data, block, tool, on_ground=on_ground, underwater=underwater, effects=effects
    )
    if progress <= 0:
        return math.inf
    return 0 if progress >= 1 else math.ceil(1 / progress - _ROUNDING)
