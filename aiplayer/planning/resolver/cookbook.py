"""One item's recipe, as a player would tell it."""

import math
from collections import Counter
from dataclasses import dataclass

from aiplayer.planning.goals import ItemGoal, members
from aiplayer_world.gamedata import GameData, Recipe

# The most everyday way first.
_STATIONS = {
    "smelting": "furnace",
    "shaped": "crafting_table",
    "shapeless": "crafting_table",
    "smithing": "smithing_table",
    "stonecutting": "stonecutter",
    "smoking": "smoker",
    "blasting": "blast_furnace",
    "campfire": "campfire",
}
_FAMILIES = ("planks", "logs", "wool", "wooden_slabs")
_EVERYDAY = ("oak", "white", "cobblestone", "coal", "raw_")


@dataclass(frozen=True, slots=True)
class Directions:
    count: int  # what whole batches yield
    inputs: tuple[ItemGoal, ...]
    station: str | None  # None: the hand's own grid


def recipe_for(data: GameData, goal: ItemGoal) -> Directions | None:
    item = _typical(members(data, goal.item))
    recipes = [recipe for recipe in data.recipes_for(item) if not _unpacks(data, recipe)]
    if not recipes:
        return None
    recipe = min(recipes, key=_rarity)
    batches = math.ceil(goal.count / recipe.count)
    slots = Counter(_name(data, slot) for slot in recipe.ingredients if slot)
    inputs = tuple(ItemGoal(name, count * batches) for name, count in slots.items())
    return Directions(
        batches * recipe.count, inputs, None if recipe.fits(2) else _STATIONS[recipe.kind]
    )


def _unpacks(data: GameData, recipe: Recipe) -> bool:
    """Whether it only opens a block that was made of its result, as nine ingots from one."""
    first, *others = recipe.ingredients
    if others or not first or recipe.count == 1 or not recipe.fits(2):
        return False
    packings = (packing for item in first for packing in data.recipes_for(item))
    return any(set(each.ingredients) == {frozenset({recipe.result})} for each in packings)


def _rarity(recipe: Recipe) -> tuple[bool, int, bool]:
    slots = [slot for slot in recipe.ingredients if slot]
    from_ore = any(item.endswith("_ore") for item in slots[0])  # ore takes Silk Touch to hold
    everyday = any(item.startswith(_EVERYDAY) for slot in slots for item in slot)
    return from_ore, list(_STATIONS).index(recipe.kind), not everyday


def _name(data: GameData, slot: frozenset[str]) -> str:
    family = next((tag for tag in _FAMILIES if data.item_tags.get(tag) == slot), None)
    return f"#{family}" if family else _typical(slot)


def _typical(items: frozenset[str]) -> str:
    return min(items, key=lambda item: (not item.startswith(_EVERYDAY), len(item), item))
