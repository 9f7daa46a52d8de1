"""Reading an order by what its words mean, in whatever order and language they come.

A frame names the senses that an order needs and those that it may have, and gives the plain words
for it. It fits only if every word of the sentence has one of those senses, or is idle.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from aiplayer.planning.parser.given_senses import GIVEN, given, spelt
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.rules import RuleError
from aiplayer.planning.parser.words.lexicon import Lexicon, Span
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.text import split_words

_IDLE = frozenset(("filler", "aside", "pause"))
_GLUE = frozenset(("link", "the"))
_SPEAKERS = ("我", "我们")
_SLOT = re.compile(r"<(\w+)(?:\|([^>]*))?>")
_MOST_WORDS = 32

_Cover = tuple[tuple[int, Span], ...]  # each span with its start


@dataclass(eq=False, kw_only=True)
class OrderFrame:
    where: str  # the file and the frame, for errors
    needs: str  # senses, of which the first is the deed; "a|b" is either
    plain: str  # <a> is what sense a has said, and <a|b> is b if it has not
    examples: list[str]
    takes: str = ""
    after: str = ""  # an order that the examples correct
    asks: bool = False  # it may be a question
    strict: bool = False  # a word such as "the" or "on" would change it, so the deed comes first
    needed: list[frozenset[str]] = field(init=False)

    def __post_init__(self) -> None:
        self.needed = [frozenset(either.split("|")) for either in self.needs.split()]

    @cached_property
    def senses(self) -> frozenset[str]:
        return frozenset(self.takes.split()).union(*self.needed)

    def covers(self, chart: list[list[Span]]) -> list[_Cover]:
        """The ways to give each word a sense, with no sense that says two different things."""
        idle = _IDLE if self.strict else _IDLE | _GLUE
        reached: list[dict[frozenset[tuple[str, str]], _Cover]] = [{} for _ in chart]
        reached[0][frozenset()] = ()
        for start, spans in enumerate(chart):
            for said, cover in reached[start].items():
                for span in spans:
                    if span.sense in self.senses:
                        if any(sense == span.sense and it != span.value for sense, it in said):
                            continue
                        more = said | {(span.sense, span.value)}
                    elif span.sense in idle:
                        more = said
                    else:
                        continue
                    rival = reached[span.end].get(more)
                    if rival is None or len(cover) + 1 < len(rival):
                        reached[span.end][more] = (*cover, (start, span))
        return [cover for said, cover in reached[-1].items() if self.is_met({*dict(said)})]

    def is_met(self, senses: set[str]) -> bool:
        return not any(map(senses.isdisjoint, self.needed))

    def plainly(self, cover: _Cover) -> str:
        said = {span.sense: span.value for _, span in cover}
        return " ".join(_SLOT.sub(lambda it: said.get(it[1]) or it[2] or "", self.plain).split())


class Frames:
    """The files are read on first use, which raises RuleError for a mistake in one."""

    def __init__(self, files: Iterable[tuple[str, Mapping[str, Any]]]) -> None:
        self.lexicon = Lexicon()
        self.all: list[OrderFrame] = []
        self._remarks = {"pause", "aside", "then"}
        self.loading = self._load(files)

    def _load(self, files: Iterable[tuple[str, Mapping[str, Any]]]) -> Iterator[None]:
        for file, texts in files:
            self._add(file, texts)
            yield
        self._check()

    def loaded(self) -> "Frames":
        for _ in self.loading:
            pass
        return self

    def _add(self, file: str, texts: Mapping[str, Any]) -> None:
        where = file
        try:
            for table in ("words", "remarks"):
                for sense, patterns in texts.get(table, {}).items():
                    self.lexicon.add(sense, patterns)
            self._remarks.update(texts.get("remarks", ()))
            for number, keys in enumerate(texts.get("frames", ()), 1):
                where = f"{file}, [[frames]] {number}"
                self.all.append(OrderFrame(where=where, **keys))
        except (ValueError, TypeError, AttributeError) as mistake:
            raise RuleError(f"{where}: {mistake}") from None

    def _check(self) -> None:
        known = {*self.lexicon.senses, *GIVEN}
        parts = {*re.findall(r"\{(\w+)\}", " ".join(self.lexicon.written))}
        users = [("a phrase", parts), *((it.where, {*it.senses}) for it in self.all)]
        for where, senses in users:
            if unknown := senses - known:
                raise RuleError(f"{where}: there is no sense {min(unknown)}")

    def fitting(
        self, text: str, reader: Reader, noun: str = ""
    ) -> Iterator[tuple[OrderFrame, str]]:
        """Each with its plain words. The one that takes the longest phrases comes first."""
        acts, cores = may_be_an_act(text), cores_of(text)
        for core in dict.fromkeys((cores[0], *_for_me(cores), cores[-1])):
            words, chart = self._chart(f"{core}, {noun}" if noun else core, reader)
            found = {span.sense for spans in chart for span in spans}
            if "unclear" in found:
                return
            frames = [it for it in self.all if (acts or it.asks) and it.is_met(found)]
            if "," in words[:-1]:  # the words that mean nothing to it may be an order of their own
                frames = [frame for frame in frames if "anything" not in frame.senses]
            fits = [(frame, cover) for frame in frames for cover in frame.covers(chart)]
            for frame, cover in sorted(fits, key=lambda fit: len(fit[1])):
                if frame.asks or self._bids(frame, cover, words):
                    yield frame, frame.plainly(cover)

    def topics(self, text: str, reader: Reader) -> list[str]:
        """The longest phrases that name something which an order may be about, in their order."""
        words, chart = self._chart(text, reader)
        found, end = [], 0
        for start, spans in enumerate(chart):
            last = max((span.end for span in spans if span.sense == "topic"), default=0)
            if start >= end and last:
                found.append(spelt(words[start : (end := last)]))
        return found

    def _chart(self, text: str, reader: Reader) -> tuple[list[str], list[list[Span]]]:
        words = [*split_words(text.replace("?", ",")), ","]
        if len(words) > _MOST_WORDS:
            return [], [[]]
        return words, self.loaded().lexicon.chart(words, partial(given, reader, words))

    def _bids(self, frame: OrderFrame, cover: _Cover, words: Sequence[str]) -> bool:
        """A deed with its doer before it tells: "torches light the base", "我来收麦子"."""
        before = "pause"
        for start, span in cover:
            if span.sense in frame.needed[0]:
                any_order = not (words[start].isascii() or frame.strict)
                return any_order or bool({before, span.sense} & self._remarks)
            if "".join(words[start : span.end]) in _SPEAKERS:
                break
            before = before if span.sense == "filler" else span.sense
        return False


def _for_me(cores: Sequence[str]) -> list[str]:
    """The barest that still says whom it is for: "给我" may be more than a manner."""
    return [core for core in cores if core.startswith("给我") or core.endswith("给我")][-1:]
