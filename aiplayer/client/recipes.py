"""The recipes that a server declares, as it does up to 1.21.1."""

from collections.abc import Sequence
from typing import Any

from aiplayer_world.gamedata import ItemType, Recipe
from aiplayer_world.gamedata.recipes import KINDS

_SINGLE_INPUTS = ("ingredient", "template", "base", "addition")


def read_recipes(declared: list[dict[str, Any]], items: Sequence[ItemType]) -> tuple[Recipe, ...]:
    """Those with a fixed result; dyeing armour and the like have none."""
    typed = ((str(entry["type"]).removeprefix("minecraft:"), entry) for entry in declared)
    recipes = (_recipe(KINDS[name], entry["data"], items) for name, entry in typed if name in KINDS)
    return tuple(recipe for recipe in recipes if recipe)


def _recipe(kind: str, fields: dict[str, Any], items: Sequence[ItemType]) -> Recipe | None:
    width = height = 0
    if kind == "shaped":
        # The schema nests width lists of height cells, but the wire order is row by row.
        nested = fields["ingredients"]
        cells = [cell for part in nested for cell in part]
        width, height = len(nested), len(nested[0]) if nested else 0
    elif kind == "shapeless":
        cells = fields["ingredients"]
    else:
        cells = [fields[key] for key in _SINGLE_INPUTS if key in fields]
    ingredients = tuple(_names(cell, items) if cell else None for cell in cells)
    result = _names([fields["result"]], items)
    if not result or not any(ingredients) or frozenset() in ingredients:
        return None
    return Recipe(
        kind=kind,
        result=min(result),
        count=fields["result"]["itemCount"],
        ingredients=ingredients,
        width=width,
        height=height,
        ticks=fields.get("cookTime", 0),
    )


def _names(slots: list[dict[str, Any]], items: Sequence[ItemType]) -> frozenset[str]:
    ids = (slot["itemId"] for slot in slots if slot.get("itemCount", 0) > 0)
    return frozenset(items[n].name for n in ids if 0 <= n < len(items))
