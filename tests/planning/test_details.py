"""Commands with details, follow-ups and shared names. The labels are model-labelled."""

import random

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.capabilities.building.jobs import Build, PlaceBlock
from aiplayer.capabilities.follow.jobs import MoveNear
from aiplayer.capabilities.hunting.jobs import Attack
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.planning.goals import ItemGoal, exists
from aiplayer.planning.names import item_name
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer.planning.parser.words.text import MAX_LENGTH

PLACES = ("home", "pond", "矿洞")


def last_of(data, *lines):
    """What the last line means after the others."""
    intent = None
    for line in lines:
        intent = parse(line, data, REGISTRY, ParseContext(intent, PLACES))
    return intent


@pytest.mark.parametrize(
    ("first", "then", "item", "count", "replaces"),
    [
        ("给我两个火把", "再来三个", "torch", 3, False),
        ("给我两个火把", "还要一组", "torch", 64, False),
        ("get 2 torches", "5 more please", "torch", 5, False),
        ("get 2 torches", "again", "torch", 2, False),
        ("make an iron axe", "another one", "iron_axe", 1, False),
        ("make an iron axe", "no, stone", "stone_axe", 1, True),
        ("make 2 iron axes", "not iron, gold", "golden_axe", 2, True),
        ("做把铁镐", "不对，石头的", "stone_pickaxe", 1, True),
        ("做把铁镐", "不要铁的，要钻石的", "diamond_pickaxe", 1, True),
        ("get 2 torches", "make that 5", "torch", 5, True),
        ("给我两个火把", "改成十个", "torch", 10, True),
        ("get 7 coal", "i meant charcoal", "charcoal", 7, True),
        ("get 2 stacks of obsdn", "yes", "obsidian", 128, False),
        ("get 2 music discs", "the second one", "music_disc_cat", 2, False),
        ("给我两个唱片", "音乐唱片cat", "music_disc_cat", 2, False),
    ],
)
def test_follow_ups(data, first, then, item, count, replaces):
    intent = last_of(data, first, then)
    assert (intent.intent, intent.replaces) == ("obtain", replaces)
    assert intent.goals == (ItemGoal(item, count),)
    assert then == "音乐唱片cat" or parse(then, data, REGISTRY).intent == "unknown"


@pytest.mark.parametrize(
    "then", ["no more", "no, thanks", "yes", "3 more?", "never again", "不要再来了", "no stone"]
)
def test_talk_after_an_order_is_no_follow_up(data, then):
    assert last_of(data, "make an iron axe", then).intent == "unknown"


def test_yes_keeps_the_command_that_was_asked_about(data):
    intent = last_of(data, "backpack take obsdn", "yes")
    assert (intent.intent, intent.goals[0].item, intent.counted) == ("give", "obsidian", False)


def test_yes_does_not_choose_among_several(data):
    assert last_of(data, "get a music disc", "yes").intent == "unknown"


