"""The phrases that mean the same, and where in a sentence each meaning is found.

A sense is written as a pattern with `|`, `(...)`, `[...]` and `?` only, so that it can be spelt
out. `{name}` in it stands for any phrase of another sense. See docs/internals/order-rules.md.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

_PIECE = re.compile(r"\{\w+\}|\[[^]]+\]|[^(){}\[\]|?]+?(?=.\?|[(){}\[\]|]|$)(?<!\?)|.", re.DOTALL)
_WORD = re.compile(r"\{\w+\}|[a-z]+|\d+|\S")
_INNER = "<>"


class Span(NamedTuple):
    """Words that have a sense, from some place in a sentence up to `end`."""

    sense: str
    end: int
    value: str  # in plain words, what they say besides: which crop, or how many
    pieces: int = 1  # the phrases that it is made of


class Lexicon:
    def __init__(self) -> None:
        # By each phrase, its senses with their values. The opening of a phrase is there with none.
        self._known: dict[str, tuple[tuple[str, str], ...]] = {}
        self.senses: set[str] = set()
        self.written: list[str] = []  # the patterns

    def add(self, sense: str, patterns: Mapping[str, str]) -> None:
        """By language, or else by the plain words that they come to. Raises ValueError."""
        if sense in self.senses:
            raise ValueError(f"there is a sense {sense} already")
        self.senses.add(sense)
        self.written += patterns.values()
        for key, pattern in patterns.items():
            plain = "" if key in ("en", "zh") else key if _INNER in key else f"{key} {_INNER}"
            meaning = ((sense, plain),)
            for phrase in spelt_out(pattern):
                if not (words := _WORD.findall(phrase)):
                    raise ValueError(f"{sense}.{key} matches no words at all")
                opening = ""
                for word in words:
                    others = self._known.setdefault(opening := f"{opening} {word}", ())
                self._known[opening] = others + meaning

    def chart(
        self, words: Sequence[str], given: Callable[[int], Iterable[Span]]
    ) -> list[list[Span]]:
        """The spans that start at each word. `given` has those that no list holds, as items."""
        chart: list[list[Span]] = [[] for _ in range(len(words) + 1)]
        known = self._known

        def onward(phrase: str, at: int, inner: str, pieces: int) -> Iterator[Span]:
            for sense, plain in known[phrase]:
                yield Span(sense, at, plain.replace(_INNER, inner.strip()).strip(), pieces)
            if at < len(words) and (longer := f"{phrase} {words[at]}") in known:
                yield from onward(longer, at + 1, inner, pieces)
            for span in chart[at]:
                if (longer := f"{phrase} {{{span.sense}}}") in known:
                    more = f"{inner} {span.value}".strip()
                    yield from onward(longer, span.end, more, pieces + span.pieces)

        for start in reversed(range(len(words))):
            best: dict[tuple[str, int], Span] = {}
            found = list(given(start))
            if (first := f" {words[start]}") in known:
                found += onward(first, start + 1, "", 1)
            for span in found:  # which grows, by the phrases that open with a sense
                if (rival := best.get(span[:2])) and rival.pieces <= span.pieces:
                    continue
                best[span[:2]] = span
                if (first := f" {{{span.sense}}}") in known:
                    found += onward(first, span.end, span.value, span.pieces)
            chart[start] = list(best.values())
        return chart


def spelt_out(pattern: str) -> list[str]:
    """Every phrase that the pattern matches. A line break and its indent are left out."""
    pieces = iter(_PIECE.findall(re.sub(r"\n *", "", pattern)))

    def choice(closing: str | None) -> list[str]:
        done: list[str] = []
        heads, last = [""], [""]
        while (piece := next(pieces, None)) != closing:
            if piece is None or piece in ")]}[{":
                raise ValueError(f"the brackets do not pair in {pattern[:40]}")
            if piece == "?":
                last = [*last, ""]
                continue
            heads = [head + tail for head in heads for tail in last]
            if piece == "|":
                done, heads, last = done + heads, [""], [""]
            else:
                last = (
                    choice(")") if piece == "(" else [*piece[1:-1]] if piece[0] == "[" else [piece]
                )
        return done + [head + tail for head in heads for tail in last]

    return choice(None)
