"""Plans with an owner's enchanted tool."""

from dataclasses import replace
from random import Random

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.investment import ANY_MATERIAL, Investment, Means
from aiplayer.planning.resolver.pacing import finish
from aiplayer.planning.resolver.resolve import resolve
from aiplayer.planning.resolver.situation import LentTool, Situation
from aiplayer_world.digging import DigStats
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack

SOURCES = REGISTRY.sources(load(775))


def lent(item="diamond_pickaxe", blocks=1500, **levels):
    return LentTool(Stack(item, 1, enchantments=tuple(sorted(levels.items()))), blocks)


def steps(item, count, *tools, **facts):
    plan = resolve(SOURCES, [ItemGoal(item, count)], Situation(lent_tools=tools, **facts))
    assert plan.feasible, plan.reason
    return plan.steps


def test_fortune_three_makes_each_ore_worth_two_and_a_fifth():
    [plain], [lucky] = (steps("diamond", 22, it) for it in (lent(mending=1), lent(fortune=3)))
    assert plain.digs["diamond_ore"] == 22
    assert lucky.digs["diamond_ore"] == pytest.approx(10)
    assert lucky.ticks < plain.ticks


def test_stone_is_dug_with_silk_touch_and_smelted_without():
    assert [step.action for step in steps("stone", 64, lent(silk_touch=1))] == ["gather"]
    assert steps("stone", 64, lent(fortune=1))[-1].action == "cook"


@pytest.mark.parametrize("item", ["diamond", "coal", "redstone", "cobblestone"])
def test_what_silk_touch_would_spoil_is_dug_with_another_pickaxe(item):
    last = steps(item, 4, lent(silk_touch=1))[-1]
    assert (last.action, last.lent, last.tool.endswith("_pickaxe")) == ("gather", None, True)


def test_efficiency_and_the_servers_pace_are_in_the_price():
    def ticks(tool, speed=1.0):
        return steps("cobblestone", 100, tool, dig_stats=DigStats(speed))[0].ticks

    # Stone takes a diamond pickaxe 6 ticks, 2 with Efficiency V, and 12 at half the speed.
    assert ticks(lent(mending=1)) - ticks(lent(efficiency=5)) == pytest.approx(400)
    assert ticks(lent(mending=1), 0.5) - ticks(lent(mending=1)) == pytest.approx(600)


def test_no_pickaxe_is_made_for_tunnels_that_a_lent_one_digs():
    goals, held = [ItemGoal("diamond", 60)], {"iron_pickaxe": 1, "stick": 8, "crafting_table": 1}

    def kit(situation):
        plain = resolve(SOURCES, goals, situation)
        return finish(
            Investment(SOURCES, goals, situation, plain, Means(held, ANY_MATERIAL)).weigh()
        ).kit

    alone = Situation(held)
    assert kit(alone)
    assert not kit(replace(alone, lent_tools=(lent(efficiency=5, silk_touch=1),)))


@pytest.mark.parametrize("seed", range(60))
def test_a_lent_tool_is_never_planned_past_its_life_and_the_goal_is_met(seed):
    rng = Random(seed)
    kinds = ("diamond_pickaxe", "stone_pickaxe", "iron_axe", "iron_shovel")
    enchantments = ("efficiency", "fortune", "silk_touch", "unbreaking")
    tools = [
        lent(item, rng.randrange(1, 300), **{rng.choice(enchantments): 1})
        for item in rng.sample(kinds, 2)
    ]
    item = rng.choice(("cobblestone", "iron_ingot", "oak_planks", "flint", "furnace", "diamond"))
    planned = steps(item, count := rng.randrange(1, 200), *tools)
    assert sum(step.count for step in planned if step.item == item) >= count
    for tool in tools:
        assert sum(step.wear for step in planned if step.lent == tool.stack) <= 1 + 1e-9
