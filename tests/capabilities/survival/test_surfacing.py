"""Short of air, the bot takes any way out that it has."""

import pytest

from tests.support.scenarios import play
from tests.support.walks import both_ways

pytestmark = both_ways

LAKE = "fill -40 {bed} 3 60 62 110 water\nfill -40 63 3 60 63 110 ice\n"
# Three blocks of water in bedrock, with the bot in the middle.
TANK = "fill 19 63 -3 25 67 3 bedrock\nfill 20 64 -2 24 66 2 water\n"


def sunk(scene, link, at="22 64 0", seconds=30):
    played = play(
        f"{scene}\n#wait 1\nmsg Bot stay here\n#wait 2\ntp Bot {at}\n#wait {seconds}",
        None,
        **link,
        view_distance=3,
    )
    bot = played.rehearsal.sandbox.player("Bot")
    assert (played["deaths"], played["violations"], bot.air) == (0, [], 300)
    return played, bot


def test_ice_is_broken_from_the_bed_where_that_is_five_times_as_quick(link):
    played, bot = sunk(LAKE.format(bed=60), link, "10 60 56")
    assert [change[3] for change in played["changes"]] == ["ice"]
    assert not bot.damage
    assert "breathe" not in played.said


def test_over_deep_water_it_breaks_the_ice_afloat_in_time(link):
    played, _ = sunk(LAKE.format(bed=50) + "give Bot stone_pickaxe", link, "10 58 56")
    assert [change[3] for change in played["changes"]] == ["ice"]


def test_a_hole_in_a_natural_roof_holds_air(link):
    played, bot = sunk("fill 20 50 -2 24 52 2 water\ngive Bot stone_pickaxe", link, "22 50 0")
    assert [change[1:] for change in played["changes"]] == [[53, 0, "stone", "air"]]
    assert not bot.damage


def test_an_air_pocket_to_the_side_is_swum_to_with_nothing_broken(link):
    played, bot = sunk("fill 20 50 0 30 51 0 water\nsetblock 30 52 0 air", link, "22 50 0")
    assert (played["changes"], bot.damage) == ([], 0)


@pytest.mark.parametrize("facing", ["east", "west"])
def test_a_door_is_a_way_out(facing, link):
    halves = ((64, "lower"), (65, "upper"))
    door = "".join(f"setblock 25 {y} 0 oak_door[half={h},facing={facing}]\n" for y, h in halves)
    played, bot = sunk(TANK + door, link)
    assert not [change for change in played["changes"] if "door" not in change[4]]
    assert not bot.damage


def test_a_hatch_overhead_is_opened(link):
    hatch = "setblock 23 67 1 oak_trapdoor[half=bottom]"
    played, bot = sunk(TANK + hatch, link)
    assert not [change for change in played["changes"] if "trapdoor" not in change[4]]
    assert not bot.damage


@pytest.mark.parametrize(("floor", "drag"), [("soul_sand", "false"), ("magma_block", "true")])
def test_it_breathes_in_a_bubble_column(floor, drag, link):
    column = f"setblock 24 63 2 {floor}\nfill 24 64 2 24 66 2 bubble_column[drag={drag}]"
    played, bot = sunk(TANK + column, link)
    assert played["changes"] == []
    assert bot.damage <= 2


def test_to_save_its_life_it_breaks_a_build_and_says_so(link):
    played, _ = sunk(TANK.replace("bedrock", "glass"), link)
    ((x, y, z, before, _),) = played["changes"]
    assert before == "glass"
    assert f"broke the glass at {x} {y} {z}" in played.said


def test_a_longer_swim_comes_before_a_quick_break(link):
    tube = "fill 19 63 -1 40 66 1 glass\nfill 20 64 0 39 65 0 water\nsetblock 39 66 0 air"
    played, bot = sunk(tube, link)
    assert (played["changes"], bot.damage) == ([], 0)
