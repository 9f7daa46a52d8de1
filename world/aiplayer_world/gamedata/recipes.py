"""Where items come from: recipes, and what blocks and mobs drop."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Our kind for each of the game's types of recipe that has a fixed result.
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


@dataclass(frozen=True, slots=True)
class Recipe:
    """One way to make an item. Each ingredient is the set of items that may fill its slot.

    A shaped recipe lists its cells row by row, with None for an empty one. A smithing recipe
    lists template (from 1.20), base and addition.
    """

    kind: str  # shaped, shapeless, smelting, blasting, smoking, campfire, stonecutting, smithing
    result: str
    count: int
    ingredients: tuple[frozenset[str] | None, ...]
    width: int = 0
    height: int = 0
    ticks: int = 0

    def fits(self, grid_side: int) -> bool:
        """Whether it can be crafted in a grid of this side: 2 in the hand, 3 on a table."""
        if self.kind == "shaped":
            return self.width <= grid_side and self.height <= grid_side
        return self.kind == "shapeless" and len(self.ingredients) <= grid_side * grid_side


@dataclass(frozen=True, slots=True)
class Drop:
    """With `chance`, from `low` to `high` of an item, given a proper tool.

    A block may list one item several times; its yield is the sum. Where shears are held and the
    state has drops that need them, those replace the others.

    A mob's drops are those of a grown one that a player kills, and that is not burning. `when`
    may then hold a sheep's "color" or a slime's "size".
    """

    item: str
    low: int = 1
    high: int = 1
    chance: float = 1.0
    needs: str | None = None  # "shears"
    when: Mapping[str, str] = field(default_factory=dict, hash=False)  # block properties
    group: int | None = None  # at most one of a group falls, so its chances add up to 1 or less

    @property
    def mean(self) -> float:
        return self.chance * (self.low + self.high) / 2
