"""Chests that are not simply in the open: up a ladder, or behind a trapdoor."""

import pytest

from tests.support.scenarios import play

FACINGS = ["north", "south", "east", "west"]


def fetched(scene, chest):
    order = (
        f"item replace block {chest} container.0 with diamond 5\n"
        f"msg Bot use the chest at {chest}\n#wait\nmsg Bot take 3 diamonds from the chest\n"
    )
    return play(scene + order, None, view_distance=2, minutes=2)


@pytest.mark.parametrize("chest", ["7 69 0", "8 69 2", "6 69 1"])
def test_a_chest_in_a_loft_is_opened_from_the_floor_of_the_loft(chest):
    loft = (
        "fill 5 68 -3 10 68 3 oak_planks\nfill 5 64 0 5 67 0 oak_planks\n"
        f"fill 4 64 0 4 68 0 ladder[facing=west]\nsetblock {chest} chest\n"
    )
    run = fetched(loft, chest)
    assert (run["outcome"], run["containers"][chest], run["changes"]) == (
        "done",
        {"diamond": 2},
        [],
    )


@pytest.mark.parametrize("facing", FACINGS)
@pytest.mark.parametrize("half", ["top", "bottom"])
def test_a_trapdoor_over_a_chest_is_swung_away_and_back(facing, half):
    cache = f"setblock 6 62 0 chest\nsetblock 6 63 0 oak_trapdoor[facing={facing},half={half}]\n"
    run = fetched(cache, "6 62 0")
    assert (run["containers"]["6 62 0"], run["changes"]) == ({"diamond": 2}, [])
    assert run["violations"] == []
