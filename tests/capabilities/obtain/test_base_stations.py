"""The furnace, table and stonecutter of a base serve, rather than a trip for wood."""

import pytest

from tests.support.scenarios import play

FURNACE = "setblock 3 64 0 furnace\n"


def test_with_no_wood_it_takes_the_ore_back_to_the_furnace_at_home():
    text = "fill 45 60 0 46 61 0 iron_ore\ngive Bot iron_pickaxe\ngive Bot coal 2\n"
    played = play(FURNACE + text + "msg Bot get 3 iron ingots", None, view_distance=4, minutes=3)
    assert (played["delivered"], played["violations"]) == ({"iron_ingot": 3}, [])


def test_a_furnace_two_floors_up_is_used_and_none_is_made():
    tower = "fill 4 64 0 4 71 0 stone_bricks\nfill 3 64 0 3 71 0 ladder[facing=west]\n"
    tower += "fill 4 71 -2 12 71 2 stone_bricks\nsetblock 11 72 0 furnace\n"
    kit = "give Bot raw_iron 2\ngive Bot coal\ngive Bot cobblestone 8\ngive Bot oak_log\n"
    played = play(tower + kit + "msg Bot smelt 2 iron", None, view_distance=2)
    assert played["delivered"] == {"iron_ingot": 2}
    assert played["inventory"] == {"cobblestone": 8, "oak_log": 1}


@pytest.mark.parametrize("job", ["make 8 cobblestone stairs", "mine 2 coal"])
def test_at_night_it_does_not_roam_for_the_handle_of_a_sword(job):
    text = "time set night\nsetblock 3 64 0 stonecutter\nfill -16 60 0 -17 60 0 coal_ore\n"
    text += f"give Bot cobblestone 20\ngive Bot wooden_pickaxe\nmsg Bot {job}"
    played = play(text, None, difficulty="normal", monsters=False, view_distance=3, minutes=1)
    assert played["outcome"] == "done"


def test_what_is_taken_out_of_its_furnace_is_told():
    text = "give Bot raw_iron 6\ngive Bot coal 2\nmsg Bot smelt 4 iron\n#wait 25\n"
    text += "item replace block 3 64 0 container.2 with air"
    played = play(FURNACE + text, None, view_distance=2)
    assert played["delivered"] == {"iron_ingot": 4}
    assert "took 2 iron ingots of mine out of the furnace at 3 64 0" in played["message"]
    assert any("3 64 0. If that was you" in line for line in played.heard[:-1])


def test_recalled_from_a_smelt_it_names_the_owners_ore_that_it_carries():
    text = "setblock 3 64 2 chest\nitem replace block 3 64 2 container.0 with raw_iron 12\n"
    text += "give Bot coal 2\nmsg Bot chest allow 3 64 2\nmsg Bot smelt 12 iron\n#wait 40\n"
    played = play(FURNACE + text + "msg Bot recall", None, view_distance=2)
    assert f"I hold {played['inventory']['raw_iron']} raw iron" in played["message"]
