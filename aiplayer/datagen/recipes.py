"""Each version's recipes.

Up to 1.20.1 they are what a vanilla server sent. For later versions there is no such record, and
minecraft-data has only crafting, with one item standing for a whole tag. So the last record is
carried forward, minecraft-data says which crafting recipes came and went, and our rules add the
rest. After its last release, our rules add everything.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations

from aiplayer.client.recipes import read_recipes
from aiplayer.datagen.items import item_names
from aiplayer.datagen.listed import listed_recipes
from aiplayer.datagen.recipe_rules import added_recipes, unlisted_recipes, widened
from aiplayer.datagen.sources import LAST_LISTED, RELEASE, PinnedRelease, Sources
from aiplayer.datagen.tags import Tags, read_tags
from aiplayer_world.gamedata import ItemType, Recipe

_RENAMED = {"grass": "short_grass", "scute": "turtle_scute", "chain": "iron_chain"}
# The tags that recipes name and that have grown since 1.20.1.
_GROWING_TAGS = ("planks", "logs", "logs_that_burn", "wooden_slabs")


def compile_recipes(sources: Sources, release: PinnedRelease, tags: Tags) -> list[Recipe]:
    if release.captured:
        return _captured(sources, release)
    if not release.listed:
        return [*compile_recipes(sources, LAST_LISTED, tags), *unlisted_recipes()]
    names = frozenset(item_names(sources, release))
    listed = _listed(sources, release, names)
    listed_for = _by_result(listed)
    recipes = [
        recipe
        for recipe in _carried_forward(sources, names, tags)
        if not recipe.fits(3)
        or not listed_for[recipe.result]
        or any(_same(recipe, other) for other in listed_for[recipe.result])
    ]
    recipes += [r for r in added_recipes(release, tags, recipes) if _mentions(r) <= names]
    recipes = [widened(recipe, names, tags) for recipe in recipes]
    known = _by_result(recipes)
    new = [r for r in listed if not any(_same(r, other) for other in known[r.result])]
    return recipes + [widened(recipe, names, tags) for recipe in new]


def _captured(sources: Sources, release: PinnedRelease) -> list[Recipe]:
    """As a vanilla server declared them, in the packet that minecraft-packets recorded."""
    items = [
        ItemType(number, name, name) for number, name in enumerate(item_names(sources, release))
    ]
    return list(read_recipes(sources.packet(release, "declare_recipes")["recipes"], items))


def _listed(sources: Sources, release: PinnedRelease, names: frozenset[str]) -> list[Recipe]:
    listed = listed_recipes(sources, release)
    if release.name == "1.21.3":
        # The pale garden was still an experiment, switched off in an ordinary world.
        return [recipe for recipe in listed if "pale_" not in recipe.result]
    if release.name == "1.21.4":
        # This list repeats that of 1.21.3. The next one has the recipes with the new items.
        new = names.difference(item_names(sources, RELEASE["1.21.3"]))
        later = listed_recipes(sources, RELEASE["1.21.5"])
        listed += [r for r in later if _mentions(r) & new and _mentions(r) <= names]
    return listed


def _carried_forward(sources: Sources, names: frozenset[str], tags: Tags) -> list[Recipe]:
    last = RELEASE["1.20.1"]
    old_tags = read_tags(sources, last, "item", item_names(sources, last))
    grown = {old_tags[tag]: tags[tag] for tag in _GROWING_TAGS}

    def rename(item: str) -> str:
        return item if item in names else _RENAMED[item]

    def update(cell: frozenset[str] | None) -> frozenset[str] | None:
        return cell and (grown.get(cell) or frozenset(map(rename, cell)))

    return [
        replace(old, result=rename(old.result), ingredients=tuple(map(update, old.ingredients)))
        for old in _captured(sources, last)
    ]


def _same(one: Recipe, other: Recipe) -> bool:
    """Whether some filling of the grid matches both, with the same yield."""
    if replace(one, ingredients=()) != replace(other, ingredients=()):
        return False
    if len(one.ingredients) != len(other.ingredients):
        return False
    orders = permutations(other.ingredients) if one.kind == "shapeless" else [other.ingredients]
    return any(
        all(a == b or (a and b and a & b) for a, b in zip(one.ingredients, order, strict=True))
        for order in orders
    )


def _by_result(recipes: Iterable[Recipe]) -> dict[str, list[Recipe]]:
    found = defaultdict(list)
    for recipe in recipes:
        found[recipe.result].append(recipe)
    return found


def _mentions(recipe: Recipe) -> set[str]:
    return {recipe.result, *(item for cell in recipe.ingredients for item in cell or ())}
