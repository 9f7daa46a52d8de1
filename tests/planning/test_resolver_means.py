"""Stations, tool wear, chests, crops, mobs and fluids in a plan."""

import pytest

from aiplayer.capabilities.farming.sources import Harvesting
from aiplayer.planning.resolver.resolve import Cause
from tests.support.plans import outline

CHEST, BARREL = (3, 64, 0), (9, 64, 0)
TABLE = frozenset({"crafting_table"})


def made(plan, item):
    return sum(step.count for step in plan.steps if step.item == item)


@pytest.mark.parametrize(
    ("raw", "item", "station"),
    [("raw_iron", "iron_ingot", "blast_furnace"), ("beef", "cooked_beef", "smoker")],
)
def test_a_faster_oven_at_hand_is_used_with_as_much_fuel(plan, raw, item, station):
    stations = frozenset({"furnace", station})
    (step,) = plan({item: 16}, {raw: 16, "coal": 9}, stations=stations).steps
    assert (step.station, step.fuel) == (station, {"coal": 2})


def test_no_blast_furnace_is_built_where_plain_ones_can_share_the_work(plan):
    have = {"raw_gold": 66, "coal": 9, "furnace": 1, "stone_pickaxe": 1}
    assert outline(plan({"gold_ingot": 66}, have, distances={})) == [("cook", "gold_ingot", 66)]
    assert plan({"iron_ingot": 256}).steps[-1].station == "furnace"


def test_a_campfire_needs_no_fuel(plan):
    (step,) = plan({"cooked_beef": 4}, {"beef": 4}, stations=frozenset({"campfire"})).steps
    assert (step.station, step.fuel) == ("campfire", {})


def test_a_stonecutter_at_hand_saves_stone(plan):
    stations = TABLE | {"stonecutter"}
    (step,) = plan({"cobblestone_stairs": 8}, {"cobblestone": 8}, stations=stations).steps
    assert (step.station, step.consumes) == ("stonecutter", {"cobblestone": 8})


def test_smithing_lists_the_slots_in_order(plan):
    slots = ("netherite_upgrade_smithing_template", "diamond_axe", "netherite_ingot")
    found = plan({"netherite_axe": 1}, dict.fromkeys(slots, 1))
    assert made(found, "smithing_table") == 1
    assert (found.steps[-1].station, found.steps[-1].batches[0].cells) == ("smithing_table", slots)


def test_a_long_job_gets_spare_pickaxes_of_stone(plan):
    found = plan({"cobblestone": 300})
    assert (made(found, "wooden_pickaxe"), made(found, "stone_pickaxe")) == (1, 3)


def test_a_worn_pickaxe_counts_for_what_is_left_of_it(plan):
    have = {"iron_pickaxe": 1, "iron_ingot": 3, "stick": 2, "crafting_table": 1}
    assert not made(plan({"diamond": 5}, have, wear={"iron_pickaxe": 240}), "iron_pickaxe")
    assert made(plan({"diamond": 5}, have, wear={"iron_pickaxe": 247}), "iron_pickaxe") == 1


def test_the_buckets_that_a_cake_leaves_are_used_again(plan):
    have = {"milk_bucket": 3, "sugar": 2, "egg": 1, "wheat": 3}
    found = plan({"cake": 1, "water_bucket": 2}, have, stations=TABLE)
    assert outline(found) == [("craft", "cake", 1), ("fill", "water_bucket", 2)]


def test_chests_come_before_gathering(plan):
    chests = {CHEST: {"iron_ingot": 1, "stick": 64}, BARREL: {"iron_block": 5}}
    found = plan({"iron_pickaxe": 1}, stations=TABLE, chests=chests)
    taken = {(step.item, step.count, step.chest) for step in found.steps[:3]}
    assert taken == {("iron_ingot", 1, CHEST), ("stick", 2, CHEST), ("iron_block", 1, BARREL)}
    assert [step.action for step in found.steps[3:]] == ["craft", "craft"]


