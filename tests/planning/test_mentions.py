"""The expectations are model-labelled."""

import pytest

from aiplayer.planning.parser.mentions import mentions


def items(text, data):
    found = mentions(text, data).items
    return " ".join(f"{m.stance.name}:{m.name}" + f":{m.count}" * m.counted for m in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("get me two gold ingots for my clock", "ASKED:gold_ingot:2 NAMED:clock"),
        ("帮我挖两块金锭，我要拿去炫耀", "ASKED:gold_ingot:2"),
        ("bring 3 coal and a stack of dirt, old friend", "ASKED:coal:3 ASKED:dirt:64"),
        ("bring 3 coal, 4 sticks, whatever it takes", "ASKED:coal:3 ASKED:stick:4"),
        ("my jeweller is short of 2 gold ingots", "NAMED:gold_ingot:2"),
        ("get ready to mine diamonds", "NAMED:diamond"),
        ("我要去挖钻石，帮我准备一下", "NAMED:diamond"),
        ("给我做铁镐的材料", "NAMED:iron_pickaxe"),
        ("make yourself an iron sword", "NAMED:iron_sword"),
        ("get 3 diamonds if it rains", "NAMED:diamond:3"),
        ("I have no torches", "NAMED:torch"),
        ("no torches left", "NAMED:torch"),
        ("I just found 3 diamonds", "TOLD:diamond:3"),
        ("how many sticks go into a ladder?", "TOLD:stick TOLD:ladder"),
        ("不要给我钻石", "NEGATED:diamond"),
        ("get some food but not bread", "ASKED:#food NEGATED:bread"),
        ("弄点好东西，别拿钻石", "NEGATED:diamond"),
        ("get 5 coal and don't touch the diamonds", "ASKED:coal:5 NEGATED:diamond"),
    ],
)
def test_items_and_what_is_said_of_them(data, text, expected):
    assert items(text, data) == expected


def test_mobs_are_told_from_their_meat(data):
    found = mentions("thin out the pigs, but never the cows", data).mobs
    assert [(m.name, m.stance.name) for m in found] == [("pig", "NAMED"), ("cow", "NEGATED")]
    assert mentions("想吃牛肉", data).mobs == ()


@pytest.mark.parametrize("text", ["stroll to 300 70 -20", "x=300, z=-20 看看", "300, 70, -20"])
def test_coordinates(data, text):
    assert mentions(text, data).spots == {(300, -20)}


@pytest.mark.parametrize(
    ("text", "flag", "expected"),
    [
        ("/give @p diamond 64", "cheat", True),
        ("把我传送到村庄", "cheat", True),
        ("don't teleport, walk", "cheat", False),
        ("搭个传送门", "cheat", False),
        ("hey, I found 3 diamonds", "only_talk", True),
        ("I found 3 diamonds, get ready for more", "only_talk", False),
        ("get 2 torches and whatever else is handy", "open_ended", True),
        ("get 2 torches for the cellar", "open_ended", False),
        ("get 99999 diamonds", "miscounted", True),
    ],
)
def test_the_order_as_a_whole(data, text, flag, expected):
    assert getattr(mentions(text, data), flag) is expected