@pytest.mark.parametrize(
    ("order", "language", "again"),
    [
        ("get a music disc", "en", "get a {}"),
        ("get a banner pattern", "en", "get a {}"),
        ("get a smithing template", "en", "get a {}"),
        ("给我一张音乐唱片", "zh", "给我一个{}"),
        ("给我一个锻造模板", "zh", "给我一个{}"),
    ],
)
def test_the_names_offered_for_a_shared_one_can_be_typed_back(data, order, language, again):
    offered = parse(order, data, REGISTRY).suggestions
    assert len(offered) == 3
    for item in offered:
        assert parse(again.format(item_name(data, item, language)), data, REGISTRY).goals == (
            ItemGoal(item, 1),
        )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_two_items_are_called_alike_in_a_reply(data, language):
    assert len({item_name(data, item, language) for item in data.items.by_name}) == len(
        data.items.by_name
    )


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("go to 100 64 -200", (100, 64, -200)),
        ("go to 100,64,200", (100, 64, 200)),
        ("go to 5,200", (5, None, 200)),
        ("goto (100, 64, −200)", (100, 64, -200)),
        ("go to [100, 64, -200]", (100, 64, -200)),
        ("go to x: 100 y: 64 z: -200", (100, 64, -200)),
        ("go to X=100, Z=-200", (100, None, -200)),
        ("go to XYZ: 100.512 / 64.00000 / -199.300", (100, 64, -200)),
        ("go to 100 ~ -200", (100, None, -200)),
        ("去坐标（１００，６４，－２００）", (100, 64, -200)),
    ],
)
def test_coordinates_as_people_paste_them(data, text, at):
    intent = parse(text, data, REGISTRY)
    assert (intent.intent, intent.at) == ("goto", at)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("go to the pond", {"command": "goto", "words": "pond"}),
        ("回家", {"command": "goto", "words": "home"}),
        ("去矿洞", {"command": "goto", "words": "矿洞"}),
        ("call this place farm", {"command": "name_place", "words": "farm"}),
        ("chest forget all", {"command": "chest_forget", "words": "all"}),
        ("protect here radius 9", {"command": "protect", "count": 9}),
        ("memory delete 3", {"command": "memory", "words": "forget 3"}),
        ("记忆 忘掉 家", {"command": "memory", "words": "forget home"}),
        ("记忆 忘掉 老家", {"command": "memory", "words": "forget 老家"}),
        ("ask #12 Why so slow?", {"command": "ask", "count": 12, "words": "Why so slow?"}),
        ("feedback Too Slow!", {"command": "feedback", "words": "Too Slow!"}),
        ("why did it fail?", {"intent": "unknown", "question": "run"}),
        ("how do I make a bucket?", {"intent": "unknown", "question": "recipe", "goals": []}),
        ("backpack take coal 2", {"intent": "backpack", "command": "give", "goals": []}),
        ("store 3 diamonds", {"intent": "deposit", "items": [{"item": "diamond", "count": 3}]}),
        ("get 3 logs and put them in the chest", {"intent": "obtain", "into_chest": True}),
        ("kill 3 cows", {"intent": "attack", "mob": "cow", "count": 3}),
        ("build a 7x7 house", {"intent": "build", "count": 7}),
    ],
)
def test_details(data, text, shown):
    assert last_of(data, text).to_json().items() >= shown.items()


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("put the gizmos in the chest", "gizmos"),
        ("把家当放进箱子", "家当"),
        ("go to 30000000 0", "29999999"),
        ("place a torch at 3 4", "x, y and z"),
        ("kill 33 cows", "from 1 to 32"),
        ("build a 9x9 house", "from 5 to 7"),
    ],
)
def test_a_detail_that_cannot_be_met_starts_nothing(data, text, problem):
    intent = parse(text, data, REGISTRY)
    assert intent.intent == "unknown"
    assert problem in intent.problem


@pytest.mark.parametrize(
    "text",
    [
        *("记忆力真好", "memory is full", "go to x=1 y=64", "stop? come back?"),
        "kill the zombie, then frobnicate 5 coal",
        "get me 10 logs, not oak",
        "get me 5 iron, throw them in the lava",
        "get me coal for torches, i need a bucket",
        "帮我挖三个铁，再跳个舞",
    ],
)
def test_no_part_of_an_order_is_dropped_in_silence(data, text):
    assert parse(text, data, REGISTRY).intent == "unknown"


OPENINGS = (
    *("", "go to ", "kill ", "build a house ", "place ", "protect ", "put ", "backpack take "),
    *("ask ", "call this place ", "no, ", "get me "),
    *("去", "把", "杀", "盖个房子", "再来", "给我", "这里叫"),
)
PIECES = (
    *("0", "1", "7", "33", "-5", "2.5", "9" * 12, "٣", "半", "三个", "stacks", "x", ",", "?", "#"),
    *("torch", "火把", "iron", "music disc", "cows", "僵尸", "house", "房子", "at", "here", "more"),
    *("in the chest", "放进箱子", "for my house", "im hungry", "了", "yes", "\0", "%s", "{}", "é"),
)


def test_any_jumble_gets_an_answer_whose_details_fit_the_actions(data):
    rng, before, seen = random.Random(2), None, set()
    for _ in range(1500):
        words = rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.randint(0, 4)))
        intent = parse(rng.choice(OPENINGS) + words, data, REGISTRY, ParseContext(before, PLACES))
        before = intent if intent.intent == "obtain" or intent.suggestions else before
        seen.add(intent.to_json().get("command", intent.intent))
        for goal in intent.goals:
            assert exists(data, MakeItem(item=goal.item, count=goal.count).item)
        if intent.intent == "goto":
            MoveNear(at=intent.at, place=intent.words)
        elif intent.intent == "place":
            PlaceBlock(item=intent.goals[0].item, at=intent.at)
        elif intent.intent == "attack":
            Attack(mob=intent.mob, count=intent.count or 1)
        elif intent.intent == "build":
            Build(size=intent.count or 5)
    assert seen >= {"obtain", "goto", "place", "attack", "build", "give", "unknown"}


@pytest.mark.parametrize(
    "piece", ["你", "停", "你的", "1 ", "no, ", "please ", "吧", "a ", "我饿了,"]
)
def test_a_full_line_of_one_word_is_answered(data, piece):
    """A pattern that backtracks without bound would hang here."""
    for opening in ("", "把", "go to ", "get me "):
        text = (opening + piece * MAX_LENGTH)[: MAX_LENGTH - 1] + "§"
        meant = "stop" if text.startswith("停") else "unknown"
        assert last_of(data, "get a torch", text).intent == meant
