"""Gear that only saves time. A log takes 3 s by hand, 1.5 with a wooden axe, 0.75 with stone."""

import math
from collections import Counter

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.investment import ANY_MATERIAL, Investment, Means, plan_ahead
from aiplayer.planning.resolver.pacing import finish
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.planning.resolver.risk import Danger
from tests.planning.test_resolver_properties import random_case
from tests.support.vanilla_plans import Replayer

AXE_MAKINGS = {"cobblestone": 3, "stick": 2, "crafting_table": 1}


@pytest.fixture
def invested(data):
    def invested(item, count, have=None, means=None, danger=None, **situation):
        sources, goals = REGISTRY.sources(data), [ItemGoal(item, count)]
        seen = Situation(have or {}, **situation)
        plain, means = resolve(sources, goals, seen), means or Means(have or {}, ANY_MATERIAL)
        return finish(Investment(sources, goals, seen, plain, means).weigh(danger))

    return invested


def made(plan):
    return {step.item: step.count for step in plan.steps if step.action == "craft"}


@pytest.mark.parametrize(
    ("item", "count", "tool"),
    [
        ("#logs", 128, "stone_axe"),
        ("sand", 200, "stone_shovel"),
        ("diamond", 30, "diamond_pickaxe"),
    ],
)
def test_a_long_job_is_done_with_the_tool_that_pays(invested, item, count, tool):
    last = invested(item, count).steps[-1]
    assert (last.tool, last.count) == (tool, count)


@pytest.mark.parametrize(
    ("item", "count"), [("#logs", 5), ("dirt", 16), ("cobblestone", 20), ("gold_ingot", 2)]
)
def test_a_short_job_gets_no_tool_that_it_can_do_without(invested, plan, item, count):
    assert made(invested(item, count)) == made(plan({item: count}))


def test_with_the_makings_at_hand_a_shorter_job_pays(invested):
    assert not invested("#logs", 8).kit
    assert made(invested("#logs", 8, AXE_MAKINGS)) == {"stone_axe": 1}


def test_an_axe_that_it_has_kept_is_used_and_a_worn_one_replaced(invested):
    kit = AXE_MAKINGS | {"stone_axe": 1}
    assert [step.tool for step in invested("#logs", 100, kit).steps] == ["stone_axe"]
    assert made(invested("#logs", 100, kit, wear={"stone_axe": 120})) == {"stone_axe": 1}


def test_as_many_axes_are_made_as_the_job_wears_out(invested):
    assert made(invested("#logs", 3 * 125))["stone_axe"] == 3


def test_later_loads_count(invested):
    assert not invested("#logs", 8).kit
    assert "stone_axe" in made(invested("#logs", 8, means=Means({}, loads=10)))


def test_neither_a_chest_nor_what_is_not_its_own_goes_into_a_tool(invested):
    precious = {"diamond": 3, "iron_ingot": 9, "stick": 8, "crafting_table": 1}
    given = invested("#logs", 128, precious, Means({}, ANY_MATERIAL))
    stored = invested("#logs", 128, chests={(0, 64, 0): precious | {"iron_axe": 1}})
    for plan in (given, stored):
        assert plan.kit == (ItemGoal("stone_axe", 1),)
        assert not any(step.chest for step in plan.steps)
        assert "stick" in made(plan)


def test_with_no_stone_to_be_had_the_axe_is_of_wood(invested):
    plan = invested("#logs", 128, barred=frozenset({"stone", "deepslate"}))
    assert [goal.item for goal in plan.kit] == ["wooden_axe"]


def test_plans_with_tools_are_valid_by_the_games_own_files(data, shared):
    vanilla, with_tools = Replayer(shared, "26.1"), 0
    for seed in range(120):
        goals, inventory, distances = random_case(seed, counts=(20, 70, 150))
        plan = plan_ahead(REGISTRY.sources(data), goals, Situation(inventory, distances=distances))
        if plan.feasible:
            vanilla.replay(plan, goals, inventory)
            with_tools += bool(plan.kit)
    assert with_tools > 20


BY_SIGHT = {"rock_per_ore": {"iron_ore": 20, "diamond_ore": 75, "deepslate_diamond_ore": 75}}
ARMOUR = {"iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots"}


def protection(plan):
    return {goal.item for goal in plan.kit if not goal.item.endswith(("axe", "shovel"))}


def test_an_hour_in_caves_calls_for_armour_and_a_shield_before_the_work(invested):
    plan = invested("diamond", 30, danger=Danger("normal", by_sight=True), **BY_SIGHT)
    assert {"iron_chestplate", "iron_leggings", "shield"} <= protection(plan)
    items = [step.item for step in plan.steps]
    assert max(map(items.index, protection(plan))) < items.index("diamond")
    assert items.count("raw_iron") == 1


