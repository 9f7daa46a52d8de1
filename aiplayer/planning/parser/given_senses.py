"""The senses that no list of phrases holds: the names of items, classes and mobs, and numbers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from aiplayer.planning.class_names import class_called, class_name
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.placeholders import mob_names
from aiplayer.planning.parser.words.lexicon import Span
from aiplayer.planning.parser.words.tokens import Kind

GIVEN = ("item", "class", "mob", "number", "word", "anything")
_LONGEST_NAME = 6  # words, or Chinese characters


def given(reader: Reader, words: list[str], start: int) -> Iterable[Span]:
    if words[start] != ",":
        yield from (Span("word", start + 1, words[start]), Span("anything", start + 1, ""))
    for end in range(start + 1, min(start + _LONGEST_NAME, len(words) - 1) + 1):
        if words[end - 1] == ",":
            break
        phrase = tuple(words[start:end])
        if token := reader.phrase(phrase):
            if token.kind is Kind.NUMBER:
                yield Span("number", end, f"{token.value:g}")
            elif token.kind is Kind.ITEM and not _is_a_place(words, start, end):
                yield Span("item", end, spelt(phrase))
        for sense, value in _class_or_mob(phrase):
            yield Span(sense, end, value)


def _is_a_place(words: list[str], start: int, end: int) -> bool:
    """As the chest of "keep 32 in the chest" is, though it is the name of an item too."""
    return words[end] == "里" or " ".join(words[:start][-2:]) in ("in the", "into the", "from the")


@lru_cache(maxsize=4096)
def _class_or_mob(phrase: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    name, found = spelt(phrase), []
    if group := class_called(name):
        found.append(("class", class_name(group, "en")))
    if mob := mob_names().get(name) or mob_names().get(name.removesuffix("s")):
        found.append(("mob", mob.replace("_", " ")))
    return tuple(found)


def spelt(words: Sequence[str]) -> str:
    return (" " if words[0].isascii() else "").join(words)
