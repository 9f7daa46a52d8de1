"""Natural blocks that shut the bot in, deep sand, and what it leaves when there is no way."""

import pytest

from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement import travel
from aiplayer_pathfinding.goals import exactly
from tests.support.scenarios import play
from tests.support.walks import both_ways, walker

HOME = "msg Bot this is home\n#wait 1\n"
THERE = "tp Bot 8 64 8\n#wait 1\n"
TRAPS = {
    "a cell of dirt": "fill 7 63 7 9 66 9 dirt hollow",
    "a ring of stone": "fill 5 64 5 11 66 11 stone\nfill 6 64 6 10 66 10 air",
    "thick sandstone": "fill 5 64 5 11 68 11 sandstone\nfill 8 64 8 8 65 8 air",
    "a heap of gravel": "fill 6 68 6 10 71 10 gravel",
    "a heap of sand": "fill 7 68 7 9 73 9 sand",
    "grown trees": "fill 6 67 6 10 69 10 oak_leaves[distance=1]\nfill 7 64 7 9 68 9 oak_log\n"
    "fill 8 64 8 8 65 8 air",
}


@pytest.mark.parametrize(
    ("trap", "home"), [("a cell of dirt", ""), *((trap, HOME) for trap in TRAPS)]
)
def test_it_digs_away_natural_blocks_that_shut_it_in(trap, home):
    scene = f"{home}{THERE}{TRAPS[trap]}\n#wait 3\nmsg Bot go to 20 64 8"
    played = play(scene, None, view_distance=2, minutes=2)
    assert (played["outcome"], played["deaths"]) == ("done", 0)
    assert all(y > 63 for _, y, *_ in played["changes"])
    assert len(played["changes"]) <= (20 if "heap" in trap else 6)


@pytest.mark.parametrize(
    "cell",
    [
        "fill 7 63 7 9 66 9 oak_planks hollow",
        "fill 7 63 7 9 66 9 dirt hollow\nmsg Bot protect here",
    ],
    ids=["planks", "zone"],
)
def test_a_build_or_a_zone_is_not_dug_through_even_then(cell):
    played = play(f"{THERE}{cell}\n#wait 1\nmsg Bot go to 20 64 8", None, view_distance=2)
    assert (played["outcome"], played["changes"]) == ("failed", [])


def test_being_shut_in_is_no_leave_to_break_into_something_else():
    yard = "fill 3 63 3 15 67 15 oak_planks hollow\nfill 11 64 11 13 66 13 dirt\n"
    scene = f"{THERE}{yard}fill 12 64 12 12 65 12 air\n#wait 1\nmsg Bot go to 12 64 12"
    assert play(scene, None, view_distance=2)["changes"] == []


def dunes(**link):
    bot = walker("", (0, 64, 0), give={"iron_pickaxe": 1, "iron_shovel": 1}, **link)
    for x in range(-24, 25):
        for z in range(-24, 25):
            for y in range(57, 64):
                bot.put((x, y, z), "sand")
    bot.wait(20)
    return bot


@both_ways
def test_a_stair_is_cut_down_through_deep_sand_and_leads_back(link):
    bot = dunes(**link)
    bot.go((12, 54, 0), within=3000)
    dug = len(bot.broken)
    bot.go((0, 64, 0), within=300)
    assert (len(bot.broken), bot.harm) == (dug, {})


@both_ways
def test_a_stair_is_cut_up_through_deep_sand(link):
    bot = dunes(**link)
    for y in (53, 54):
        bot.put((0, y, 0), "air")
    bot.teleport((0, 53, 0))
    bot.wait(20)
    bot.go((16, 64, 0), within=3000)
    assert not bot.harm


@pytest.mark.parametrize(
    ("height", "kit"), [(68, ""), (80, "give Bot iron_shovel 1\ngive Bot dirt 8\n")]
)
def test_for_a_deck_with_no_way_up_no_lawn_is_dug_and_no_pillar_left(height, kit):
    deck = f"fill 4 {height} -3 10 {height} 3 oak_planks\nfill 7 64 0 7 {height} 0 oak_planks\n"
    played = play(f"{deck}{kit}msg Bot go to 8 {height + 1} 0", None, view_distance=2)
    assert (played["outcome"], played["changes"]) == ("failed", [])


def test_a_pillar_that_led_nowhere_is_taken_down():
    ledge = "fill 30 64 -20 60 67 20 bedrock\nfill 50 68 -20 60 100 20 bedrock\ngive Bot dirt 5\n"
    played = play(f"{ledge}msg Bot go to 55 101 0", None, view_distance=4)
    assert (played["outcome"], played["changes"]) == ("failed", [])


def test_a_trip_that_gains_nothing_is_given_up(monkeypatch):
    """Each plan leads somewhere, and none nearer: as down a cave and out again."""
    bot = walker("", (0, 64, 0))

    async def to_and_fro(trip, feet):
        end = exactly((6 - feet[0] if feet[0] in (0, 6) else 0, 64, 0))
        route = await trip.actor.think(travel.plan_walk(trip.actor.grid, feet, end))
        return route._replace(complete=False)

    monkeypatch.setattr(travel._Trip, "plan", to_and_fro)
    with pytest.raises(Failure) as raised:
        bot.go((3, 64, 30), within=4000)
    assert (raised.value.reason, bot.ticks > 3600) == (Reason.NO_ROUTE, True)
