"""Chinese that is typed in pinyin, with or without spaces: "wa 10 ge tie", "huijia"."""

import math
import os
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

# It also passes some that are none. That spares every other line the library and the tables.
_SYLLABLE = (
    "(?:[csz]h|[b-df-hj-np-tw-z])?"
    "(?:iang|iong|uang|[aeio]ng|ia[no]|ua[in]|[aeiu]n|[aeu]i|ao|[io]u|[iu][ae]|uo|ve?|er|[aeiou])"
)
_LOOKS_LIKE = re.compile(f"(?:{_SYLLABLE}){{1,12}}")
_LONGEST_SYLLABLE, _MOST_LETTERS = 6, 80
_BEAM = 12
# Costs. A word is dearer than any of these, so the reading with the fewest words is the first.
_WORD, _SELDOM_SAID, _LONE, _USUAL_NEIGHBOUR = 1.0, 0.3, 0.2, -0.45
_CHARACTERS_A_TICK = 400


def looks_like_pinyin(text: str) -> bool:
    """Most of its words do."""
    words = re.findall("[a-z]+", text)
    alike = [word for word in words if len(word) < 40 and _LOOKS_LIKE.fullmatch(word)]
    letters = sum(map(len, alike))
    return 2 * len(alike) > len(words) and 3 < letters <= _MOST_LETTERS


class _Spelling(NamedTuple):
    cost: float
    text: str


class Pinyin:
    """Writes pinyin in the characters of known words. `sentences` show which go together."""

    def __init__(self, words: Iterable[str], sentences: Iterable[str]) -> None:
        sentences = list(sentences)
        self._words = sorted({*words})
        self._pairs = {a + b for sentence in sentences for a, b in pairwise(sentence)}
        self._said = Counter("".join(sentences))
        self._characters: dict[str, dict[str, float]] = defaultdict(dict)  # by syllable, with cost
        self.loading = self._load()

    def _load(self) -> Iterator[None]:
        # The library's table of phrases takes 45 MB, and single characters are all that is needed.
        os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
        from pypinyin import NORMAL, pinyin

        for number, character in enumerate(sorted({*"".join(self._words)})):
            if number % _CHARACTERS_A_TICK == 0:
                yield
            for rank, sound in enumerate(pinyin(character, NORMAL, heteronym=True)[0][:2]):
                cost = _SELDOM_SAID * (rank + 1 / math.sqrt(1 + self._said[character]))
                if _LOOKS_LIKE.fullmatch(sound):  # 嗯 is "n", and "no" would be two syllables
                    self._characters[sound][character] = cost

    def readings(self, text: str) -> list[str]:
        """The likeliest first. Numbers, and words that are no pinyin, stay as they are."""
        for _ in self.loading:
            pass
        best = [_Spelling(0, "")]
        for run in re.split(r"(?<=[^a-z ])|(?=[^a-z ])", text):
            for stretch in self._stretches(run.split()):
                best = self._extended(best, stretch)
        return [reading.text.strip() for reading in best]

    def _stretches(self, words: list[str]) -> Iterator[list[str] | str]:
        """Lists of words that are pinyin, and the others."""
        stretch: list[str] = []
        for word in words:
            if self._is_pinyin(word):
                stretch.append(word)
            else:
                yield from (stretch, f" {word} " if word.isalpha() and word.isascii() else word)
                stretch = []
        yield stretch

    def _is_pinyin(self, word: str) -> bool:
        ends = {0}
        for end in range(1, len(word) + 1):
            if any(word[start:end] in self._characters for start in ends):
                ends.add(end)
        return len(word) in ends

    def _extended(self, best: list[_Spelling], stretch: list[str] | str) -> list[_Spelling]:
        if isinstance(stretch, str):
            return [_Spelling(cost, text + stretch) for cost, text in best]
        letters = " ".join(stretch)
        ending: dict[int, list[_Spelling]] = defaultdict(list, {0: best})
        for start in range(len(letters)):
            so_far = _fewest(ending[start])
            for end, word, cost in self._words_at(letters, start, "") if so_far else ():
                ending[end] += (
                    _Spelling(
                        before + cost + _USUAL_NEIGHBOUR * (text[-1:] + word[0] in self._pairs),
                        text + word,
                    )
                    for before, text in so_far
                )
        return _fewest(ending[len(letters)])

    def _words_at(self, letters: str, start: int, begun: str) -> Iterator[tuple[int, str, float]]:
        """Each with where it ends, and its cost. No syllable has a space in it."""
        for end in range(start + 1, min(start + _LONGEST_SYLLABLE, len(letters)) + 1):
            after = end + letters.startswith(" ", end)
            for character, cost in self._characters.get(letters[start:end], {}).items():
                word = begun + character
                at = bisect_left(self._words, word)
                if at == len(self._words) or not self._words[at].startswith(word):
                    continue
                if self._words[at] == word:
                    yield after, word, _WORD + (_LONE + cost if len(word) == 1 else cost / 3)
                yield from self._words_at(letters, after, word)


def _fewest(readings: list[_Spelling]) -> list[_Spelling]:
    cheapest = {reading.text: reading for reading in sorted(readings, reverse=True)}
    return nsmallest(_BEAM, cheapest.values())
