"""Expected times are the game's published breaking times, at 20 ticks a second."""

import math

import pytest

from aiplayer_world.attributes import Attribute, Modifier
from aiplayer_world.digging import DigStats, dig_progress, dig_ticks
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack

EFFICIENCY_V = (("efficiency", 5),)


@pytest.mark.parametrize("protocol", [758, 765, 769, 775])
@pytest.mark.parametrize(
    ("block", "tool", "ticks"),
    [
        ("iron_ore", Stack("iron_pickaxe", 1), 15),
        ("cobblestone", Stack("diamond_pickaxe", 1), 8),
        ("cobblestone", Stack("diamond_pickaxe", 1, enchantments=EFFICIENCY_V), 2),
        ("oak_log", None, 60),
        ("oak_log", Stack("diamond_pickaxe", 1, enchantments=EFFICIENCY_V), 60),
        ("stone", Stack("wooden_pickaxe", 1), 23),
        ("stone", None, 150),
        ("gold_ore", Stack("stone_pickaxe", 1), 75),
        ("obsidian", Stack("diamond_pickaxe", 1), 188),
        ("dirt", None, 15),
        ("grass_block", None, 18),
        ("oak_leaves", Stack("shears", 1), 0),
        ("poppy", None, 0),
        ("bedrock", Stack("netherite_pickaxe", 1), math.inf),
        ("unloaded", None, math.inf),
    ],
)
def test_dig_times(protocol, block, tool, ticks):
    assert dig_ticks(load(protocol), block, tool) == ticks


@pytest.mark.parametrize(
    ("conditions", "ticks"),
    [
        ({"on_ground": False}, 300),
        ({"underwater": True}, 300),
        ({"on_ground": False, "underwater": True}, 1500),
        ({"effects": {"haste": 1}}, 50),
        ({"effects": {"conduit_power": 1}}, 50),
        ({"effects": {"mining_fatigue": 1}}, 200),
        ({"effects": {"mining_fatigue": 99}}, 74075),
    ],
)
def test_conditions_scale_the_sixty_ticks_of_a_log(conditions, ticks):
    assert dig_ticks(load(775), "oak_log", None, **conditions) == ticks


def test_haste_two_with_efficiency_five_breaks_stone_at_once():
    pickaxe = Stack("diamond_pickaxe", 1, enchantments=EFFICIENCY_V)
    assert dig_progress(load(775), "stone", pickaxe, effects={"haste": 1}) < 1
    assert dig_progress(load(775), "stone", pickaxe, effects={"haste": 2}) >= 1


DIVER = Stack("iron_helmet", 1, enchantments=(("aqua_affinity", 1),))
TOLD_OF_DIVER = Attribute(0.2, (Modifier("enchantment.aqua_affinity/head", 4, 2),))


@pytest.mark.parametrize(
    ("attributes", "helmet", "ticks"),
    [
        ({}, DIVER, 60),
        ({"submerged_mining_speed": TOLD_OF_DIVER}, DIVER, 60),
        ({"submerged_mining_speed": TOLD_OF_DIVER}, None, 300),
        ({"submerged_mining_speed": Attribute(0.5)}, None, 120),
        ({"submerged_mining_speed": Attribute(900)}, None, 3),  # the game allows 20
        ({"block_break_speed": Attribute(2)}, None, 150),
        ({"block_break_speed": Attribute(1, (Modifier("a", -1, 2),))}, None, math.inf),
        ({"block_break_speed": Attribute(math.nan)}, None, math.inf),
        ({"mining_efficiency": Attribute(50)}, None, 300),  # it helps only the right tool
    ],
)
def test_attributes_and_aqua_affinity_scale_a_log_under_water(attributes, helmet, ticks):
    stats = DigStats.of(attributes, helmet)
    assert dig_ticks(load(775), "oak_log", None, underwater=True, stats=stats) == ticks


def test_the_efficiency_of_the_tool_in_the_hand_is_counted_once_and_for_no_other():
    told = Attribute(0, (Modifier("enchantment.efficiency/mainhand", 26, 0),))
    stats, plain = DigStats.of({"mining_efficiency": told}, None), Stack("diamond_pickaxe", 1)
    enchanted = Stack("diamond_pickaxe", 1, enchantments=EFFICIENCY_V)
    ticks = [dig_ticks(load(775), "obsidian", tool, stats=stats) for tool in (enchanted, plain)]
    assert ticks == [45, 188]


def test_modifiers_add_then_scale_the_sum_then_scale_each_other():
    amounts = [(0.5, 2), (2, 0), (0.25, 1), (0.25, 1), (1, 2)]
    assert Attribute(2, tuple(Modifier("", *each) for each in amounts)).value == 4 * 1.5 * 1.5 * 2
