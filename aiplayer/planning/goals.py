"""What is wanted: so many of an item, or of any member of a family such as "#logs"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from aiplayer_world.gamedata import GameData

BACKPACK_SLOTS = 36
MAX_GOALS = 16
MAX_COUNT = BACKPACK_SLOTS * 64  # a backpack full of the items that stack best
MOST_STACKS = 4 * 27  # of an item that stacks to 64, in an order that can go into chests
MAX_ID_LENGTH = 100
_ALIKE = 60  # per cent, for a name to be offered

# The game has no such tag. Whoever asks for food wants a meal, and no berries or raw meat.
FOOD = "#food"
_TOOLS = ("#pickaxes", "#axes", "#shovels", "#hoes", "#swords")  # no tags before 1.19.4
_MEATS = ("beef", "porkchop", "mutton", "chicken", "rabbit", "cod", "salmon")
_MEALS = frozenset({"bread", "baked_potato", "pumpkin_pie", *(f"cooked_{it}" for it in _MEATS)})

# How new goods are to come about: mined, chopped or hunted; shorn; smelted; made; or by any.
Way = Literal["gather", "shear", "cook", "craft", "more"]


@dataclass(frozen=True, slots=True)
class ItemGoal:
    item: str
    count: int


class UnknownItem(ValueError):
    """A name that is no item of this version."""

    def __init__(self, text: str, nearest: tuple[str, ...] = ()) -> None:
        hint = f"; did you mean {', '.join(nearest)}?" if nearest else ""
        super().__init__(f"unknown item {text[:MAX_ID_LENGTH]!r}{hint}")


def exists(data: GameData, item: str) -> bool:
    """Whether this version has the item or family."""
    if item.startswith("#"):
        return item in (FOOD, *_TOOLS) or bool(data.item_tags.get(item[1:]))
    return item in data.items.by_name


def members(data: GameData, item: str) -> frozenset[str]:
    """The items that count towards a goal."""
    if not exists(data, item):
        raise UnknownItem(item)
    if item == FOOD:
        return _MEALS
    if item in _TOOLS and item[1:] not in data.item_tags:
        return frozenset(name for name in data.items.by_name if name.endswith(f"_{item[1:-1]}"))
    return data.item_tags[item[1:]] if item.startswith("#") else frozenset({item})


def yield_of(data: GameData, source: str, product: str) -> tuple[int, int] | None:
    """How many of the one item make how many of the other, by a recipe that needs nothing else."""
    kinds = members(data, source)
    for item in sorted(members(data, product)):
        for recipe in data.recipes_for(item):
            slots = [slot for slot in recipe.ingredients if slot]
            if all(slot & kinds for slot in slots) and not item.startswith("bamboo"):
                return len(slots), recipe.count
    return None


def find_item(data: GameData, text: str) -> str:
    """The id meant by text such as "minecraft:Iron Pickaxe". A near miss is offered, not taken."""
    if len(text) > MAX_ID_LENGTH:
        raise UnknownItem(text)
    typed = unicodedata.normalize("NFKC", text).strip().lower().replace("minecraft:", "")
    item = re.sub(r"[\s-]+", "_", typed)
    if exists(data, item):
        return item
    from rapidfuzz import fuzz, process

    near = process.extract(item, list(data.items.by_name), scorer=fuzz.ratio, limit=3)
    raise UnknownItem(text, tuple(name for name, score, _ in near if score >= _ALIKE))


def goals_in(items: Mapping[str, int]) -> tuple[ItemGoal, ...]:
    return tuple(ItemGoal(item, count) for item, count in items.items() if count > 0)


def allot(data: GameData, goal: ItemGoal, stock: Counter[str]) -> Counter[str]:
    """Take what meets a goal out of the stock, the most plentiful member of a family first."""
    taken: Counter[str] = Counter()
    for item in sorted(members(data, goal.item), key=lambda name: (-stock[name], name)):
        taken[item] = min(stock[item], goal.count - taken.total())
    stock -= taken
    return +taken


def shares(
    data: GameData, goals: Sequence[ItemGoal], items: Counter[str]
) -> list[tuple[ItemGoal, Counter[str]]]:
    """Each goal with its share of the items. "Oak logs" chooses before "any logs" does."""
    stock = Counter(items)
    narrow_first = sorted(range(len(goals)), key=lambda at: len(members(data, goals[at].item)))
    taken = {at: allot(data, goals[at], stock) for at in narrow_first}
    return [(goal, taken[at]) for at, goal in enumerate(goals)]


def goods_for(data: GameData, goals: Sequence[ItemGoal], held: Counter[str]) -> Counter[str] | None:
    """The items that meet all the goals, or None if the backpack falls short."""
    goods = sum((share for _, share in shares(data, goals, held)), Counter[str]())
    return goods if goods.total() == sum(goal.count for goal in goals) else None
