"""The bot stays inside the world border, and goes round solid entities."""

import re

import pytest

from tests.support.scenarios import play
from tests.support.walks import both_ways

BORDER = "worldborder center -20.0 0.0\nworldborder set 60\n"  # x from -50 to 10, z from -30 to 30


def tree(x):
    return (
        f"fill {x - 2} 67 -2 {x + 2} 68 2 oak_leaves[distance=1]\nfill {x} 64 0 {x} 67 0 oak_log\n"
    )


def played_inside(text, **options):
    played = play(text, None, view_distance=4, **options)
    report = played.rehearsal.report
    assert (report.violations, report.corrections, report.damage) == ([], 0, 0)
    return played


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_tree_just_beyond_is_left_though_it_is_in_reach(version):
    played = played_inside(BORDER + tree(11) + tree(-26) + "msg Bot get 3 logs", version=version)
    assert played["outcome"] == "done"
    assert all(x < 10 for x, *_ in played["changes"])
    assert not played.rehearsal.agent.actor.landmarks.claims


def test_with_none_inside_it_looks_about_and_says_why_it_has_none():
    played = played_inside(BORDER + tree(18) + "msg Bot get 3 logs", minutes=3)
    assert played["outcome"] == "failed"
    assert "beyond the world border" in played.heard[-1]


def test_a_mine_stays_inside_a_narrow_border():
    scene = "worldborder set 9\nsetblock 3 48 0 iron_ore\nsetblock 6 62 0 iron_ore\n"
    played = played_inside(scene + "give Bot stone_pickaxe\nmsg Bot get 1 raw iron")
    assert played["delivered"] == {"raw_iron": 1}
    assert all(abs(x) <= 4 and abs(z) <= 4 for x, _, z, *_ in played["changes"])


@pytest.mark.parametrize(
    ("order", "words"),
    [("go to 10 64 0", "beyond the world border"), ("去 200 64 0", "世界边界之外")],
)
def test_a_place_beyond_is_refused_at_once(order, words):
    played = played_inside(f"{BORDER}msg Bot {order}")
    assert played["outcome"] == "failed"
    assert words in played.said
    assert played.rehearsal.report.position == (0.5, 64, 0.5)


def test_an_owner_beyond_is_told_so():
    played = played_inside(BORDER + "tp Owner 25 64 0\nmsg Bot come here")
    assert "you are beyond the world border" in played.said
    assert played["changes"] == []


def test_the_last_block_inside_can_be_reached():
    assert played_inside(BORDER + "msg Bot go to 9 64 29")["outcome"] == "done"


@pytest.mark.parametrize("version", ["1.21.4", "26.1"])
def test_it_keeps_ahead_of_a_border_that_closes_in(version):
    scene = BORDER + "msg Bot stay here\n#wait 2\nworldborder set 10 50s\n#wait 55"
    played = played_inside(scene, version=version)
    assert -25 < played.rehearsal.report.position[0] < -15
    assert "moving in" in played.said


def test_left_outside_it_walks_back_in():
    played = played_inside(BORDER + "msg Bot stay here\n#wait 2\ntp Bot 14 64 0\n#wait 10")
    assert played.rehearsal.report.position[0] < 10


def test_a_border_that_grows_opens_the_land_beyond():
    played = played_inside(BORDER + tree(18) + "#wait 1\nworldborder add 40 2s\n#wait 3")
    assert played.then("msg Bot get 3 logs")["outcome"] == "done"


@both_ways
@pytest.mark.parametrize(
    "thing", ["oak_boat 6 64 0", "oak_boat 6.1 64 0.9", "shulker 6 64 0", "happy_ghast 7 64 0"]
)
def test_a_solid_entity_is_walked_round(thing, link):
    played = played_inside(f"summon {thing}\nmsg Bot go to 14 64 0", **link)
    assert played["outcome"] == "done"
    assert played["orders"][0]["ticks"] < 200


def test_a_boat_in_a_canal_is_swum_round():
    canal = "fill 2 61 -2 14 63 2 water\nfill 1 64 -3 15 66 -3 glass\nfill 1 64 3 15 66 3 glass\n"
    boats = "summon oak_boat 8 63.5 0\nsummon oak_boat 5 63.5 -1.5\n"
    played = played_inside(canal + boats + "msg Bot go to 12 63 0")
    assert played["outcome"] == "done"


def test_a_boat_that_blocks_the_only_way_is_stepped_over():
    lane = "fill -2 64 -2 16 68 2 bedrock\nfill -1 64 -1 15 67 0 air\n"
    played = played_inside(lane + "summon oak_boat 7.0 64 0.0\nmsg Bot go to 14 64 0")
    assert played["outcome"] == "done"


@pytest.mark.parametrize(
    ("scene", "seat"),
    [
        ("fill 2 60 -9 20 63 9 water\nsummon oak_boat 11 63.5 0", "11 64.0625 0"),
        ("summon oak_boat 11 64 0", "11 64.5625 0"),
        ("summon happy_ghast 11 63 0", "11 67 0"),
    ],
)
def test_it_goes_on_from_the_top_of_what_it_rode(scene, seat):
    text = f"{scene}\nmsg Bot stay here\n#wait 2\ntp Bot {seat}\n#wait 2\nmsg Bot go to 26 64 0"
    assert played_inside(text)["outcome"] == "done"


@pytest.mark.parametrize(
    "way_in",
    [
        "setblock 5 64 0 oak_door[facing=east]\nsetblock 5 65 0 oak_door[facing=east,half=upper]",
        "fill 5 64 0 5 65 0 air",
    ],
)
def test_a_boat_at_a_doorway_does_not_trap_it(way_in):
    house = f"fill 5 63 -4 13 67 4 stone_bricks hollow\n{way_in}\nsummon oak_boat 4.3 64 0.5\n"
    played = played_inside(house + "tp Owner 11 64 0\nmsg Bot come here")
    assert "I find no way to you" in played.said
    assert played.then("tp Owner -6 64 0\nmsg Bot come here")["outcome"] == "done"


@pytest.mark.parametrize("home", ["home", "my base"])
def test_a_home_that_fills_the_border_is_named_with_a_way_to_lift_it(minds, home):
    scene = f"worldborder set 50\ngive Bot stone_pickaxe\nmsg Bot this is {home}\n"
    played = play(scene + "msg Bot mine 5 cobblestone", minds(), view_distance=4, minutes=3)
    assert all(part in played.said for part in ("32 blocks of home", "world border"))
    assert not re.search(r"\d{4}", played.said)
    advice = re.search("Say '(.+?)'", played.said)[1]
    after = played.then(f"msg Bot {advice}\n#wait\nmsg Bot mine 5 cobblestone")
    assert after["delivered"] == {"cobblestone": 5}, after.said
