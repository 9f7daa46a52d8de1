from collections import Counter
from random import Random

import pytest

from aiplayer.sandbox.blocks import loot
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.support.drawn import block_state, drawn

DATA = load(775)


def broken(block, tool=None, times=1):
    rng, state = Random(0), block_state(DATA.blocks, block)
    return [loot.roll(DATA, state, tool and Stack(tool, 1), rng) for _ in range(times)]


@pytest.mark.parametrize(
    ("block", "too_poor", "enough", "item"),
    [
        ("stone", None, "wooden_pickaxe", "cobblestone"),
        ("coal_ore", "diamond_axe", "golden_pickaxe", "coal"),
        ("iron_ore", "golden_pickaxe", "stone_pickaxe", "raw_iron"),
        ("deepslate_gold_ore", "stone_pickaxe", "iron_pickaxe", "raw_gold"),
        ("diamond_ore", "copper_pickaxe", "iron_pickaxe", "diamond"),
        ("obsidian", "iron_pickaxe", "diamond_pickaxe", "obsidian"),
        ("snow", "stick", "wooden_shovel", "snowball"),
    ],
)
def test_tool_tiers(block, too_poor, enough, item):
    assert broken(block, too_poor) == [[]]
    assert broken(block, enough) == [[Stack(item, 1)]]


def enchanted(block, enchantment, times=1):
    tool, rng = Stack("diamond_pickaxe", 1, enchantments=(enchantment,)), Random(0)
    return [loot.roll(DATA, block_state(DATA.blocks, block), tool, rng) for _ in range(times)]


@pytest.mark.parametrize("block", ["stone", "diamond_ore", "glass", "grass_block", "ice"])
def test_silk_touch_takes_the_block_whole(block):
    assert enchanted(block, ("silk_touch", 1)) == [[Stack(block, 1)]]


def test_fortune_three_multiplies_ore_by_up_to_four():
    rolls = Counter(stack.count for [stack] in enchanted("diamond_ore", ("fortune", 3), 2000))
    assert rolls == pytest.approx({1: 800, 2: 400, 3: 400, 4: 400}, abs=60)


def test_gravel_gives_flint_instead_one_time_in_ten():
    rolls = Counter(map(tuple, broken("gravel", times=2000)))
    assert rolls.keys() == {(Stack("gravel", 1),), (Stack("flint", 1),)}
    assert rolls[Stack("flint", 1),] == pytest.approx(200, abs=40)


def test_counts_cover_their_range():
    assert {roll[0].count for roll in broken("lapis_ore", "iron_pickaxe", 200)} == set(range(4, 10))


def test_shears_take_leaves_whole():
    assert broken("oak_leaves", "shears", 100) == [[Stack("oak_leaves", 1)]] * 100
    by_hand = {stack.item for roll in broken("oak_leaves", times=3000) for stack in roll}
    assert by_hand == {"oak_sapling", "stick", "apple"}


def test_drops_follow_the_state():
    assert broken("oak_slab[type=double]") == [[Stack("oak_slab", 2)]]
    assert broken("oak_door[half=upper]") == [[]]


@pytest.mark.parametrize(
    ("block", "tool", "points"),
    [
        ("dirt", "iron_pickaxe", 1),
        ("dirt", "iron_sword", 2),
        ("dirt", "stick", 0),
        ("poppy", "iron_pickaxe", 0),
        ("poppy", "shears", 1),
    ],
)
def test_wear(block, tool, points):
    assert loot.wear(DATA, DATA.blocks.state(block), Stack(tool, 1)) == points


@pytest.mark.parametrize(
    ("picture", "left"), [("#\n#", "air"), ("w\n.", "water"), ("i\n~", "water"), ("i\n.", "air")]
)
def test_what_a_broken_block_leaves(picture, left):
    terrain = drawn(picture, {"w": "oak_slab[waterlogged=true]", "i": "ice"})
    assert DATA.blocks.name(loot.left_behind(DATA, terrain, (0, 65, 0))) == left
