"""What a line that cannot be read may have been meant as: it has slips of the finger, is in
pinyin, or mixes the two languages."""

import re
from collections.abc import Iterator, Set
from functools import cache, lru_cache

from aiplayer.planning.parser.grammar import Grammar
from aiplayer.planning.parser.placeholders import mob_names
from aiplayer.planning.parser.rules import Cue
from aiplayer.planning.parser.words import chinese, wording
from aiplayer.planning.parser.words.cues import FILES, cues_in, part
from aiplayer.planning.parser.words.nouns import english_nouns, nouns
from aiplayer.planning.parser.words.pinyin import Pinyin, looks_like_pinyin
from aiplayer.planning.parser.words.spelling import slip_for
from aiplayer.planning.parser.words.text import language_of, tidy
from aiplayer_world.gamedata import GameData

_MOST_SLIPS = 3  # in a line
_MOST_IN_PINYIN = 6  # readings
_ENGLISH, _HAN = re.compile("[a-z]+"), re.compile("[\u4e00-\u9fff]+")
# Slips of the input method that are words themselves.
_MEANT = {"在": "再", "带上": "戴上"}
_SAME_SOUND = re.compile("在(?=[做挖砍来弄搞给加烧去回过])|带上")
_DIGITS = "一二三四五六七八九"


def of(text: str, grammar: Grammar, data: GameData, names: Set[str]) -> Iterator[str]:
    """Of a tidied line, the likeliest first. The `names` in it are no slips."""
    if is_mixed(text):
        yield _in_chinese(text)
    if (meant_zh := _SAME_SOUND.sub(lambda it: _MEANT[it[0]], text)) != text:
        yield meant_zh
    known, meant = vocabulary(grammar, data)
    words = _ENGLISH.findall(text)
    if looks_like_pinyin(text) and not meant.issuperset(words):
        readings = pinyin_of(grammar, data).readings(text)[:_MOST_IN_PINYIN]
        yield from map(_in_chinese, readings)
    mended = {word: slip_for(word, meant) for word in {*words} - names - known}
    if len(words) > 1 and 0 < sum(map(bool, mended.values())) <= _MOST_SLIPS:
        yield _ENGLISH.sub(lambda word: mended.get(word[0]) or word[0], text)


def is_mixed(text: str) -> bool:
    return language_of(text) == "zh" and bool(_ENGLISH.search(text))


def warm_up(grammar: Grammar, data: GameData) -> Iterator[None]:
    vocabulary(grammar, data)
    yield
    pinyin = pinyin_of(grammar, data)
    yield
    yield from pinyin.loading


def _in_chinese(text: str) -> str:
    """With the English words of grammar translated. Those for items are read in either."""
    glossary = _glossary()
    text = _ENGLISH.sub(lambda word: glossary.get(word[0], word[0]), text)
    return re.sub(r"(?<=[^ -~]) +(?=[^ -~]|[a-z])|(?<=[a-z]) +(?=[^ -~])", "", text).strip()


@cache
def _glossary() -> dict[str, str]:
    mobs = {
        kind + end: names[0] for kind, names in chinese.table("mobs").items() for end in ("", "s")
    }
    return mobs | dict(wording.pairs("glossary"))


@lru_cache(maxsize=2)
def vocabulary(grammar: Grammar, data: GameData) -> tuple[frozenset[str], frozenset[str]]:
    """The English words that are no slips, and those of them that a slip may be for."""
    frames = grammar.frames.loaded()
    examples = [text for rule in grammar.rules for text in rule.examples.get("en", ())]
    examples += (text for frame in frames.all for text in frame.examples if text.isascii())
    named = " ".join((*map(tidy, examples), *mob_names(), part("verb", "en"), part("topic", "en")))
    items, spellings = english_nouns(data).words, wording.section("spellings")
    meant = {*_ENGLISH.findall(named), *spellings["mended"], *items}
    patterns = [each.expanded("en") for each in (*grammar.rules, *_cues())]
    patterns += frames.lexicon.written
    phrases = (phrase for phrases in wording.section("phrases").values() for phrase in phrases)
    known = {*meant, *_ENGLISH.findall(" ".join(patterns)), *phrases, *spellings["real"]}
    return frozenset(known), frozenset(word for word in meant if len(word) > 2)


@lru_cache(maxsize=2)
def pinyin_of(grammar: Grammar, data: GameData) -> Pinyin:
    """It knows the words of the rules, of orders for items and of small talk."""
    patterned = (*grammar.rules, *_cues())
    phrases = wording.section("phrases")
    amounts = ["两", "半", "几", "十", *_DIGITS, *(digit + "十" for digit in _DIGITS)]
    counted = [amount + measure for amount in amounts for measure in "个组把块只头棵"]
    examples = [text for each in patterned for text in each.examples.get("zh", ())]
    frames = grammar.frames.loaded()
    examples += (text for frame in frames.all for text in frame.examples if not text.isascii())
    written = " ".join(
        (
            *frames.lexicon.written,
            *(each.expanded("zh") for each in patterned),
            *(" ".join(each) for each in phrases.values()),
            *amounts,
            *counted,
        )
    )
    words = {*_HAN.findall(re.sub(r"\[[^]]*\]", lambda choice: " ".join(choice[0]), written))}
    words |= {*"".join(_HAN.findall(" ".join(examples))), *"百千"}
    names = [name for name in nouns(data, True, None).exact if not name.isascii()]
    examples += (before + name for name in names if len(name) == 1 for before in "个组块点些挖")
    return Pinyin((*words, *names), (*examples, *wording.section("spellings")["usual"]))


def _cues() -> Iterator[Cue]:
    return (cue for file in FILES for cue in cues_in(file).values())
