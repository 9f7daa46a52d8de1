"""Tools that only save time. A log takes 3 s by hand, 1.5 with a wooden axe, 0.75 with stone."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.investment import ANY_MATERIAL, Means, invest, plan_ahead
from aiplayer.planning.resolver.resolve import Situation, resolve
from tests.planning.test_resolver_properties import random_case
from tests.support.vanilla_plans import Replayer

AXE_MAKINGS = {"cobblestone": 3, "stick": 2, "crafting_table": 1}


@pytest.fixture
def invested(data):
    def invested(item, count, have=None, means=None, **situation):
        sources, goals = REGISTRY.sources(data), [ItemGoal(item, count)]
        seen = Situation(have or {}, **situation)
        plain = resolve(sources, goals, seen)
        solver = invest(sources, goals, seen, plain, means or Means(have or {}, ANY_MATERIAL))
        with pytest.raises(StopIteration) as finished:
            while True:
                next(solver)
        return finished.value.value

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
    assert invested("#logs", 10).gear is None
    assert made(invested("#logs", 10, AXE_MAKINGS)) == {"stone_axe": 1}


def test_an_axe_that_it_has_kept_is_used_and_a_worn_one_replaced(invested):
    kit = AXE_MAKINGS | {"stone_axe": 1}
    assert [step.tool for step in invested("#logs", 100, kit).steps] == ["stone_axe"]
    assert made(invested("#logs", 100, kit, wear={"stone_axe": 120})) == {"stone_axe": 1}


def test_as_many_axes_are_made_as_the_job_wears_out(invested):
    assert made(invested("#logs", 3 * 125))["stone_axe"] == 3


def test_later_loads_count(invested):
    assert invested("#logs", 8).gear is None
    assert invested("#logs", 8, means=Means({}, loads=10)).gear == "stone_axe"


def test_neither_a_chest_nor_what_is_not_its_own_goes_into_a_tool(invested):
    precious = {"diamond": 3, "iron_ingot": 9, "stick": 8, "crafting_table": 1}
    given = invested("#logs", 128, precious, Means({}, ANY_MATERIAL))
    stored = invested("#logs", 128, chests={(0, 64, 0): precious | {"iron_axe": 1}})
    for plan in (given, stored):
        assert plan.gear == "stone_axe"
        assert not any(step.chest for step in plan.steps)
        assert "stick" in made(plan)


def test_with_no_stone_to_be_had_the_axe_is_of_wood(invested):
    assert invested("#logs", 128, barred=frozenset({"stone", "deepslate"})).gear == "wooden_axe"


def test_plans_with_tools_are_valid_by_the_games_own_files(data, shared):
    vanilla, with_tools = Replayer(shared, "26.1"), 0
    for seed in range(120):
        goals, inventory, distances = random_case(seed, counts=(20, 70, 150))
        plan = plan_ahead(REGISTRY.sources(data), goals, Situation(inventory, distances=distances))
        if plan.feasible:
            vanilla.replay(plan, goals, inventory)
            with_tools += plan.gear is not None
    assert with_tools > 20
