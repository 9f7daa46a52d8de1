"""What an item could be made of, in place of getting it in the way that was ordered."""

from collections.abc import Sequence
from functools import lru_cache

from aiplayer.planning.goals import ItemGoal, Way, members
from aiplayer_world.gamedata import GameData

_BY_HAND = ("shaped", "shapeless", "stonecutting")
_PRECIOUS = frozenset(
    {"diamond", "diamond_block", "netherite_ingot", "netherite_block", "gold_ingot", "gold_block"}
)


@lru_cache(maxsize=256)
def makings(data: GameData, item: str) -> frozenset[str]:
    """Ingredients, and theirs in turn. Gear is none, though it can be melted down."""
    goods = members(data, item)
    found, fresh = set(goods), set(goods)
    while fresh:
        fresh = {part for each in fresh for part in _ingredients(data, each)} - found
        found |= fresh
    return frozenset(found - goods)


def shortcuts(data: GameData, item: str, way: Way) -> frozenset[str]:
    """Stock that must not be drawn on: a block of iron is neither mined nor smelted into ingots."""
    if way in ("gather", "shear"):
        return makings(data, item)
    goods = members(data, item) if way == "cook" else ()
    return frozenset(part for each in goods for part in _ingredients(data, each, _BY_HAND))


def too_precious(data: GameData, goals: Sequence[ItemGoal]) -> frozenset[str]:
    """What is not spent on "a hoe", where a lesser material will do and none was named."""

    open_to_choice: set[str] = set()
    named: set[str] = set()
    for goal in goals:
        named |= members(data, goal.item)
        (open_to_choice if goal.item.startswith("#") else named).update(makings(data, goal.item))
    return _PRECIOUS & open_to_choice - named


def _ingredients(data: GameData, item: str, kinds: tuple[str, ...] | None = None) -> set[str]:
    recipes = (each for each in data.recipes_for(item) if kinds is None or each.kind in kinds)
    parts = {part for each in recipes for choice in each.ingredients for part in choice or ()}
    return {part for part in parts if not data.items.of(part).durability}
