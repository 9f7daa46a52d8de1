"""What the signs and item frames on a chest say is to be kept in it.

A sign is anybody's text. It can only name a chest, say what belongs in it, or set it apart.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache

from aiplayer.capabilities.storage import containers
from aiplayer.capabilities.storage.containers import CHESTS
from aiplayer.capabilities.storage.item_classes import forms_of, in_class, shelf_of
from aiplayer.planning.class_names import ItemClass, class_called
from aiplayer.planning.goals import members
from aiplayer.planning.parser.words.nouns import Noun, nouns, singular
from aiplayer.planning.parser.words.text import language_of, split_words, tidy
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks.sign_words import says_keep_off, whose
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Face, Pos, beside, block_at
from aiplayer_world.inventory import variant_of

_LONGEST_NAME = 8  # words, or Chinese characters
_NEGATION = re.compile(r"\b(no|not|except|but)\b.*|(不要?放|除了|不含|非).*")


class Claim(IntEnum):
    """How strongly a chest calls for an item."""

    OTHERS = auto()  # its label names other things
    OPEN = auto()  # it has none
    LEFTOVERS = auto()  # it is for odds and ends
    KIN = auto()  # its frame shows something of the same class
    WIDE_CLASS = auto()  # as "blocks" is
    CLASS = auto()
    FAMILY = auto()  # as "logs" is, or the ore of "iron"
    ITEM = auto()


@dataclass(slots=True)
class Label:
    items: set[str] = field(default_factory=set)
    families: set[str] = field(default_factory=set)  # their items
    groups: set[ItemClass] = field(default_factory=set)
    sampled: set[ItemClass] = field(default_factory=set)  # those of the items in its frames
    private: bool = False

    def claim_on(self, data: GameData, item: str) -> Claim:
        if item in self.items:
            return Claim.ITEM
        if item in self.families:
            return Claim.FAMILY
        shelf = shelf_of(data, item)
        named = {group for group in self.groups if in_class(data, group, item)}
        if named & {"meat", "valuables"}:
            return Claim.FAMILY
        if shelf in self.groups:
            return Claim.CLASS
        if named:
            return Claim.WIDE_CLASS
        if shelf != "misc" and shelf in self.sampled:
            return Claim.KIN
        return Claim.LEFTOVERS if "misc" in self.groups else Claim.OTHERS

    def misfits(self, data: GameData, contents: Mapping[str, int]) -> Counter[str]:
        """Of what a chest holds by key, the items that this label does not call for."""
        found: Counter[str] = Counter()
        for key, count in contents.items():
            if self.claim_on(data, item := variant_of(key).item) is Claim.OTHERS:
                found[item] += count
        return found

    def add_item(self, data: GameData, name: str) -> None:
        """Iron goes with its ore, nuggets and blocks."""
        (self.families if name.startswith("#") else self.items).update(members(data, name))
        self.families.update(forms_of(data, name))


def of_chests(
    actor: Actor, places: Collection[Pos], owners: Collection[str] = ()
) -> dict[Pos, Label]:
    """Of those that have one that it can make sense of."""
    whole = {half: pos for pos in places for half in containers.halves(actor, pos)}
    found: dict[Pos, Label] = {}
    for cell, back, shown in _hung(actor):
        if pos := whole.get(_chest_labelled(actor, cell, back)):
            label = found.setdefault(pos, Label())
            if isinstance(shown, str):
                label.add_item(actor.data, shown)
                label.sampled.add(shelf_of(actor.data, shown))
            else:
                _read_sign(actor.data, shown, label)
                theirs = whose(shown, owners or actor.job.serving) == "theirs"
                label.private |= theirs or says_keep_off(shown)
    return {pos: label for pos, label in found.items() if label != Label()}


def private(actor: Actor, places: Collection[Pos], owners: Collection[str] = ()) -> list[Pos]:
    """Signed so, or with the name of somebody else than the owners."""
    return [pos for pos, label in of_chests(actor, places, owners).items() if label.private]


def called(actor: Actor, places: Collection[Pos], name: str) -> list[Pos]:
    """Those with that word on their sign, or else with its meaning on their label."""
    signs = ((cell, back, it) for cell, back, it in _hung(actor) if not isinstance(it, str))
    word = "".join(map(singular, split_words(name)))
    signed = {
        _chest_labelled(actor, cell, back)
        for cell, back, lines in signs
        if word in map(singular, split_words(_NEGATION.sub("", tidy(" ".join(lines)))))
    }
    if found := [pos for pos in places if signed.intersection(containers.halves(actor, pos))]:
        return found
    _read_sign(actor.data, (name,), meant := Label())
    return [
        pos
        for pos, label in of_chests(actor, places).items()
        if meant.groups & (label.groups | label.sampled)
        or (meant.items | meant.families) & (label.items | label.families)
    ]


def _hung(actor: Actor) -> Iterator[tuple[Pos, Face, str | tuple[str, ...]]]:
    """Each with its cell, the side on which it is fixed, and its item or its lines."""
    terrain = actor.terrain
    for pos, lines in actor.world.signs.items():
        if (name := terrain.name(pos)).endswith("_wall_sign"):
            yield pos, Face[terrain.properties(pos)["facing"].upper()].opposite, lines
        elif name.endswith("_sign"):
            yield pos, Face.DOWN, lines
    for frame in actor.world.entities.values():
        if frame.facing is not None and frame.item and frame.item.item in actor.data.items.by_name:
            yield block_at(frame.position), frame.facing.opposite, frame.item.item


def _chest_labelled(actor: Actor, cell: Pos, back: Face) -> Pos:
    """The one that it is fixed on, or else the one below it, below its block, or above that."""
    wall = beside(cell, back)
    places = (wall, beside(cell, Face.DOWN), beside(wall, Face.DOWN), beside(wall, Face.UP))
    return next((pos for pos in places if actor.terrain.name(pos) in CHESTS), cell)


def _read_sign(data: GameData, lines: tuple[str, ...], label: Label) -> None:
    text = tidy(" ".join(line.replace("[", " ").replace("]", " ") for line in lines))
    for meaning in _meanings(data, _NEGATION.sub("", text)):
        if isinstance(meaning, Noun):
            for name in filter(None, (*meaning.items, meaning.dug)):
                label.add_item(data, name)
        else:
            label.groups.add(meaning)


@lru_cache(maxsize=256)
def _meanings(data: GameData, text: str) -> tuple[Noun | ItemClass, ...]:
    """The longest name at each place. A word such as "stone" means both its class and its item."""
    names, words = nouns(data, language_of(text) == "zh", None), split_words(text)
    found: list[Noun | ItemClass] = []
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            name = words[:length]
            noun = names.exact.get("".join(name)) or names.loose.get("".join(map(singular, name)))
            if meanings := [each for each in (noun, class_called(" ".join(name))) if each]:
                found += meanings
                break
        del words[:length]
    return tuple(found)
