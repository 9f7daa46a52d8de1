"""Cutting a sentence into the phrases that an order for items is made of."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, lru_cache

from aiplayer.planning.goals import Way, exists
from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.nouns import Noun, Nouns, singular
from aiplayer.planning.parser.words.numbers import number
from aiplayer.planning.parser.words.text import language_of
from aiplayer_world.gamedata import GameData


class Kind(StrEnum):
    """What a phrase does in an order. wording.toml lists the phrases, but for items and numbers."""

    GET = auto()  # "make", "bring"
    NEED = auto()  # "I want"
    DIG = auto()
    COOK = auto()
    REQUEST = auto()  # "could you": it makes a question a polite order
    QUESTION = auto()
    FILLER = auto()
    URGING = auto()  # "quickly", "for me"
    THANKS = auto()
    ASIDE = auto()
    AND = auto()  # a comma too
    ITEM = auto()
    NUMBER = auto()
    ARTICLE = auto()
    SOME = auto()
    MEASURE = auto()  # "pieces", 个
    STACK = auto()
    DOZEN = auto()
    HALF = auto()
    EACH = auto()
    POINTER = auto()  # "this", "my": it is about things that are there already
    UNKNOWN = auto()


VERBS = (Kind.GET, Kind.DIG, Kind.COOK, Kind.NEED)
PADDING = (Kind.FILLER, Kind.URGING, Kind.THANKS, Kind.ASIDE)
NUMBERS = (Kind.NUMBER, Kind.STACK, Kind.DOZEN, Kind.HALF)
AMOUNTS = (*NUMBERS, Kind.ARTICLE, Kind.SOME, Kind.MEASURE)
_LONGEST_PHRASE = 14


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    words: tuple[str, ...]
    value: float = 0
    noun: Noun | None = None
    plural: bool = False
    way: Way | None = None  # how an item is to be got afresh
    pointer: str = ""  # the word, such as "the" or "this", that stood before an item

    def means(self, sense: str) -> bool:
        """Whether it is in that list of wording.toml's senses."""
        return "".join(self.words) in wording.section("senses")[sense]


def tokenise(words: list[str], data: GameData, nouns: Nouns) -> list[Token]:
    """The reading with the fewest unknown words, and then the fewest phrases."""
    best: list[tuple[tuple[int, int], list[Token]]] = [((0, 0), [])]
    ending: list[list[tuple[int, Token]]] = [[] for _ in range(len(words) + 1)]
    for start, word in enumerate(words):
        for phrase in _openings(tuple(words[start : start + _span(word, nouns)]), data, nouns):
            ending[start + len(phrase.words)].append((start, phrase))
    for end in range(1, len(words) + 1):
        readings: list[tuple[tuple[int, int], list[Token], Token | None]] = []
        for start, phrase in ending[end]:
            (unknown, phrases), tokens = best[start]
            readings.append(((unknown, phrases + 1), tokens, phrase))
        (unknown, phrases), tokens = best[end - 1]
        readings.append(((unknown + 1, phrases), tokens, None))
        cost, tokens, token = min(readings, key=lambda reading: reading[0])
        token = token or Token(Kind.UNKNOWN, (words[end - 1],))
        best.append((cost, [*tokens, _in_context(token, tokens)]))
    return best[-1][1]


@lru_cache(maxsize=1024)
def _openings(words: tuple[str, ...], data: GameData, nouns: Nouns) -> tuple[Token, ...]:
    """The phrases that the words open with."""
    found = (phrase_of(words[: last + 1], data, nouns) for last in range(len(words)))
    return tuple(filter(None, found))


@cache
def _phrases() -> dict[str, Kind]:
    lists = wording.section("phrases")
    return {phrase: Kind[kind.upper()] for kind, phrases in lists.items() for phrase in phrases}


@lru_cache(maxsize=1024)
def _span(word: str, nouns: Nouns) -> int:
    """The most words of a phrase that opens with this one. In Chinese, each is one character."""
    if language_of(word) != "zh" or number([word]) is not None:
        return max(_LONGEST_PHRASE, nouns.longest)
    return max(nouns.spans.get(word, 0) + len("的"), _phrase_spans().get(word, 0))


@cache
def _phrase_spans() -> dict[str, int]:
    return {phrase[0]: len(phrase) for phrase in sorted(_phrases(), key=len)}


@lru_cache(maxsize=4096)  # a sentence is read in up to twenty ways, which share most phrases
def phrase_of(words: tuple[str, ...], data: GameData, nouns: Nouns) -> Token | None:
    key = "".join(words)
    if kind := _phrases().get(key):
        return Token(kind, words)
    if (value := number(words)) is not None:
        return Token(Kind.NUMBER, words, value)
    if not key.isalnum() and exists(data, key):
        return Token(Kind.ITEM, words, noun=Noun((key,)))
    noun = nouns.exact.get(key.replace("_", ""))
    if noun is None and key.isascii():
        noun = nouns.loose.get("".join(map(singular, "_".join(words).split("_"))))
    elif noun is None and "的" in words[1:-1]:
        noun = nouns.exact.get(key.replace("的", "", 1))
    if noun is None:
        return None
    return Token(Kind.ITEM, words, noun=noun, plural=bool(re.search("[^sui]s$", key)))


def _in_context(token: Token, before: list[Token]) -> Token:
    """打 is "make" or "fetch", but after a number it is a dozen."""
    if token.words == ("打",) and before and before[-1].kind in (Kind.NUMBER, Kind.HALF):
        return Token(Kind.DOZEN, token.words)
    return token
