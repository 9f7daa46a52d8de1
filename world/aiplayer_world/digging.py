"""How long a block takes to break, after the game's Player.getDestroySpeed.

From 1.21 Efficiency and Aqua Affinity act through attributes, to the same effect as before. They
are read from the items in every version, so that a tool can be priced before it is in the hand.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from aiplayer_world.attributes import ADD, MULTIPLY_TOTAL, Attribute, Modifier
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

BREAK_SPEED, MINING_EFFICIENCY = "block_break_speed", "mining_efficiency"
SUBMERGED_SPEED = "submerged_mining_speed"
BASES = {BREAK_SPEED: 1.0, MINING_EFFICIENCY: 0.0, SUBMERGED_SPEED: 0.2}
_HIGHEST = {BREAK_SPEED: 1024.0, MINING_EFFICIENCY: 1024.0, SUBMERGED_SPEED: 20.0}
_EFFICIENCY, _AQUA_AFFINITY = "enchantment.efficiency/mainhand", "enchantment.aqua_affinity/head"
_NO_EFFICIENCY = Attribute(BASES[MINING_EFFICIENCY])
_FATIGUE_FACTORS = (1.0, 0.3, 0.09, 0.0027, 0.00081)  # by level
_SLOWEST_PRICED = 0.01  # so that a plan is still made, and the dig itself says what is wrong
_ROUNDING = 1e-4  # fifteen ticks of a fifteenth each must not come out as sixteen


@dataclass(frozen=True, slots=True)
class DigStats:
    """What a player brings to every dig, whichever tool is in the hand."""

    speed: float = BASES[BREAK_SPEED]
    efficiency: Attribute = _NO_EFFICIENCY
    submerged: float = BASES[SUBMERGED_SPEED]

    @classmethod
    def of(cls, attributes: Mapping[str, Attribute], helmet: Stack | None) -> "DigStats":
        speed, efficiency, submerged = (
            attributes.get(name) or Attribute(base) for name, base in BASES.items()
        )
        submerged = submerged.without(_AQUA_AFFINITY).modified(*helmet_modifiers(helmet))
        return cls(
            _in_range(BREAK_SPEED, speed),
            efficiency.without(_EFFICIENCY),
            _in_range(SUBMERGED_SPEED, submerged),
        )

    def under(self, effects: Mapping[str, int]) -> "DigStats":
        """With Haste, Conduit Power and Mining Fatigue counted in, for prices."""
        return replace(self, speed=max(self.speed * effect_factor(effects), _SLOWEST_PRICED))


USUAL = DigStats()


def _in_range(name: str, attribute: Attribute) -> float:
    value = attribute.value
    return min(value, _HIGHEST[name]) if value > 0 else 0.0  # NaN counts as the least


def tool_modifiers(tool: Stack | None) -> tuple[Modifier, ...]:
    """What the item in the hand does to `mining_efficiency`."""
    level = tool.enchantment("efficiency") if tool else 0
    return (Modifier(_EFFICIENCY, level**2 + 1.0, ADD),) if level > 0 else ()


def helmet_modifiers(helmet: Stack | None) -> tuple[Modifier, ...]:
    """What the item on the head does to `submerged_mining_speed`."""
    has_it = helmet and helmet.enchantment("aqua_affinity") > 0
    return (Modifier(_AQUA_AFFINITY, 4.0, MULTIPLY_TOTAL),) if has_it else ()


def counts_tool(attributes: Mapping[str, Attribute], tool: Stack | None) -> bool:
    """Whether a server's attributes have the tool's Efficiency in them, if it has any."""
    told = attributes.get(MINING_EFFICIENCY)
    return set(tool_modifiers(tool)) <= set(told.modifiers if told else ())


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
    stats: DigStats = USUAL,
) -> float:
    """The share of the block broken in one tick. `underwater`: the eyes are in water."""
    hardness = data.blocks.by_name[block].hardness
    if hardness < 0:
        return 0.0
    if hardness == 0:
        return 1.0
    item = tool.item if tool else None
    speed = data.tool_speed(item, block)
    if speed > 1:
        speed += _in_range(MINING_EFFICIENCY, stats.efficiency.modified(*tool_modifiers(tool)))
    speed *= effect_factor(effects) * stats.speed
    if underwater:
        speed *= stats.submerged
    if not on_ground:
        speed /= 5
    return speed / hardness / (30 if data.can_harvest(item, block) else 100)


BETWEEN_DIGS = 6  # a player's pause after a block breaks, and a tick to face the next


def dig_ticks(
    data: GameData,
    block: str,
    tool: Stack | None,
    *,
    on_ground: bool = True,
    underwater: bool = False,
    effects: Mapping[str, int] = {},
    stats: DigStats = USUAL,
) -> float:
    """Whole ticks from start to finish: 0 if the start alone breaks it, inf if nothing does."""
    progress = dig_progress(
        data, block, tool, on_ground=on_ground, underwater=underwater, effects=effects, stats=stats
    )
    if progress <= 0:
        return math.inf
    return 0 if progress >= 1 else math.ceil(1 / progress - _ROUNDING)
