"""Which tool the bot digs with, as the server sees it."""

import pytest

from aiplayer_world.digging import BETWEEN_DIGS
from aiplayer_world.inventory import Stack
from tests.support.scenarios import carried_by_bot, play

STONE = "fill 3 64 -1 5 65 1 stone\n"


def wear(result):
    return {stack.item: stack.damage for stack in carried_by_bot(result) if "axe" in stack.item}


def test_the_fastest_tool_is_dug_with():
    kit = "give Bot wooden_pickaxe\ngive Bot iron_pickaxe\ngive Bot diamond_axe\n"
    result = play(f"{STONE}{kit}msg Bot get 3 cobblestone", None, view_distance=2)
    assert wear(result) == {"wooden_pickaxe": 0, "iron_pickaxe": 3, "diamond_axe": 0}


@pytest.mark.parametrize(
    ("irons", "block", "goods", "wooden_wear", "delivered"),
    [
        (1, "stone", "cobblestone", 2, []),
        (2, "stone", "cobblestone", 0, []),
        (1, "diamond_ore", "diamonds", 0, ["iron_pickaxe[damage=2]"]),
    ],
)
def test_an_ordered_tool_is_used_only_on_blocks_that_no_other_yields(
    irons, block, goods, wooden_wear, delivered
):
    result = play(
        f"""
        fill 3 64 0 3 64 1 {block}
        give Bot wooden_pickaxe
        give Bot iron_pickaxe {irons}
        msg Bot get 2 {goods} and an iron pickaxe
        """,
        None,
        view_distance=2,
    )
    assert (result["outcome"], result["delivered_stacks"]) == ("done", delivered)
    assert wear(result)["wooden_pickaxe"] == wooden_wear


def test_routes_are_priced_anew_when_the_same_tool_comes_with_efficiency():
    grid = play(f"{STONE}#wait 1", None, view_distance=2).rehearsal.agent.actor.grid
    stone = grid.data.blocks.state("stone")
    # Stone takes 45 ticks over the tool's speed, which is 2 for wood and 12 with Efficiency III.
    for levels, ticks in (((), 23), ((("efficiency", 3),), 4), ((), 23)):
        grid.prepare((Stack("wooden_pickaxe", 1, enchantments=levels),), 0)
        assert grid.clearing[stone] == max(
            ticks + BETWEEN_DIGS, 14
        )  # no rock is as cheap as leaves
