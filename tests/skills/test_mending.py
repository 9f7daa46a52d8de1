"""Experience goes into a worn tool with Mending, where that costs next to nothing."""

import pytest

from tests.support.belongings import scene
from tests.support.scenarios import carried_by_bot

AWAY = "tp Owner 0 64 -14"  # orbs go to the nearest player


def lent(damage):
    return f"give Bot diamond_pickaxe[enchantments={{mending:1}},damage={damage}]"


def damage_of(result):
    return next(stack.damage for stack in carried_by_bot(result) if stack.enchantments)


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_the_orbs_of_a_hunt_mend_the_pickaxe(version):
    herd = (f"summon cow {x} 64 4" for x in (-3, 0, 3))
    text = "give Bot iron_sword", lent(500), AWAY, *herd, "msg Bot get 5 beef"
    result = scene(*text, version=version, minutes=2)
    assert result["outcome"] == "done"
    assert damage_of(result) <= 500 - 2 * result["killed"]["cow"]
    assert result.rehearsal.sandbox.player("Bot").experience.total == 0


def test_a_furnace_is_emptied_with_the_pickaxe_in_hand():
    gifts = "give Bot raw_gold 3", "give Bot coal", "give Bot furnace", lent(500)
    result = scene(*gifts, AWAY, "msg Bot smelt 3 gold ingots", minutes=2)
    # A point for each ingot, and one use for taking the furnace along.
    assert (result["delivered"], damage_of(result)) == ({"gold_ingot": 3}, 500 - 6 + 1)


def test_a_pickaxe_that_was_put_aside_is_mended_in_the_off_hand():
    text = "give Bot iron_pickaxe", lent(1555), AWAY, "fill 4 63 -2 6 63 1 diamond_ore", "#wait 2"
    result = scene(*text, "msg Bot get 4 diamonds", minutes=2)
    assert (result["delivered"], damage_of(result) <= 1555 - 4 * 3 * 2) == ({"diamond": 4}, True)
