"""Items as commands give them: with components, or with the NBT of releases before 1.20.5."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from aiplayer.sandbox.items.backpack import CHEST_SLOTS
from aiplayer.sandbox.items.components import enchantment_ids, stack_with
from aiplayer.sandbox.scenario.reader import Reader, bare, in_this_version, known, shown, whole
from aiplayer_protocol.text import plain
from aiplayer_world.gamedata import GameData
from aiplayer_world.gamedata.potions import POTIONS
from aiplayer_world.inventory import Levels, Stack

MAX_LEVEL = 255
LONGEST_TEXT = 1000

_COMPONENTS = (
    *("enchantments", "stored_enchantments", "damage", "repair_cost", "unbreakable"),
    *("custom_name", "item_name", "lore", "potion_contents", "container"),
)
_OLD_TAGS = {
    "enchantments": "enchantments",
    "storedenchantments": "stored_enchantments",
    "damage": "damage",
    "repaircost": "repair_cost",
    "unbreakable": "unbreakable",
    "name": "custom_name",
    "lore": "lore",
    "potion": "potion_contents",
}


def item_name(name: str, data: GameData) -> str:
    return in_this_version(name, data.items.by_name, "item")


def item(reader: Reader, data: GameData) -> Stack:
    """One of it."""
    name = item_name(reader.identifier("an item"), data)
    components = {key: reader.value() for key in reader.pairs()}
    return _stack(data, name, 1, components | _from_old_tags(reader.tags()))


def saved_item(saved: object, data: GameData) -> Stack:
    """From `{id:"diamond",count:3}`, as in a chest's or a dropped item's NBT."""
    tags = compound(saved, "an item")
    name = item_name(bare(tags.get("id", "")), data)
    count = whole(tags.get("count", 1), "the count", 1, data.items.by_name[name].stack_size)
    components = compound(tags.get("components", {}), "components")
    return _stack(data, name, count, components | _from_old_tags(tags.get("tag", {})))


def compound(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"expected {what} in braces, not {shown(value)}")
    return value


def listed(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"expected {what} in square brackets, not {shown(value)}")
    return value


def text(component: object) -> str:
    """Up to 1.21.4 a text is JSON in quotes. Its colours are not kept."""
    if isinstance(component, str) and component.startswith(tuple('"{[')):
        with suppress(ValueError, RecursionError):
            component = json.loads(component)
    if len(words := plain(component)) > LONGEST_TEXT:
        raise ValueError(f"a name or a line of lore has at most {LONGEST_TEXT} characters")
    return words


def _from_old_tags(value: object) -> dict[str, Any]:
    tags = dict(compound(value, "tags"))
    tags |= compound(tags.pop("display", {}), "display")
    return {_OLD_TAGS[known(key, _OLD_TAGS, "item tag")]: each for key, each in tags.items()}


def _stack(data: GameData, name: str, count: int, components: Mapping[str, Any]) -> Stack:
    found: dict[str, Any] = {}
    for key, value in components.items():
        match known(key, _COMPONENTS, "component"):
            case "enchantments" | "stored_enchantments":
                found[key] = _levels(value, data)
            case "damage":
                found[key] = whole(
                    value, f"{name}'s damage", 0, data.items.by_name[name].durability
                )
            case "repair_cost":
                found[key] = whole(value, key, 0, 2**31 - 1)
            case "unbreakable":
                found[key] = value != 0
            case "potion_contents":
                found[key] = _potion(value)
            case "container":
                found[key] = _contents(value, data)
            case "lore":
                found[key] = tuple(map(text, listed(value, "lines of lore")))
            case _:
                found[key] = text(value)
    return stack_with(name, count, found)


def _contents(value: object, data: GameData) -> tuple[Stack | None, ...]:
    """`[{slot:0,item:{id:"diamond",count:3}}]`, as in a shulker box."""
    cells = {}
    for entry in (compound(each, "a slot") for each in listed(value, "slots")):
        index = whole(entry.get("slot"), "the slot", 0, CHEST_SLOTS - 1)
        cells[index] = saved_item(entry.get("item"), data)
    return tuple(cells.get(index) for index in range(max(cells, default=-1) + 1))


def _potion(value: object) -> str:
    """`{potion:healing}`, or the name alone."""
    if isinstance(value, dict):
        for key in value:
            known(key, ("potion",), "part of potion_contents")
        value = value.get("potion", "")
    return known(bare(value), POTIONS, "potion")


def _levels(value: object, data: GameData) -> Levels:
    if isinstance(value, list):
        entries = (compound(each, "an enchantment") for each in value)
        levels = {bare(each.get("id", "")): each.get("lvl", 1) for each in entries}
    else:
        levels = compound(value, "enchantments")
        levels = compound(levels.get("levels", levels), "levels")
    return tuple(
        sorted(
            (
                in_this_version(name, enchantment_ids(data), "enchantment"),
                whole(level, f"the level of {name}", 1, MAX_LEVEL),
            )
            for name, level in levels.items()
        )
    )
