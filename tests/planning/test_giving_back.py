"""Asking for lent things back, and naming a tool in an order. The phrasings are model-labelled."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer_world.gamedata import load


def read(text):
    intent = parse(text, load(775), REGISTRY)
    return intent.intent, [goal.item for goal in intent.goals], intent.enchantment or intent.lent


@pytest.mark.parametrize(
    ("texts", "items", "detail"),
    [
        (
            "can I have my pickaxe back?|pickaxe back pls|镐子还来|把我的镐子还回来",
            ["#pickaxes"],
            None,
        ),
        (
            "give back my silk touch pick|把精准采集的镐还给我|还我精准镐",
            ["#pickaxes"],
            "silk_touch",
        ),
        ("hand me the efficiency V pickaxe|把那把效率5的镐给我", ["#pickaxes"], "efficiency"),
        ("Give me the enchanted sword back|把附魔的剑还我", ["#swords"], "enchanted"),
        ("return the book of mending|把经验修补书还给我", ["book"], "mending"),
        ("give me the enchanted golden apple", ["enchanted_golden_apple"], None),
        ("give me my tools back|return my gear|把我的工具都还给我", [], "tools"),
        (
            "give them back|give me my stuff back|return everything I lent you|还给我吧",
            [],
            "things",
        ),
    ],
)
def test_ways_to_ask_for_a_thing_back(texts, items, detail):
    for text in texts.split("|"):
        assert read(text) == ("give", items, detail), text


@pytest.mark.parametrize(
    "text",
    [
        *("come back", "go back", "I'm back", "welcome back", "did you give it back?"),
        *("don't give it back", "别还给我", "不用还给我", "I will give you my pickaxe back"),
        *("keep my pickaxe", "镐不用还我", "get 3 diamonds without silk touch", "别用我的镐挖钻石"),
    ],
)
def test_other_talk_hands_nothing_over_and_starts_no_mining(text):
    assert read(text)[0] not in ("give", "obtain")


@pytest.mark.parametrize(
    ("texts", "as_block"),
    [
        (["mine 10 stone"], True),
        (["mine 10 stone", "5 more"], True),
        (["mine 10 stone", "make it 20"], True),
        (["mine 10 cobblestone"], False),
        (["get 10 stone and 10 cobblestone"], False),
    ],
)
def test_cobblestone_may_be_had_whole_only_if_it_was_called_stone(texts, as_block):
    intent = None
    for text in texts:
        intent = parse(text, load(775), REGISTRY, ParseContext(intent))
    assert "cobblestone" in [goal.item for goal in intent.goals]
    assert ("cobblestone" in intent.as_blocks) is as_block


def test_a_long_line_of_possessives_is_read_at_once():
    assert read("把" + "你的" * 100 + "啊")[0] == "unknown"
