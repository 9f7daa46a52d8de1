"""Expected times are the game's published breaking times, at 20 ticks a second."""

import math

import pytest

from aiplayer_world.digging import dig_progress, dig_ticks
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
