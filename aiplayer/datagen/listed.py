"""Crafting recipes as minecraft-data lists them: one concrete item in each cell."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from aiplayer.datagen.items import item_names
from aiplayer.datagen.sources import PinnedRelease, Sources
from aiplayer_world.gamedata import Recipe


def listed_recipes(sources: Sources, release: PinnedRelease) -> list[Recipe]:
    """Its recipes, with the variants of a shaped one (oak, birch...) joined into one again."""
    names = item_names(sources, release)
    shapeless = []
    variants: dict[Recipe, list[Recipe]] = defaultdict(list)
    for entries in sources.prismarine(release, "recipes").values():
        for entry in entries:
            recipe = _recipe(entry, names)
            if not recipe.count:
                continue  # extending a map, which has no fixed result
            if recipe.kind == "shapeless":
                shapeless.append(recipe)
            else:
                outline = tuple(cell and frozenset[str]() for cell in recipe.ingredients)
                variants[replace(recipe, ingredients=outline)].append(recipe)
    return shapeless + [_joined(group) for group in variants.values()]


def _recipe(entry: dict[str, Any], names: list[str]) -> Recipe:
    result, count = names[entry["result"]["id"]], entry["result"]["count"]
    rows = entry.get("inShape") or [entry["ingredients"]]
    # The game ignores blank columns at the sides, as in the spyglass.
    used = [x for row in rows for x, item in enumerate(row) if item]
    rows = [row[min(used) : max(used) + 1] for row in rows]
    cells = tuple(frozenset([names[item]]) if item else None for row in rows for item in row)
    if "inShape" in entry:
        return Recipe("shaped", result, count, cells, len(rows[0]), len(rows))
    return Recipe("shapeless", result, count, cells)


def _joined(variants: list[Recipe]) -> Recipe:
    by_cell = zip(*(variant.ingredients for variant in variants), strict=True)
    cells = [frozenset(item for cell in cells for item in cell or ()) for cells in by_cell]
    return replace(variants[0], ingredients=tuple(cell or None for cell in cells))