def test_fuel_comes_from_a_chest(plan):
    chests = {CHEST: {"charcoal": 30}}
    found = plan({"glass": 9}, {"sand": 9, "furnace": 1}, chests=chests)
    assert outline(found) == [("withdraw", "charcoal", 2), ("cook", "glass", 9)]


def test_an_iron_pickaxe_is_borrowed_but_not_one_of_diamond(plan):
    iron = plan({"coal": 3}, chests={CHEST: {"iron_pickaxe": 1}})
    assert outline(iron) == [("withdraw", "iron_pickaxe", 1), ("gather", "coal", 3)]
    diamond = plan({"coal": 3}, chests={CHEST: {"diamond_pickaxe": 1}})
    assert diamond.steps[-1].tool == "wooden_pickaxe"


def test_bread_comes_from_ripe_wheat(plan):
    (step,) = (step for step in plan({"bread": 2}).steps if step.item == "wheat")
    assert (step.count, type(step.source), step.blocks) == (6, Harvesting, {"wheat"})


def test_sheep_are_shorn_when_there_are_shears(plan):
    assert plan({"white_wool": 3}, {"shears": 1}).steps[0].tool == "shears"
    assert plan({"white_wool": 1}).steps[0].to_json() == {
        "action": "hunt",
        "item": "white_wool",
        "count": 1,
        "tool": None,
        "mobs": ["sheep"],
    }


def test_a_coloured_sheep_counts_only_when_in_sight(plan):
    assert made(plan({"pink_wool": 1}), "pink_dye")
    assert outline(plan({"pink_wool": 1}, mobs={"pink_sheep": 50})) == [("hunt", "pink_wool", 1)]


@pytest.mark.parametrize(("item", "source"), [("lava_bucket", "lava"), ("milk_bucket", "cow")])
def test_buckets_are_filled(plan, item, source):
    (step,) = plan({item: 2}, {"bucket": 2}).steps
    shown = {"action": "fill", "item": item, "count": 2, "consumes": {"bucket": 2}}
    assert step.to_json() == shown | {"source": source}


def test_monsters_are_met_with_a_sword_and_not_on_peaceful(plan):
    (hunt,) = (step for step in plan({"bow": 1}).steps if step.action == "hunt")
    assert (hunt.mobs, hunt.tool) == ({"spider"}, "stone_sword")
    refusal = plan({"bow": 1}, peaceful=True)
    assert (refusal.missing, refusal.cause) == ("string", Cause.PEACEFUL)


def test_a_barred_source_gives_way_to_another(plan):
    assert outline(
        plan({"sandstone": 1}, distances={"sandstone": 5}, have={"stone_pickaxe": 1})
    ) == [("gather", "sandstone", 1)]
    found = plan({"sandstone": 1}, {"stone_pickaxe": 1}, barred=frozenset({"sandstone"}))
    assert outline(found) == [("gather", "sand", 4), ("craft", "sandstone", 1)]


def test_holding_some_of_a_block_does_not_bring_the_rest_nearer(plan):
    have = {"terracotta": 6, "clay": 2, "furnace": 1, "coal": 1, "stone_pickaxe": 1}
    assert outline(plan({"terracotta": 8}, have)) == [("cook", "terracotta", 2)]


def test_a_measured_pace_replaces_the_estimate(plan):
    have = {"stone_pickaxe": 1, "furnace": 1, "oak_log": 1, "oak_planks": 1, "stick": 1}
    quick = plan({"torch": 4}, have, pace={("gather", "coal"): 10.0})
    assert (quick.steps[0].item, quick.steps[0].ticks) == ("coal", 10)
    slow = plan({"torch": 4}, have, pace={("gather", "coal"): 5000.0})
    assert slow.steps[0].item == "charcoal"


def test_a_skeleton_at_hand_is_not_fought_for_white_dye_to_save_a_walk(plan):
    have, near = {"gray_wool": 2, "stone_sword": 1}, {"skeleton": 60}
    steps = plan({"white_wool": 2}, have, distances={}, mobs=near).steps
    assert steps[-1].item == "white_wool"
    assert not any("skeleton" in step.mobs for step in steps)
