"""Mending slips of the finger, and finding the names nearest to an unknown one."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.nouns import STEM, Nouns, singular
from aiplayer.planning.parser.words.text import language_of

_LONGEST_MISHEARD = 5  # characters
_LONGEST_ENDING = 3


def mend(word: str, nouns: Nouns) -> str:
    """The one word of an item's name that this is a slip for; otherwise the word itself."""
    if len(word) < 4 or not word.isascii() or word in nouns.words:
        return word
    if not {word, word.removesuffix("s")}.isdisjoint(wording.section("spellings")["real"]):
        return word
    from rapidfuzz.distance import OSA

    # One letter turns most short words into others, so there only swapped letters are mended.
    alike = sorted(
        known
        for known in nouns.words
        if known[0] == word[0] and (len(word) > 4 or sorted(known) == sorted(word))
    )
    for slips in (1, 2) if len(word) >= 8 else (1,):
        near = [k for k in alike if min(OSA.distance(word, k + end) for end in ("", "s")) <= slips]
        if near:
            return near[0] if len(set(map(singular, near))) == 1 else word
    return word


def by_sound(words: list[str], nouns: Nouns) -> Iterator[list[str]]:
    """The sentence with one character changed for another of its sound that completes a name."""
    for at, word in enumerate(words):
        for meant in _homophones().get(word, ()):
            mended = [*words[:at], meant, *words[at + 1 :]]
            spans = (
                mended[start:end]
                for start in range(max(0, at + 1 - _LONGEST_MISHEARD), at + 1)
                for end in range(max(at + 1, start + 2), start + _LONGEST_MISHEARD + 1)
            )
            if any(len(span) > 1 and "".join(span) in nouns.exact for span in spans):
                yield mended


@cache
def _homophones() -> dict[str, list[str]]:
    meant: dict[str, list[str]] = {}
    for typed, plain in wording.pairs("homophones"):
        meant.setdefault(typed, []).append(plain)
    return meant


def uninflected(words: tuple[str, ...], nouns: Nouns) -> tuple[str, ...]:
    """The one name in an added language that differs only in its endings; else the words."""
    names = [
        name
        for name in nouns.foreign.get(words[0][:STEM], ())
        if len(name) == len(words) and all(map(_share_a_stem, name, words))
    ]
    return names[0] if len(names) == 1 else words


def _share_a_stem(one: str, other: str) -> bool:
    stem = len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])
    longest = max(len(one), len(other))
    return one == other or stem >= max(STEM, longest - _LONGEST_ENDING, longest / 2 + 0.5)


def nearest(phrase: str, nouns: Nouns) -> tuple[str, ...]:
    """Up to three items with names like this."""
    from rapidfuzz import fuzz, process

    cutoff = 50 if language_of(phrase) == "zh" else 65
    found = process.extract(phrase, list(nouns.exact), scorer=fuzz.ratio, score_cutoff=cutoff)
    return tuple(dict.fromkeys(nouns.exact[name].items[0] for name, _, _ in found))[:3]
