"""What an owner expects of a plan, one case each."""

from collections import Counter

import pytest

from aiplayer.planning.goals import UnknownItem, find_item
from aiplayer.planning.resolver.resolve import Cause
from tests.support.plans import outline

CAMP = frozenset({"crafting_table", "furnace"})


def gathers(plan):
    return {step.item: step for step in plan.steps if step.action == "gather"}


def test_two_gold_ingots_from_empty_hands(plan):
    assert outline(plan({"gold_ingot": 2})) == [
        ("gather", "oak_log", 4),
        ("craft", "oak_planks", 16),
        ("craft", "stick", 8),
        ("craft", "crafting_table", 1),
        ("craft", "wooden_pickaxe", 1),
        ("gather", "cobblestone", 11),
        ("craft", "stone_pickaxe", 1),
        ("craft", "furnace", 1),
        ("gather", "raw_iron", 3),
        ("cook", "iron_ingot", 3),
        ("craft", "iron_pickaxe", 1),
        ("gather", "raw_gold", 2),
        ("cook", "gold_ingot", 2),
    ]


@pytest.mark.parametrize("item", ["gold_ingot", "diamond", "torch", "shield", "hopper", "glass"])
def test_after_the_first_step_the_rest_of_the_plan_remains(plan, item):
    held, current = Counter(), plan({item: 2})
    while current.steps:
        step = current.steps[0]
        held = held - Counter(step.consumes) - Counter(step.fuel) + Counter({step.item: step.count})
        after = plan({item: 2}, held)
        assert sorted(outline(after)) == sorted(outline(current)[1:])
        current = after


def test_steps_have_the_published_shape(plan):
    have = {"wooden_pickaxe": 1, "crafting_table": 1, "raw_iron": 3, "coal": 1}
    assert plan({"iron_ingot": 3}, have).to_json() == {
        "feasible": True,
        "reason": None,
        "steps": [
            {"action": "gather", "item": "cobblestone", "count": 8, "tool": "wooden_pickaxe"},
            {
                "action": "craft",
                "item": "furnace",
                "count": 1,
                "consumes": {"cobblestone": 8},
                "station": "crafting_table",
            },
            {
                "action": "cook",
                "item": "iron_ingot",
                "count": 3,
                "consumes": {"raw_iron": 3},
                "fuel": {"coal": 1},
                "station": "furnace",
            },
        ],
    }


def test_any_natural_log_and_either_stone_serve(plan):
    found = gathers(plan({"stone_pickaxe": 1}))
    assert {"oak_log", "birch_log", "spruce_log", "acacia_log"} <= found["oak_log"].accepts
    assert all(block.endswith("_log") for block in found["oak_log"].blocks)
    assert found["cobblestone"].accepts == {"cobblestone", "cobbled_deepslate"}
    assert found["cobblestone"].blocks == {"stone", "deepslate"}


def test_named_cobblestone_comes_from_stone_alone(plan):
    assert gathers(plan({"cobblestone": 5}))["cobblestone"].blocks == {"stone"}


def test_mixed_planks_make_a_table_with_no_chopping(plan):
    have = {"spruce_planks": 2, "birch_planks": 1, "cherry_planks": 1}
    (step,) = plan({"crafting_table": 1}, have).steps
    assert (step.consumes, step.station) == (have, None)


def test_a_named_wood_is_never_substituted(plan):
    found = gathers(plan({"oak_door": 1}, {"birch_log": 9}, distances={"birch_log": 10}))
    assert [step.accepts for step in found.values()] == [{"oak_log"}]


def test_any_door_is_made_of_the_wood_in_sight(plan):
    steps = outline(plan({"#wooden_doors": 1}, distances={"spruce_log": 80}))
    assert (steps[0], steps[-1]) == (("gather", "spruce_log", 3), ("craft", "spruce_door", 3))


def test_the_table_leaves_the_planks_that_a_door_needs(plan):
    have = {"birch_planks": 6, "spruce_planks": 10}
    assert not gathers(plan({"spruce_door": 1, "birch_door": 1}, have))


def test_a_held_pickaxe_of_a_higher_tier_is_used(plan):
    (step,) = plan({"raw_gold": 2}, {"diamond_pickaxe": 1}).steps
    assert step.tool == "diamond_pickaxe"


def test_held_diamonds_are_not_spent_to_dig_stone(plan):
    steps = plan({"cobblestone": 1}, {"diamond": 3, "stick": 2}, stations=CAMP).steps
    assert all("diamond" not in step.consumes for step in steps)


def test_a_held_block_is_unpacked_and_the_rest_smelted(plan):
    have = {"iron_block": 1, "raw_iron": 5, "coal": 1}
    assert outline(plan({"iron_ingot": 12}, have, stations=CAMP)) == [
        ("craft", "iron_ingot", 9),
        ("cook", "iron_ingot", 3),
    ]


def test_goal_items_are_neither_ingredients_nor_fuel(plan):
    have = {"iron_ingot": 3, "raw_iron": 3, "coal": 2}
    found = plan({"iron_ingot": 3, "bucket": 1, "coal": 2}, have, stations=CAMP)
    assert [step.action for step in found.steps] == ["gather", "craft", "cook", "craft"]
    assert found.steps[2].fuel == {"oak_planks": 2}


