"""What a player carries, as the server knows it."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from aiplayer.sandbox.items.components import components_of
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

# Slots are numbered as in the player's own window.
GRID = range(1, 5)
ARMOUR = range(5, 9)
MAIN = range(9, 36)
HOTBAR = range(36, 45)
OFF_HAND = 45
CHEST_SLOTS = 27

# How the names of what is worn end, from head to feet.
_WORN = (
    ("_helmet", "_head", "_skull", "carved_pumpkin"),
    ("_chestplate", "elytra"),
    ("_leggings",),
    ("_boots",),
)


def worn_in(item: str) -> int | None:
    """The armour slot that takes an item."""
    return next((i for i, ends in zip(ARMOUR, _WORN, strict=True) if item.endswith(ends)), None)


def stacks_of(data: GameData, items: Mapping[str, int]) -> Iterator[Stack]:
    """What a scenario asks for, in stacks of a lawful size."""
    for name, count in items.items():
        item = data.items.by_name.get(name)
        if item is None or name == "air":
            raise ValueError(f"there is no item {name!r} in {data.name}")
        if count < 1:
            raise ValueError(f"cannot give {count} {name}: the count must be 1 or more")
        for given in range(0, count, item.stack_size):
            yield Stack(name, min(item.stack_size, count - given))


def resized(stack: Stack, count: int) -> Stack | None:
    return replace(stack, count=count) if count > 0 else None


class Backpack:
    """A player's 46 slots and cursor. Slot 0, the crafting result, is only ever shown."""

    def __init__(self, data: GameData) -> None:
        self._items = data.items.by_name
        self.slots: list[Stack | None] = [None] * (OFF_HAND + 1)
        self.cursor: Stack | None = None
        self.ender_chest: list[Stack | None] = [None] * CHEST_SLOTS  # kept through a death
        self.selected = 0
        self.luck = Random(0)  # for Unbreaking
        self._off_handed = False

    @property
    def hand(self) -> int:
        """The slot that acts: that of the main hand, but within `using`."""
        return OFF_HAND if self._off_handed else HOTBAR[self.selected]

    @property
    def held(self) -> Stack | None:
        return self.slots[self.hand]

    @contextmanager
    def using(self, *, off_hand: bool) -> Iterator[None]:
        """For one act, so that every rule about what is held serves both hands."""
        before, self._off_handed = self._off_handed, off_hand
        try:
            yield
        finally:
            self._off_handed = before

    def add(self, stack: Stack) -> Stack | None:
        """Take in a stack as picking it up does, and return what does not fit."""
        limit = self._items[stack.item].stack_size
        order = (HOTBAR[self.selected], OFF_HAND, *HOTBAR, *MAIN)
        begun = [i for i in order if (there := self.slots[i]) and there.same_item(stack)]
        empty = [i for i in (*HOTBAR, *MAIN) if self.slots[i] is None]
        left = stack.count
        for index in begun + empty:
            there = self.slots[index]
            have = there.count if there else 0
            moved = min(left, limit - have)
            if moved > 0:
                self.slots[index] = resized(stack, have + moved)
                left -= moved
        return resized(stack, left)

    def take_held(self, count: int) -> Stack | None:
        """Remove up to `count` items from the hand, and return them."""
        held = self.held
        if held is None:
            return None
        self.slots[self.hand] = resized(held, held.count - count)
        return resized(held, min(count, held.count))

    def swap_held(self, index: int) -> None:
        hand = self.hand
        self.slots[hand], self.slots[index] = self.slots[index], self.slots[hand]

    def wear_held(self, points: int = 1) -> None:
        self.wear(self.hand, points)

    def wear(self, index: int, points: int) -> None:
        """Damage what is in a slot, if it can be. It breaks when its durability is used up."""
        stack = self.slots[index]
        if stack is None or "unbreakable" in components_of(stack):
            return
        item = self._items[stack.item]
        if level := stack.enchantment("unbreaking"):
            # From the enchantment's data: the chance that it saves a point.
            saves = 2 * level / (5 * level + 5) if item.armour else level / (level + 1)
            points = sum(self.luck.random() >= saves for _ in range(points))
        if item.durability and points:
            damage = stack.damage + points
            self.slots[index] = replace(stack, damage=damage) if damage < item.durability else None

    def remove(self, items: Container[str], most: int) -> None:
        """In the order in which `clear` goes through the slots."""
        for index in (*HOTBAR, *MAIN, *reversed(ARMOUR), OFF_HAND, *GRID):
            if (stack := self.slots[index]) and stack.item in items:
                self.slots[index] = resized(stack, stack.count - most)
                most = max(0, most - stack.count)
        if self.cursor and self.cursor.item in items:
            self.cursor = resized(self.cursor, self.cursor.count - most)

    def units(self) -> Counter[Stack]:
        """How many are carried of each item with its components, keyed by a stack of one."""
        units: Counter[Stack] = Counter()
        for stack in self._stacks():
            units[replace(stack, count=1)] += stack.count
        return units

    def counts(self) -> Counter[str]:
        """Everything carried, with the armour, the small grid and the cursor."""
        counts: Counter[str] = Counter()
        for stack in self._stacks():
            counts[stack.item] += stack.count
        return counts

    def clear(self) -> list[Stack]:
        """Give up everything, as on death."""
        stacks = self._stacks()
        self.slots[:] = [None] * len(self.slots)
        self.cursor = None
        return stacks

    def _stacks(self) -> list[Stack]:
        return [stack for stack in (*self.slots, self.cursor) if stack]
