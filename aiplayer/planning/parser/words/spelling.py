"""Mending slips of the finger, and finding the names nearest to an unknown one."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from string import ascii_lowercase

from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.nouns import STEM, Nouns, singular
from aiplayer.planning.parser.words.text import language_of

_LONGEST_MISHEARD = 5  # characters
_LONGEST_ENDING = 3
_ALIKE, _MISSPELT = 60, 76  # per cent
_KEYS, _VOWELS = " qwertyuiop asdfghjkl zxcvbnm ", "aeiou"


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


def slip_for(word: str, meant: frozenset[str]) -> str | None:
    """The one word that this is by a swap, a letter too few or too many, or a neighbouring key.

    An ending makes no slip: "stored" tells of what was done.
    """
    if len(word) < 3 or any(stem in meant for stem in _stems(word)):
        return None
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    swapped = {a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1}
    doubled = {a + b[1:] for a, b in cuts if b and a.endswith(b[0])}
    dropped = {a + letter + b for a, b in cuts[1:] for letter in ascii_lowercase}
    keyed = {a + key + b[1:] for a, b in cuts[1:] if b for key in _neighbours(b[0])}
    added = {a + b[1:] for a, b in cuts[1:] if b}
    # One letter turns most short words into others.
    for slips, shortest in ((swapped | doubled, 3), (dropped, 4), (keyed | added, 5)):
        if len(word) >= shortest and (near := slips & meant):
            return min(near) if len(set(map(singular, near))) == 1 else None
    return None


def _stems(word: str) -> Iterator[str]:
    for ending in ("d", "ed", "s", "es", "ing", "er"):
        if word.endswith(ending):
            yield from (word.removesuffix(ending), word.removesuffix(ending) + "e")


def _neighbours(letter: str) -> str:
    """Of a vowel, the other vowels too."""
    at = _KEYS.index(letter)
    return _KEYS[at - 1] + _KEYS[at + 1] + _VOWELS * (letter in _VOWELS)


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


def nearest(words: tuple[str, ...], nouns: Nouns) -> tuple[str, ...]:
    """Up to three items whose names are this one misspelt, or are most of it."""
    from rapidfuzz import fuzz, process

    phrase = "".join(words)
    found = process.extract(phrase, list(nouns.exact), scorer=fuzz.ratio, score_cutoff=_ALIKE)
    near = (name for name, score, _ in found if _is_near(words, name, score))
    return tuple(dict.fromkeys(nouns.exact[name].items[0] for name in near))[:3]


def _is_near(words: tuple[str, ...], name: str, score: float) -> bool:
    """Letters in common are not enough: "come home" has most of those of "copper hoe"."""
    phrase = "".join(words)
    if language_of(phrase) == "zh" or (len(words) > 1 and name in words):
        return True
    if len(words) > 1 and any(len(word) > 3 and name.endswith(word) for word in words[-1:]):
        return True  # the right thing, of some other material
    return score >= _MISSPELT and name[0] == phrase[0]
