"""Nights at home. The sandbox's doors and positions judge."""

import math

import pytest

from tests.support.scenarios import play

DOOR = (8, 64, 0)
HOUSE = """
fill 8 63 -3 14 67 3 oak_planks hollow
setblock 8 64 0 oak_door[facing=east,half=lower,open={open}]
setblock 8 65 0 oak_door[facing=east,half=upper,open={open}]
"""
HOME = "msg Bot this is home\n"


def house(text, door_open="false", **options):
    return play(HOUSE.format(open=door_open) + text, None, view_distance=2, **options)


def is_inside(played):
    x, _, z = played.rehearsal.report.position
    return 9 < x < 14 and -2 < z < 3


def is_shut(played):
    return played.rehearsal.sandbox.terrain.properties(DOOR)["open"] == "false"


@pytest.mark.parametrize("door_open", ["false", "true"])
def test_at_nightfall_it_goes_in_and_shuts_the_door(door_open):
    day = house(HOME + "#wait 8", door_open)
    assert not is_inside(day)
    night = day.tidied("time set 13000\n#wait 2")
    assert is_inside(night) and is_shut(night) and night["violations"] == []
    assert night.heard == ["I am going indoors for the night. Call me if you need me."]
    assert "indoors for the night" in night.then("msg Bot status").said


def test_it_comes_out_for_an_order_and_shuts_the_door_behind_it():
    night = house("give Bot stick\ntime set 13000\n" + HOME).tidied()
    assert is_inside(night)
    served = night.then("msg Bot give me a stick")
    assert served["delivered"] == {"stick": 1} and is_shut(served)
    assert is_inside(served.tidied())


@pytest.mark.parametrize("words", [HOME + "msg Bot stop", HOME + "msg Bot follow me", ""])
def test_it_stays_out_if_told_to_or_with_no_home(words):
    assert not is_inside(house(f"time set 13000\n{words}\n#wait 12"))


def test_it_digs_no_way_in_past_an_iron_door_and_says_so():
    locked = HOUSE.format(open="false").replace("oak_door", "iron_door")
    played = play(f"{locked}give Bot iron_axe\ntime set 13000\n{HOME}", None, view_distance=2)
    played = played.tidied("#wait 15")
    heard = " ".join(played.rehearsal.owner.heard)
    assert played["changes"] == [] and heard.count("cannot get indoors") == 1, heard


def test_told_to_close_the_door_it_does_or_says_that_none_is_open():
    played = house("msg Bot can you shut the door pls", "true")
    assert played["outcome"] == "done" and is_shut(played)
    again = played.then("#wait 3\nmsg Bot 关门")
    assert again["outcome"] == "failed" and "没有开着的门" in again.said and is_shut(again)


def test_wake_up_ends_the_sleep_and_no_other_order():
    bot = house("give Bot white_bed\ngive Bot stick\ntime set 13000").rehearsal
    for order in ("sleep", "give me a stick"):
        bot.ask(order)
    bot.until(lambda: bot.sandbox.player("Bot").asleep_since is not None)
    assert "I am up" in bot.ask("wake up")
    bot.until(lambda: bot.report.delivered == {"stick": 1})
    assert bot.sandbox.time_of_day > 13000
    assert "I am awake." in bot.ask("wake up")


# Its door is nearer to the home than that of the owner's house.
NEIGHBOUR = """
fill -3 63 -9 1 67 -4 stone_bricks hollow
setblock -1 64 -4 spruce_door[facing=north,half=lower]
setblock -1 65 -4 spruce_door[facing=north,half=upper]
"""
PROTECTED = "msg Bot protect -1 64 -7 radius 3\n"
BED = """
setblock 12 64 2 red_bed[facing=east,part=foot]
setblock 13 64 2 red_bed[facing=east,part=head]
"""


@pytest.mark.parametrize("sign", [PROTECTED, BED])
def test_it_passes_a_nearer_house_that_is_protected_or_has_no_bed(sign):
    assert is_inside(house(f"{NEIGHBOUR}{sign}time set 13000\n{HOME}").tidied())


def test_with_only_a_protected_house_it_stays_out_and_says_so():
    played = play(f"{NEIGHBOUR}{PROTECTED}time set 13000\n{HOME}", None, view_distance=2).tidied()
    assert played.rehearsal.report.position[2] > -3
    assert "cannot get indoors" in " ".join(played.rehearsal.owner.heard)


@pytest.mark.parametrize(
    ("time", "order", "inside"),
    [(13000, "go home", True), (1000, "go home", False), (1000, "go inside", True)],
)
def test_sent_home_at_night_or_inside_it_ends_behind_a_shut_door(time, order, inside):
    played = house(f"time set {time}\n{HOME}msg Bot {order}").then("#wait 10")
    assert is_inside(played) == inside and is_shut(played)


def test_sent_inside_in_the_middle_of_an_order_it_stays_until_told_to_go_on():
    played = house("msg Bot get 8 dirt\n#wait 2\nmsg Bot go inside\n#wait 25", minutes=0.45)
    assert is_inside(played) and "waits until you say 'resume'" in played.said


def test_told_to_go_inside_with_no_house_it_says_so():
    played = play("msg Bot get in the house", None, view_distance=2)
    assert played["outcome"] == "failed" and "no room" in played.said


def test_after_a_fight_it_goes_back_to_where_it_was_to_stay():
    sent = play("msg Bot go to 30 64 0", None, view_distance=3, difficulty="normal")
    ways = []
    sent.then(
        "summon creeper 35 64 0\n#wait 60",
        each_tick=lambda bot: ways.append(math.dist(bot.report.position, (30.5, 64, 0.5))),
    )
    assert max(ways) > 6 and ways[-1] < 5
