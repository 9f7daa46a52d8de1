"""The game's recipe files, as they have been since 1.21.2."""

from collections.abc import Sequence
from typing import Any

from aiplayer.datagen.tags import Tags
from aiplayer_world.gamedata import Recipe
from aiplayer_world.gamedata.recipes import KINDS

_SLOTS = ("ingredient", "input", "material", "template", "base", "addition")
_COOKING_TICKS = {"smelting": 200, "blasting": 100, "smoking": 100, "campfire": 100}
_FAST = ("blasting", "smoking")


def read_recipe(
    raw: dict[str, Any], items: frozenset[str], tags: Tags, *, fuel_has_speed: bool
) -> Recipe | None:
    """None for a special one, which changes or copies an item, and for brewing."""
    dyeing = raw["type"] == "crafting_transmute" and "material_count" not in raw
    kind = "shapeless" if dyeing else KINDS.get(raw["type"])
    if kind is None:
        return None
    [result] = _choices([raw["result"]["id"]], items, tags)
    width = height = 0
    if kind == "shaped":
        rows = _trimmed(raw["pattern"])
        width, height = len(rows[0]), len(rows)
        cells = [None if key == " " else raw["key"][key] for row in rows for key in row]
    else:
        cells = raw.get("ingredients") or [raw[slot] for slot in _SLOTS if slot in raw]
    choices = [None if cell is None else _choices(cell, items, tags) for cell in cells]
    if not any(choices):
        raise ValueError("it has no ingredient")
    if dyeing and choices[0] and len(choices[0]) > 1:
        choices[0] -= {result}  # the game refuses to dye a thing its own colour
    ticks = raw.get("cookingtime", _COOKING_TICKS.get(kind, 0))
    if fuel_has_speed and kind in _FAST and "cookingtime" in raw:
        ticks //= 2  # from 26.3 a recipe gives a furnace's time, and the fuel doubles the speed
    count = raw["result"].get("count", 1)
    if count < 1:
        raise ValueError("it makes nothing")
    return Recipe(kind, result, int(count), tuple(choices), width, height, int(ticks))


def _trimmed(pattern: Sequence[str]) -> list[str]:
    """Without the blank rows and columns around it, which the game ignores."""
    marks = [(x, y) for y, row in enumerate(pattern) for x, key in enumerate(row) if key != " "]
    xs, ys = zip(*marks, strict=True)
    return [row[min(xs) : max(xs) + 1] for row in pattern[min(ys) : max(ys) + 1]]


def _choices(cell: str | list[str], items: frozenset[str], tags: Tags) -> frozenset[str]:
    if isinstance(cell, str) and cell.startswith("#"):
        if cell[1:] not in tags:
            raise ValueError(f"the tag {cell} is missing")
        return tags[cell[1:]]
    names = frozenset([cell] if isinstance(cell, str) else cell)
    if not names <= items:
        raise ValueError(f"{min(names - items)} is no item")
    return names
