"""Nights at home. The sandbox's doors and positions judge."""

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
