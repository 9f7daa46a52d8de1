"""A furnace's three slots and its fire."""

from collections import Counter
from functools import cache

from aiplayer.sandbox.items.backpack import resized
from aiplayer_world.gamedata import GameData, Recipe
from aiplayer_world.inventory import Stack

INPUT, FUEL, RESULT = range(3)
USUAL_COOK_TICKS = 200
COOLING_PER_TICK = 2
# By block, which is also the name of its window: the kind of recipe, and how fast fuel burns.
FURNACES = {"furnace": ("smelting", 1), "blast_furnace": ("blasting", 2), "smoker": ("smoking", 2)}


@cache
def cooking_recipes(data: GameData, kind: str) -> dict[str, Recipe]:
    """By the item that goes in."""
    return {item: r for r in data.recipes if r.kind == kind for item in r.ingredients[0] or ()}


class Furnace:
    def __init__(self, data: GameData, block: str = "furnace") -> None:
        self._items = data.items.by_name
        self.block = block
        kind, self._haste = FURNACES[block]
        self.recipes = cooking_recipes(data, kind)
        self.slots: list[Stack | None] = [None] * 3
        self.unrewarded: Counter[str] = Counter()  # results whose experience nobody has had
        self._fuel_left = 0
        self._fuel_total = 0
        self._progress = 0
        self._cook_ticks = 0
        self._last_input: str | None = None

    @property
    def lit(self) -> bool:
        return self._fuel_left > 0

    @property
    def properties(self) -> dict[int, int]:
        """The window's four numbers, by their ids on the wire."""
        return {0: self._fuel_left, 1: self._fuel_total, 2: self._progress, 3: self._cook_ticks}

    def contents(self) -> list[Stack]:
        return [stack for stack in self.slots if stack]

    def tick(self) -> None:
        self._notice_input()
        self._fuel_left = max(0, self._fuel_left - 1)
        if not self.lit and not (self.slots[INPUT] and self.slots[FUEL]):
            self._progress = max(0, self._progress - COOLING_PER_TICK)
            return
        recipe = self._workable_recipe()
        if recipe and not self.lit:
            self._light()
        if recipe and self.lit:
            self._cook(recipe)
        else:
            self._progress = 0

    def _notice_input(self) -> None:
        """Another kind of item starts from nothing."""
        item = stack.item if (stack := self.slots[INPUT]) else None
        if item and item != self._last_input:
            recipe = self.recipes.get(item)
            self._cook_ticks = recipe.ticks if recipe else USUAL_COOK_TICKS
            self._progress = 0
        self._last_input = item

    def _workable_recipe(self) -> Recipe | None:
        """The input's recipe, if the result slot has room for what it makes."""
        raw, done = self.slots[INPUT], self.slots[RESULT]
        recipe = self.recipes.get(raw.item) if raw else None
        if recipe is None or done is None:
            return recipe
        has_room = done.count + recipe.count <= self._items[done.item].stack_size
        return recipe if has_room and done.same_item(Stack(recipe.result, 1)) else None

    def _light(self) -> None:
        fuel = self.slots[FUEL]
        if fuel is None or not (kind := self._items[fuel.item]).fuel_ticks:
            return
        self._fuel_left = self._fuel_total = kind.fuel_ticks // self._haste
        remainder = Stack(kind.remainder, 1) if kind.remainder else None
        self.slots[FUEL] = resized(fuel, fuel.count - 1) or remainder

    def _cook(self, recipe: Recipe) -> None:
        self._progress += 1
        raw, done = self.slots[INPUT], self.slots[RESULT]
        if raw and self._progress >= self._cook_ticks:
            self._progress = 0
            self.unrewarded[recipe.result] += 1
            self.slots[INPUT] = resized(raw, raw.count - 1)
            self.slots[RESULT] = Stack(recipe.result, recipe.count + (done.count if done else 0))
