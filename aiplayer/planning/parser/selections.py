"""Reading which of the things at hand an order is about: "the ores and the coal", "but the axe"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from aiplayer.planning.class_names import ItemClass, class_called
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.words.tokens import NUMBERS, Kind

_JOINTS = re.compile(r",|\band\b|\bor\b|&|和|跟|与|以及|还有")
_POINTERS = re.compile(
    r"^((all|of|any|the|this|that|these|those|my|our|your)\b ?)*"
    r"(([你我]们?|所有|全部|[这那][些个]|身上|背?包里|[挖砍捡][到来]?)的?)*"
)


@dataclass(frozen=True, slots=True)
class Selection:
    items: str = ""  # the words that are left for the reader of items
    groups: tuple[ItemClass, ...] = ()
    but: tuple[str, ...] = ()

    def added_to(self, intent: Intent) -> Intent:
        return replace(intent, groups=self.groups, but=self.but)


def read_selection(reader: Reader, said: Mapping[str, str]) -> Selection | None:
    """From {lots} and {spared}. None if an exception is not understood."""
    groups, rest = _parted(reader, said.get("lots", ""))
    spared, named = _parted(reader, said.get("spared", ""))
    but = [_items(reader, words) for words in named]
    if not all(but):
        return None
    items = " and ".join(rest) if groups else said.get("lots", "")
    names = (*spared, *(item for each in but for item in each))
    return Selection(items, groups, names)


def _parted(reader: Reader, text: str) -> tuple[tuple[ItemClass, ...], list[str]]:
    """The classes in a list, and its other pieces."""
    pieces = [piece.strip() for piece in _JOINTS.split(text) if piece.strip()]
    found = {piece: _class(reader, _bare(piece)) for piece in pieces}
    groups = dict.fromkeys(group for group in found.values() if group)
    return tuple(groups), [piece for piece, group in found.items() if not group]


def _class(reader: Reader, words: str) -> ItemClass | None:
    """In an order "dirt" and "redstone" are those items, though on a sign they mean more."""
    group = class_called(words)
    if group in ("wood", "rock", "soil", "circuits", "books"):
        return None if [token.kind for token in reader.tokens(words)] == [Kind.ITEM] else group
    return group


def _bare(words: str) -> str:
    return _POINTERS.sub("", words)


def _items(reader: Reader, words: str) -> tuple[str, ...]:
    """With what else a word may mean: "the iron" is raw iron too."""
    if any(token.kind in (*NUMBERS, Kind.STACK, Kind.SOME) for token in reader.tokens(words)):
        return ()  # "all but 16 coal" does not spare all the coal
    read = reader.things(_bare(words))
    return (*(goal.item for goal in read.goals), *read.or_raw.values())
