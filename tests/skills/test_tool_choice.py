"""What the bot uses, and what it only carries. The sandbox sends no names or enchantments."""

from collections import Counter

import pytest

from aiplayer.skills.inventory import junk, tool_choice
from aiplayer_world.inventory import Stack
from tests.support.rehearsals import DrawnRehearsal

ENCHANTED = Stack("diamond_pickaxe", 1, enchantments=(("efficiency", 5),))
WOODEN = Stack("wooden_pickaxe", 1)


@pytest.fixture(scope="module")
def holding():
    actor = DrawnRehearsal().agent.actor

    def hold(*stacks, ordered=(), quarry=()):
        actor.inventory.player.slots[9:45] = [*stacks, *[None] * (36 - len(stacks))]
        actor.ordered, actor.target_blocks = Counter(ordered), frozenset(quarry)
        return actor

    return hold


def test_a_named_or_enchanted_tool_is_never_dug_with(holding):
    named = Stack("iron_pickaxe", 1, name="Mine")
    assert tool_choice.tool_for(holding(ENCHANTED, named, WOODEN), "stone") == WOODEN
    assert tool_choice.tool_for(holding(ENCHANTED, named, quarry=["stone"]), "stone") is None
    assert tool_choice.shears(holding(Stack("shears", 1, name="Mine"))) is None


def test_an_ordered_tool_is_used_only_on_a_quarry_that_no_other_yields(holding):
    iron = Stack("iron_pickaxe", 1)
    for quarry, tool in (("stone", WOODEN), ("diamond_ore", iron)):
        actor = holding(iron, WOODEN, ordered=["iron_pickaxe"], quarry=[quarry])
        assert tool_choice.tool_for(actor, quarry) == tool
    assert tool_choice.tool_for(holding(iron, iron, ordered=["iron_pickaxe"]), "stone") == iron


def test_named_and_ordered_blocks_are_neither_built_with_nor_junk(holding):
    stacks = Stack("dirt", 9, name="Mine"), Stack("cobblestone", 20), Stack("andesite", 5)
    actor = holding(*stacks, ordered={"cobblestone": 16})
    assert junk.scaffolding(actor) == {"andesite": 5, "cobblestone": 4}
    assert junk.junk_slots(actor) == [11]


def test_only_rubble_is_junk(holding):
    items = ("flint", "clay_ball", "wheat_seeds", "rotten_flesh", "oak_sapling", "gravel")
    assert junk.junk_slots(holding(*(Stack(item, 3) for item in items))) == [14]