def test_the_armour_for_mining_iron_comes_before_the_rest_of_the_iron(invested):
    plan = invested("iron_ingot", 128, danger=Danger("hard", by_sight=True), **BY_SIGHT)
    items = [step.item for step in plan.steps]
    later = plan.steps[items.index("iron_chestplate") :]
    assert sum(step.count for step in later if step.item == "raw_iron") >= 128


def test_protection_grows_with_the_difficulty_the_length_and_the_load(invested):
    def pieces(count, difficulty, **danger):
        danger = Danger(difficulty, by_sight=True, **danger)
        return len(protection(invested("diamond", count, danger=danger, **BY_SIGHT)))

    assert 0 == pieces(12, "peaceful") < pieces(12, "easy") < pieces(12, "hard")
    assert pieces(1, "normal") < pieces(30, "normal")
    assert pieces(2, "normal") < pieces(2, "normal", carried=24_000)


AT_THE_BOTTOM = {
    "distances": {},
    "overhead": {"iron_ore": 7000, "deepslate_iron_ore": 7000},
    "rock_per_ore": {"iron_ore": 20, "diamond_ore": 58, "deepslate_diamond_ore": 58},
}


@pytest.mark.parametrize("raw_iron", range(5))
def test_no_climb_is_made_for_iron_when_a_diamond_pickaxe_does_most_of_the_job(invested, raw_iron):
    have = {"diamond": 3, "raw_iron": raw_iron, "iron_pickaxe": 1, "oak_log": 8, "furnace": 1}
    plan = invested("diamond", 30, +Counter(have), wear={"iron_pickaxe": 230}, **AT_THE_BOTTOM)
    assert "diamond_pickaxe" in made(plan)
    assert "raw_iron" not in {step.item for step in plan.steps}


@pytest.mark.parametrize(("pickaxe", "dig"), [("iron_pickaxe", 15), ("diamond_pickaxe", 12)])
def test_a_search_by_sight_takes_as_long_as_its_rock_takes_to_dig(invested, pickaxe, dig):
    def ticks(count):
        return invested("diamond", count, {pickaxe: 2}, Means({}, ()), **BY_SIGHT).steps[-1].ticks

    assert ticks(2) - ticks(1) == pytest.approx(75 * (dig + 6), rel=0.03)


def test_what_it_wears_is_not_made_again(invested):
    danger = Danger("hard", by_sight=True, gear=frozenset({*ARMOUR, "shield", "iron_sword"}))
    assert not protection(invested("diamond", 30, danger=danger, **BY_SIGHT))


def test_a_sword_is_made_for_work_that_lasts_into_the_night(invested):
    assert not protection(invested("sand", 200, danger=Danger("normal", 0)))
    (sword,) = protection(invested("sand", 200, danger=Danger("normal", 12_000)))
    assert sword.endswith("_sword")


def test_no_search_is_begun_for_the_makings(invested, data):
    treeless = dict.fromkeys(data.block_tags["logs"], math.inf)
    assert invested("dirt", 2000, distances={"oak_log": 50}).kit
    assert not invested("dirt", 2000, distances=treeless).kit


def test_the_furnace_is_made_of_the_stone_from_the_way_to_the_iron(plan):
    steps = plan({"gold_ingot": 2}, spoil=True).steps
    assert [step.count for step in steps if step.item == "cobblestone"] == [3]


def test_a_good_pickaxe_that_will_not_last_does_its_part(plan):
    """An iron one breaks 250 blocks, and a stone one 131."""
    have = {"iron_pickaxe": 2, "cobblestone": 3, "stick": 16, "crafting_table": 1}
    assert made(plan({"cobblestone": 600}, have)) == {"stone_pickaxe": 1}


def test_it_does_not_climb_from_the_diamonds_for_the_iron_of_a_pickaxe(invested):
    kit = {"stone_pickaxe": 1, "iron_pickaxe": 1, "stick": 16, "crafting_table": 1, "coal": 4}
    means = Means(kit, ("iron",))
    far_up = dict.fromkeys(("iron_ore", "deepslate_iron_ore"), 7000)
    assert invested("diamond", 9, kit, means, distances={}, **BY_SIGHT).kit
    assert not invested("diamond", 9, kit, means, distances={}, overhead=far_up, **BY_SIGHT).kit


def test_spare_pickaxes_are_made_only_of_stone_that_is_left_over(invested):
    kit = {"stone_pickaxe": 1, "stick": 16, "crafting_table": 1}

    def spares(stone):
        have = kit | {"cobblestone": stone}
        return made(invested("raw_iron", 40, have, Means(have), **BY_SIGHT)).get("stone_pickaxe", 0)

    assert (spares(0), spares(7)) == (0, 2)


@pytest.mark.parametrize("item", ["cherry_door", "mangrove_sign", "jungle_boat"])
def test_wood_for_a_tool_does_not_pay_for_the_trip_to_a_rarer_tree(invested, item):
    assert [tool for tool in made(invested(item, 1)) if tool.endswith("axe")] == []