def test_tools_and_fireproof_wood_are_not_fuel(plan):
    have = {"raw_iron": 1, "wooden_sword": 1, "bow": 1, "chest": 1, "crimson_planks": 9}
    assert plan({"iron_ingot": 1}, have, stations=CAMP).steps[-1].fuel == {"oak_planks": 1}


def test_coal_at_hand_beats_a_far_tree_as_fuel(plan):
    have = {"raw_iron": 8, "stone_pickaxe": 1}
    distances = {"coal_ore": 20, "oak_log": 900}
    found = plan({"iron_ingot": 8}, have, stations=CAMP, distances=distances)
    assert outline(found) == [("gather", "coal", 1), ("cook", "iron_ingot", 8)]


def test_held_coal_is_not_packed_and_unpacked_to_get_more(plan):
    have = {"sand": 80, "coal": 9, "stone_pickaxe": 1}
    found = plan({"glass": 80}, have, stations=CAMP, distances={"coal_ore": 20})
    assert outline(found) == [("gather", "coal", 1), ("cook", "glass", 80)]


def test_tools_are_not_melted_for_nuggets(plan):
    found = plan({"iron_nugget": 1}, {"iron_sword": 1, "coal": 1}, stations=CAMP)
    assert "raw_iron" in gathers(found)


def test_the_surface_comes_before_the_mine(plan):
    found = gathers(plan({"raw_iron": 1, "sand": 4}))
    assert list(found) == ["oak_log", "sand", "cobblestone", "raw_iron"]


def test_goals_already_held_need_no_steps(plan):
    found = plan({"#logs": 3}, {"oak_log": 1, "birch_log": 2})
    assert (found.feasible, found.steps) == (True, ())


@pytest.mark.parametrize(
    ("item", "block", "tool"),
    [
        ("coal", "coal_ore", "wooden_pickaxe"),
        ("raw_copper", "copper_ore", "stone_pickaxe"),
        ("raw_iron", "iron_ore", "stone_pickaxe"),
        ("lapis_lazuli", "lapis_ore", "stone_pickaxe"),
        ("raw_gold", "deepslate_gold_ore", "iron_pickaxe"),
        ("diamond", "deepslate_diamond_ore", "iron_pickaxe"),
        ("redstone", "deepslate_redstone_ore", "iron_pickaxe"),
        ("emerald", "emerald_ore", "iron_pickaxe"),
        ("obsidian", "obsidian", "diamond_pickaxe"),
    ],
)
def test_overworld_resources_from_empty_hands(plan, item, block, tool):
    step = plan({item: 2}).steps[-1]
    assert (step.item, step.tool) == (item, tool)
    assert block in step.blocks


@pytest.mark.parametrize(
    ("item", "block"),
    [
        ("quartz", "nether_quartz_ore"),
        ("gold_nugget", "nether_gold_ore"),
        ("ancient_debris", "ancient_debris"),
    ],
)
def test_nether_resources(plan, item, block):
    (step,) = plan({item: 2}, {"diamond_pickaxe": 1}, dimension="the_nether").steps
    assert step.blocks == {block}


@pytest.mark.parametrize(
    ("item", "missing", "cause", "words"),
    [
        ("comparator", "quartz", Cause.DIMENSION, "only in the Nether"),
        ("bedrock", "bedrock", Cause.CREATIVE, "survival"),
        ("cake", "egg", Cause.CREATURE, "cake needs egg"),
        ("ender_chest", "ender_pearl", Cause.CREATURE, "does not hunt"),
        ("netherite_hoe", "netherite_upgrade_smithing_template", Cause.LOOT, "structures"),
        ("blue_ice", "ice", Cause.SILK_TOUCH, "Silk Touch"),
        ("oak_hanging_sign", "stripped_oak_log", Cause.HANDIWORK, "cannot do"),
        ("glow_berries", "glow_berries", Cause.NO_SOURCE, "no source"),
    ],
)
def test_a_refusal_names_the_missing_link(plan, item, missing, cause, words):
    found = plan({"stick": 1, item: 1})
    assert (found.feasible, found.missing, found.cause) == (False, missing, cause)
    assert words in found.reason


def test_a_gift_supplies_the_missing_link(plan):
    assert plan({"daylight_detector": 1}, {"quartz": 3}).feasible
    assert plan({"daylight_detector": 1}, {"quartz": 2}).missing == "quartz"


@pytest.mark.parametrize(
    "text", ["minecraft:iron_axe", " Iron Axe ", "IRON-AXE", "ｉｒｏｎ_ａｘｅ"]
)
def test_ids_as_people_type_them(data, text):
    assert find_item(data, text) == "iron_axe"


def test_a_misspelt_id_is_refused_with_the_nearest(data):
    with pytest.raises(UnknownItem, match="did you mean iron_pickaxe"):
        find_item(data, "iron_pikaxe")


@pytest.mark.parametrize("dimension", ["the_nether", "the_end"])
@pytest.mark.parametrize("item", ["iron_ingot", "bucket", "bread", "glass", "white_wool"])
def test_what_only_the_overworld_has_is_said_to_be_there(plan, item, dimension):
    refused = plan({item: 1}, {"stone_pickaxe": 1, "furnace": 1, "coal": 4}, dimension=dimension)
    assert (refused.cause, refused.found_in) == (Cause.DIMENSION, "overworld")
