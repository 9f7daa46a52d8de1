"""Furnaces that a stop has left burning. The one at 3 64 0 is the owner's."""

import pytest

from tests.support.scenarios import play

STOPPED = """
    setblock 3 64 0 furnace
    tp Owner -3 64 0
    give Bot stone_pickaxe
    give Bot furnace 2
    give Bot raw_iron 8
    give Bot oak_planks 4
    msg Bot smelt 6 raw iron
    #wait 8
    msg Bot stop
    #wait 30
"""


@pytest.fixture
def stopped():
    played = play(STOPPED, None, view_distance=2)
    assert len([held for held in played["containers"].values() if held]) > 1
    return played


def is_cleared(played):
    emptied = not any(played["containers"].values())
    return emptied and played["changes"] == [] and played["inventory"]["furnace"] == 2


def test_tidying_empties_them_and_takes_down_only_its_own(stopped):
    tidied = stopped.tidied("msg Bot tidy up")
    assert is_cleared(tidied) and tidied["inventory"]["iron_ingot"] == 6
    assert "I took 6 iron ingots out of the furnaces" in tidied.said


def test_on_an_order_it_brings_what_was_cooked(stopped):
    cleared = stopped.then("msg Bot pick up your furnaces")
    assert is_cleared(cleared) and cleared["delivered"] == {"iron_ingot": 6}
    assert "I have left no furnace" in cleared.then("msg Bot empty the furnaces").said


def test_a_hand_over_names_what_is_still_in_them(stopped):
    given = stopped.then("msg Bot give me the iron")
    assert given["delivered"] == {"raw_iron": 2}
    assert given.said.count("Up to 6 iron ingots are still in furnaces") == 1
    assert "iron ingots in the furnace at" in given.then("msg Bot give me the iron").said


def test_without_a_pickaxe_it_empties_them_and_says_that_they_stand(stopped):
    cleared = stopped.then("clear Bot stone_pickaxe\n#wait 1\nmsg Bot empty the furnaces")
    assert cleared["delivered"] == {"iron_ingot": 6}
    assert "no pickaxe" in cleared.said


def test_in_a_zone_declared_since_it_breaks_none_and_says_so(stopped):
    cleared = stopped.then("msg Bot protect 0 64 0 radius 20\nmsg Bot pick up your furnaces")
    assert cleared["changes"] == stopped["changes"] != []
    assert "that land is protected" in cleared.said
