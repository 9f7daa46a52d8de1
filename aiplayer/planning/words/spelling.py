"""Mending slips of the finger, and finding the names nearest to an unknown one."""

from aiplayer.planning.words.nouns import Nouns, singular


def mend(word: str, nouns: Nouns) -> str:
    """The one word of an item's name that this is a slip for; otherwise the word itself."""
    if len(word) < 4 or not word.isascii() or word in nouns.words:
        return word
    from rapidfuzz.distance import OSA

    # One letter turns most short words into others, so there only swapped letters are mended.
    alike = [
        known
        for known in sorted(nouns.words)
        if known[0] == word[0] and (len(word) > 4 or sorted(known) == sorted(word))
    ]
    for slips in (1, 2) if len(word) >= 8 else (1,):
        near = [k for k in alike if min(OSA.distance(word, k + end) for end in ("", "s")) <= slips]
        if near:
            return near[0] if len(set(map(singular, near))) == 1 else word
    return word


def nearest(phrase: str, nouns: Nouns) -> tuple[str, ...]:
    """Up to three items with names like this."""
    from rapidfuzz import fuzz, process

    cutoff = 65 if phrase.isascii() else 50
    found = process.extract(phrase, list(nouns.exact), scorer=fuzz.ratio, score_cutoff=cutoff)
    return tuple(dict.fromkeys(nouns.exact[name].items[0] for name, _, _ in found))[:3]
