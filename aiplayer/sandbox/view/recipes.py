"""What a client is told of the recipes: all of them up to 1.21.1, later only what windows need."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from aiplayer.sandbox.view.fields import slot
from aiplayer_protocol.features import Features
from aiplayer_world.gamedata import GameData, Recipe
from aiplayer_world.inventory import Stack

_TYPES = {
    "shaped": "crafting_shaped",
    "shapeless": "crafting_shapeless",
    "smelting": "smelting",
    "blasting": "blasting",
    "smoking": "smoking",
    "campfire": "campfire_cooking",
    "stonecutting": "stonecutting",
    "smithing": "smithing_transform",
}
# The items that a slot takes: the kind of recipe, and which of its ingredients.
_ITEM_SETS = {
    "smithing_template": ("smithing", 0),
    "smithing_base": ("smithing", 1),
    "smithing_addition": ("smithing", 2),
    "furnace_input": ("smelting", 0),
    "blast_furnace_input": ("blasting", 0),
    "smoker_input": ("smoking", 0),
    "campfire_input": ("campfire", 0),
}


@cache
def cuts(data: GameData, features: Features) -> list[Recipe]:
    """In the order of the stonecutter's buttons: by result, or from 1.21.2 by recipe name."""
    ending = "" if features.declares_all_recipes else "_from"
    found = (recipe for recipe in data.recipes if recipe.kind == "stonecutting")
    return sorted(found, key=lambda recipe: recipe.result + ending)


@cache
def declaration(data: GameData, features: Features) -> dict[str, Any]:
    if features.declares_all_recipes:
        return {"recipes": [_whole(data, *each) for each in enumerate(data.recipes)]}
    return {
        "recipes": [
            {"name": f"minecraft:{name}", "items": _ids(data, _inputs(data, kind, index))}
            for name, (kind, index) in _ITEM_SETS.items()
        ],
        "stoneCutterRecipes": [
            {
                "input": {"ids": _ids(data, recipe.ingredients[0] or ())},
                "slotDisplay": {"type": "item_stack", "data": _result(data, recipe)},
            }
            for recipe in cuts(data, features)
        ],
    }


def _inputs(data: GameData, kind: str, index: int) -> set[str]:
    return {item for r in data.recipes if r.kind == kind for item in r.ingredients[index] or ()}


def _ids(data: GameData, items: Iterable[str]) -> list[int]:
    return sorted(data.items.by_name[item].id for item in items)


def _result(data: GameData, recipe: Recipe) -> dict[str, Any]:
    return slot(data, Stack(recipe.result, recipe.count))


def _whole(data: GameData, number: int, recipe: Recipe) -> dict[str, Any]:
    cells = [
        [slot(data, Stack(item, 1)) for item in sorted(choices or ())]
        for choices in recipe.ingredients
    ]
    # The schema nests width lists of height cells, but the wire order is row by row.
    nested = [cells[n * recipe.height : (n + 1) * recipe.height] for n in range(recipe.width)]
    return {
        "type": f"minecraft:{_TYPES[recipe.kind]}",
        "recipeId": f"minecraft:{recipe.result}_{number}",
        "data": {
            **dict(zip(("template", "base", "addition"), cells, strict=False)),
            "ingredient": cells[0],
            "ingredients": nested or cells,
            "width": recipe.width,
            "height": recipe.height,
            "result": _result(data, recipe),
            "cookTime": recipe.ticks,
            "group": "",
            "category": 0,
            "experience": 0.0,
            "showNotification": True,
        },
    }
