"""Each kind of window: its own slots, and where a shift-click sends a stack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aiplayer.sandbox.items.backpack import ARMOUR, GRID, Backpack, worn_in
from aiplayer.sandbox.items.clicks import BadClick, Menu
from aiplayer.sandbox.items.crafting import ResultSlot, crafted
from aiplayer.sandbox.items.furnace import FUEL, INPUT, RESULT, Furnace
from aiplayer.sandbox.items.slots import FULL_STACK, Slot
from aiplayer.sandbox.view.recipes import cuts
from aiplayer_protocol.features import Features
from aiplayer_world.gamedata import GameData, Recipe
from aiplayer_world.inventory import Stack

NOTHING_CHOSEN = -1


class PlayerMenu(Menu):
    """The window that is always open: a 2x2 grid, armour and the off hand."""

    kind = "player"

    def __init__(self, data: GameData, backpack: Backpack) -> None:
        grid = [Slot(data, backpack.slots, index) for index in GRID]
        self._armour = [
            Slot(data, backpack.slots, index, partial(_armour_capacity, index)) for index in ARMOUR
        ]
        self._result = ResultSlot(data, grid, partial(crafted, data, grid), self._stow)
        super().__init__(data, backpack, [self._result, *grid, *self._armour])
        self._slots.append(self._off_hand)
        self._grid = grid

    @property
    def slots(self) -> list[Stack | None]:
        slots = self._backpack.slots.copy()
        slots[0] = self._result.stack if any(slots[GRID.start : GRID.stop]) else None
        return slots

    def _destinations(self, slot: Slot, stack: Stack) -> list[Sequence[Slot]]:
        if isinstance(slot, ResultSlot):
            return [self._storage[::-1]]
        if slot in self._grid or slot in self._armour:
            return [self._storage]
        worn = [self._off_hand] if stack.item == "shield" else self._armour
        return [worn, self._usual_destination(slot)]


def _armour_capacity(index: int, item: str) -> int:
    return 1 if worn_in(item) == index else 0


class CraftingMenu(Menu):
    """A crafting table. Its grid belongs to the window, not to the block."""

    kind = "crafting"

    def __init__(self, data: GameData, backpack: Backpack) -> None:
        cells: list[Stack | None] = [None] * 9
        grid = [Slot(data, cells, index) for index in range(9)]
        result = ResultSlot(data, grid, partial(crafted, data, grid), self._stow)
        super().__init__(data, backpack, [result, *grid])
        self._grid = grid

    def _destinations(self, slot: Slot, stack: Stack) -> list[Sequence[Slot]]:
        if isinstance(slot, ResultSlot):
            return [self._storage[::-1]]
        if slot in self._grid:
            return [self._storage]
        return [self._grid, self._usual_destination(slot)]


class FurnaceMenu(Menu):
    def __init__(self, data: GameData, backpack: Backpack, furnace: Furnace) -> None:
        self.kind = furnace.block
        self._furnace = furnace
        own = [
            Slot(data, furnace.slots, INPUT),
            Slot(data, furnace.slots, FUEL, self._fuel_capacity),
            Slot(data, furnace.slots, RESULT, lambda item: 0),
        ]
        super().__init__(data, backpack, own)

    @property
    def properties(self) -> dict[int, int]:
        return self._furnace.properties

    def _fuel_capacity(self, item: str) -> int:
        if item == "bucket":
            return 1
        return FULL_STACK if self._items[item].fuel_ticks else 0

    def _destinations(self, slot: Slot, stack: Stack) -> list[Sequence[Slot]]:
        if slot is self._slots[RESULT]:
            return [self._storage[::-1]]
        if slot in self._storage and stack.item in self._furnace.recipes:
            return [[self._slots[INPUT]]]
        if slot in self._storage and self._items[stack.item].fuel_ticks:
            return [[self._slots[FUEL]]]
        return [self._usual_destination(slot)]


class ChestMenu(Menu):
    def __init__(
        self, data: GameData, backpack: Backpack, slots: Sequence[Slot], kind: str | None = None
    ) -> None:
        super().__init__(data, backpack, slots)
        self.kind = kind or f"generic_9x{len(slots) // 9}"

    def _destinations(self, slot: Slot, stack: Stack) -> list[Sequence[Slot]]:
        return [self._own if slot in self._storage else self._storage[::-1]]


class StonecutterMenu(Menu):
    kind = "stonecutter"

    def __init__(self, data: GameData, backpack: Backpack, features: Features) -> None:
        self._input = Slot(data, [None], 0)
        result = ResultSlot(data, [self._input], self._cut, self._stow)
        super().__init__(data, backpack, [self._input, result])
        self._grid = [self._input]
        self._cuts = cuts(data, features)
        self._offered: list[Recipe] = []
        self._chosen = NOTHING_CHOSEN

    @property
    def properties(self) -> dict[int, int]:
        return {0: self._chosen}

    def click(self, slot: int, button: int, mode: int) -> list[Stack]:
        thrown = super().click(slot, button, mode)
        # The choice is forgotten when the input runs out, or becomes another item.
        offered = self._cuts_of(self._input.stack)
        if offered != self._offered:
            self._offered, self._chosen = offered, NOTHING_CHOSEN
        return thrown

    def press(self, button: int) -> None:
        if not 0 <= button < len(self._offered):
            raise BadClick(f"the stonecutter shows no recipe {button}")
        self._chosen = button

    def _cuts_of(self, stack: Stack | None) -> list[Recipe]:
        return [cut for cut in self._cuts if stack and stack.item in (cut.ingredients[0] or ())]

    def _cut(self) -> Stack | None:
        if self._chosen == NOTHING_CHOSEN or self._input.stack is None:
            return None
        recipe = self._offered[self._chosen]
        return Stack(recipe.result, recipe.count)

    def _destinations(self, slot: Slot, stack: Stack) -> list[Sequence[Slot]]:
        if isinstance(slot, ResultSlot):
            return [self._storage[::-1]]
        if slot in self._storage and self._cuts_of(stack):
            return [self._grid]
        return [self._usual_destination(slot)]


class SmithingMenu(Menu):
    """Template, base and addition. The result keeps the wear and enchantments of the base."""

    kind = "smithing"

    def __init__(self, data: GameData, backpack: Backpack) -> None:
        self._recipes = [recipe for recipe in data.recipes if recipe.kind == "smithing"]
        cells: list[Stack | None] = [None] * 3
        inputs = [Slot(data, cells, index, partial(self._capacity, index)) for index in range(3)]
        super().__init__(
            data, backpack, [*inputs, ResultSlot(data, inputs, self._forge, self._stow)]
        )
        self._grid = inputs

    def _capacity(self, index: int, item: str) -> int:
        fits = any(item in (recipe.ingredients[index] or ()) for recipe in self._recipes)
        return FULL_STACK if fits else 0

    def _forge(self) -> Stack | None:
        stacks = [stack for slot in self._grid if (stack := slot.stack)]
        for recipe in self._recipes if len(stacks) == len(self._grid) else ():
            pairs = zip(stacks, recipe.ingredients, strict=True)
            if all(stack.item in (choices or ()) for stack, choices in pairs):
                return replace(stacks[1], item=recipe.result, count=recipe.count)
        return None

    def _destinations(self, slot: Slot, stack: Stack) -> list[Sequence[Slot]]:
        empty = [each for each in self._grid if each.stack is None and each.limit(stack)]
        if isinstance(slot, ResultSlot):
            return [self._storage[::-1]]
        return [empty if empty and slot in self._storage else self._usual_destination(slot)]
