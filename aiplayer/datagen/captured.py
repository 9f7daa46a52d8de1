"""Recipes as a vanilla server declared them, for the versions that minecraft-packets recorded."""

from typing import Any

from aiplayer.datagen.items import item_names
from aiplayer.datagen.sources import Release, Sources
from world.gamedata import Recipe

KINDS = {
    "crafting_shaped": "shaped",
    "crafting_shapeless": "shapeless",
    "smelting": "smelting",
    "blasting": "blasting",
    "smoking": "smoking",
    "campfire_cooking": "campfire",
    "stonecutting": "stonecutting",
    "smithing": "smithing",
    "smithing_transform": "smithing",
}


def captured_recipes(sources: Sources, release: Release) -> list[Recipe]:
    names = item_names(sources, release)
    return [
        _recipe(KINDS[entry["type"]], entry["data"], names)
        for entry in sources.packet(release, "declare_recipes")["recipes"]
        if entry["type"] in KINDS
    ]


def _recipe(kind: str, fields: dict[str, Any], names: list[str]) -> Recipe:
    if kind == "shaped":
        # The packet's cells come row by row, however its schema nests them.
        cells = [cell for run in fields["ingredients"] for cell in run]
    elif kind == "shapeless":
        cells = fields["ingredients"]
    else:
        keys = ("ingredient", "template", "base", "addition")
        cells = [fields[key] for key in keys if key in fields]
    return Recipe(
        kind,
        names[fields["result"]["itemId"]],
        fields["result"]["itemCount"],
        tuple(frozenset(names[stack["itemId"]] for stack in cell) or None for cell in cells),
        fields.get("width", 0),
        fields.get("height", 0),
        fields.get("cookTime", 0),
    )
