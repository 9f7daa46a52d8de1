"""Replies read naturally, and every failure that the source raises can be put into words."""

import ast
import json
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import aiplayer
from aiplayer.agent.replies.catalogue import catalogue
from aiplayer.agent.replies.formatter import Replies
from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.failure import BaseReason, Failure
from aiplayer.skills.stage import BaseStage
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack

REGISTRY.load_skills()
TEXTS = catalogue(REGISTRY)


def members_of(base):
    enums = (each for each in base.__subclasses__() if each.__module__.startswith("aiplayer."))
    return {member.name: member for each in enums for member in each}


def replies(language="en"):
    return Replies(load(775), language)


@pytest.mark.parametrize(
    ("item", "count", "words"),
    [
        ("gold_ingot", 1, "1 gold ingot"),
        ("gold_ingot", 2, "2 gold ingots"),
        ("cobblestone", 16, "16 cobblestone"),
        ("raw_iron", 3, "3 raw iron"),
        ("torch", 4, "4 torches"),
        ("poppy", 2, "2 poppies"),
        ("trial_key", 2, "2 trial keys"),
        ("bookshelf", 2, "2 bookshelves"),
        ("compass", 2, "2 compasses"),
        ("glass", 2, "2 glass"),
        ("oak_planks", 4, "4 oak planks"),
        ("iron_block", 2, "2 blocks of iron"),
        ("tnt", 2, "2 TNT"),
        ("#logs", 1, "1 log"),
        ("#logs", 8, "8 logs"),
        ("#planks", 8, "8 planks"),
    ],
)
def test_english_amounts(item, count, words):
    assert replies().goals([ItemGoal(item, count)]) == words


def test_items_are_called_in_chinese_what_the_game_calls_them(shared):
    game = json.loads((shared / "vanilla" / "zh_cn.json").read_text(encoding="utf-8"))
    theirs = {
        item: game.get(f"item.minecraft.{item}") or game[f"block.minecraft.{item}"]
        for item in load(775).items.by_name
    }
    uses = Counter(theirs.values())  # the game calls all its music discs alike
    ours = {item: replies("zh").item(item) for item in theirs if uses[theirs[item]] == 1}
    others = {item: name for item, name in ours.items() if name != theirs[item]}
    assert len(others) < 0.01 * len(ours), others  # a few are shorter, as 橡木板


def test_every_item_has_a_chinese_name():
    names = {item: replies("zh").item(item) for item in load(775).items.by_name}
    assert [item for item, name in names.items() if name.isascii()] == ["tnt"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_two_items_are_called_alike(language):
    names = Counter(replies(language).item(item) for item in load(775).items.by_name)
    assert [name for name, uses in names.items() if uses > 1] == []


def test_every_reason_and_stage_has_words():
    assert set(TEXTS["reasons"]) == set(map(str.lower, members_of(BaseReason)))
    assert set(TEXTS["stages"]) == set(map(str.lower, members_of(BaseStage)))


def test_both_languages_of_a_saying_take_the_same_words():
    def blanks(phrase):
        return {name for _, name, _, _ in Formatter().parse(phrase) if name}

    sayings = TEXTS["replies"].items()
    assert [name for name, text in sayings if blanks(text["en"]) != blanks(text["zh"])] == []


def raised_failures():
    """A stand-in for each `Failure(Reason.X, ...)` in the source, with just the facts it gives."""
    for path in sorted(Path(aiplayer.__file__).parent.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not (isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Failure"):
                continue
            given = dict(zip(("reason", "place", "item"), call.args, strict=False))
            given |= {keyword.arg: keyword.value for keyword in call.keywords}
            named = [node for node in ast.walk(given.pop("reason")) if hasattr(node, "attr")]
            facts = {name: getattr(node, "value", None) for name, node in given.items()}
            facts = {name: fact if isinstance(fact, str) else 1 for name, fact in facts.items()}
            if None in facts:  # passed on from another failure, with **
                continue
            facts |= {"mob": "cow"} if "mob" in facts else {}
            facts |= dict.fromkeys(facts.keys() & {"place", "at"}, (1, 2, 3))
            facts |= {"stacks": [Stack("shield", 1)]} if "stacks" in facts else {}
            facts |= {"item": "furnace"} if "item" in facts else {}
            facts |= {"goods": {"dirt": 8}} if "goods" in facts else {}
            facts |= {"goals": [ItemGoal("torch", 8)]} if "goals" in facts else {}
            for node in named:
                if reason := members_of(BaseReason).get(node.attr):
                    yield f"{path.name}:{call.lineno}", Failure(reason, **facts)


def test_every_raised_failure_can_be_told_in_both_languages():
    failures = list(raised_failures())
    assert len(failures) > 30
    for where, failure in failures:
        for language in ("en", "zh"):
            assert not {"{", "?"} & set(replies(language).why(failure)), where
        assert failure.facts.get("cause", 1) in (1, *TEXTS["facts"]), where


@pytest.mark.parametrize(
    ("language", "here"), [("en", "100 blocks of here"), ("zh", "周围 100 格内")]
)
@pytest.mark.parametrize("reason", ["NOT_FOUND", "NO_POOL"])
def test_a_search_that_went_nowhere_tells_of_no_way(reason, language, here):
    facts = {"item": "quartz", "cause": "open_water", "radius": 100, "furthest": 0}
    words = replies(language).why(Failure(members_of(BaseReason)[reason], **facts))
    assert (here in words, " 0 " in words) == (True, False)
