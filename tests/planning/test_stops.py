"""Stops that are typed in a hurry. The phrasings are model-labelled."""

from itertools import product

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import parse
from aiplayer_world.gamedata import load
from tests.support.scenarios import play


def read(text):
    intent = parse(text, load(775), REGISTRY)
    return intent.intent, intent.unread


def test_any_interjections_may_come_before_a_stop():
    english = product(
        ("no", "no no", "nooo", "no wait", "wait", "whoa", "woah woah", "oh no", "omg", "oops"),
        (" ", ", ", "! ", "... "),
        ("stop", "STOP!!", "stop it", "stop stop", "please stop", "halt", "stop mining"),
    )
    chinese = product(
        ("不对", "哎呀", "不不不", "错了", "喂"), ("", "，", " "), ("停", "停下", "别挖了")
    )
    lines = map("".join, (*english, *chinese))
    assert [line for line in lines if read(line) != ("stop", None)] == []


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("stop! don't use my diamonds", "dont use my diamonds"),
        ("no stop dont use my diamonds", "dont use my diamonds"),
        ("stop wasting my iron", "wasting my iron"),
        ("stop that is the wrong chest", "that is the wrong chest"),
        ("not the blue ones, stop", "not the blue ones"),
        ("what the heck? stop!", "what the heck?"),
        ("dont use my diamonds stop", "dont use my diamonds"),
        ("别用我的钻石快停下", "别用我的钻石"),
        ("why did you do that, stop", "why did you do that"),
        ("don't! stop!", "dont"),
        ("stop and do a dance", "do a dance"),
        ("停下！别用我的钻石", "别用我的钻石"),
        ("不对停下别用我的钻石", "别用我的钻石"),
    ],
)
def test_a_stop_counts_beside_words_that_are_not_read(text, unread):
    assert read(text) == ("stop", unread)


def test_remarks_about_stopping_stop_nothing():
    remarks = """don't stop|no, don't stop|no no do not stop|never stop|why did you stop|stop?
        |no stopping|non stop|wait, did you stop?|if you see lava, stop|get 3 iron, then stop
        |he said, stop|stop by the farm later|stop is a funny word|stop, no, go on|i cant stop
        |dont you stop|dont ever stop|dont try to stop|stop when its dark|stop at the river
        |不要停|别停|不停|不对，别停|不是停下|你怎么停了|停下了吗|如果有岩浆，停下|停车场"""
    assert [text for text in remarks.split("|") if read(text.strip())[0] == "stop"] == []


def test_the_bot_stops_and_says_what_it_has_left_unread():
    bot = play("give Bot diamond 24", None, view_distance=2).rehearsal
    bot.ask("make yourself diamond armour")
    said = bot.ask("no! stop! don't use my diamonds")
    assert "Stopped." in said and '"dont use my diamonds"' in said
    assert "idle" in bot.ask("status")
