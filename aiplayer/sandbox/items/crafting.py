"""What a crafting grid makes."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from aiplayer.sandbox.items.slots import FULL_STACK, Slot
from aiplayer_world.gamedata import GameData, Recipe
from aiplayer_world.inventory import Stack

Cells = tuple[str | None, ...]
Ingredients = Sequence[frozenset[str] | None]


@lru_cache(maxsize=1024)
def match(data: GameData, cells: Cells, side: int) -> Recipe | None:
    """The recipe that the items of a square grid, row by row, amount to."""
    items = [item for item in cells if item]
    if not items:
        return None
    rows = _trimmed(cells, side)
    for recipe in data.recipes:
        if recipe.kind == "shaped" and _has_shape(recipe, rows):
            return recipe
        if recipe.kind == "shapeless" and _pair_off(items, recipe.ingredients):
            return recipe
    return None


def _trimmed(cells: Cells, side: int) -> list[Cells]:
    """The rows of the smallest rectangle that holds every item."""
    rows, columns = zip(*(divmod(i, side) for i, item in enumerate(cells) if item), strict=True)
    return [
        cells[row * side + min(columns) : row * side + max(columns) + 1]
        for row in range(min(rows), max(rows) + 1)
    ]


def _has_shape(recipe: Recipe, rows: list[Cells]) -> bool:
    if (recipe.height, recipe.width) != (len(rows), len(rows[0])):
        return False
    plain = [item for row in rows for item in row]
    mirrored = [item for row in rows for item in reversed(row)]
    return any(all(map(_serves, cells, recipe.ingredients)) for cells in (plain, mirrored))


def _serves(item: str | None, ingredient: frozenset[str] | None) -> bool:
    return item is None if ingredient is None else item in ingredient


def _pair_off(items: Sequence[str], ingredients: Ingredients) -> bool:
    """Whether each item can serve as an ingredient of its own, with none left over."""
    if len(items) != len(ingredients):
        return False
    # Equal ingredients are tried once, or nine of a kind would be tried in every order.
    return not items or any(
        _pair_off(items[1:], [*ingredients[:i], *ingredients[i + 1 :]])
        for i, ingredient in enumerate(ingredients)
        if _serves(items[0], ingredient) and ingredient not in ingredients[:i]
    )


def crafted(data: GameData, grid: Sequence[Slot]) -> Stack | None:
    cells = tuple(slot.stack.item if slot.stack else None for slot in grid)
    recipe = match(data, cells, math.isqrt(len(grid)))
    return Stack(recipe.result, recipe.count) if recipe else None


class ResultSlot(Slot):
    """Shows what the grid `makes`. Taking from it crafts once, and yields the whole result.

    A remainder, such as the bucket of a milk bucket, stays in its cell, or else goes to `stow`.
    """

    def __init__(
        self,
        data: GameData,
        grid: Sequence[Slot],
        makes: Callable[[], Stack | None],
        stow: Callable[[Stack], None],
    ) -> None:
        super().__init__(data, [None], 0, capacity=lambda item: 0)
        self._grid = grid
        self._makes = makes
        self._stow = stow

    @property
    def stack(self) -> Stack | None:
        return self._makes()

    def take(self, most: int = FULL_STACK) -> Stack | None:
        result = self.stack
        if result is None:
            return None
        for slot in self._grid:
            used = slot.take(1)
            remainder = self._items[used.item].remainder if used else None
            if remainder and (rest := slot.put(Stack(remainder, 1))):
                self._stow(rest)
        return result
