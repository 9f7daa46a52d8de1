"""One place in a window, and what may go in and come out."""

from collections.abc import Callable, Iterable

from aiplayer.sandbox.items.backpack import resized
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

FULL_STACK = 64


class Slot:
    """A view of one cell of a backpack, a grid or a furnace.

    `capacity` says how many of an item the slot takes; 0 refuses it.
    """

    def __init__(
        self,
        data: GameData,
        cells: list[Stack | None],
        index: int,
        capacity: Callable[[str], int] = lambda item: FULL_STACK,
    ) -> None:
        self._items = data.items.by_name
        self._cells = cells
        self._index = index
        self._capacity = capacity

    @property
    def stack(self) -> Stack | None:
        return self._cells[self._index]

    def limit(self, stack: Stack) -> int:
        return min(self._capacity(stack.item), self._items[stack.item].stack_size)

    def may_join(self, stack: Stack) -> bool:
        """Whether the stack belongs here beside what the slot has, be there room or not."""
        return self.limit(stack) > 0 and (self.stack is None or self.stack.same_item(stack))

    def put(self, stack: Stack, most: int = FULL_STACK) -> Stack | None:
        """Add up to `most` items of a stack, and return the rest."""
        if not self.may_join(stack):
            return stack
        have = self.stack.count if self.stack else 0
        moved = min(most, stack.count, self.limit(stack) - have)
        self._cells[self._index] = resized(stack, have + moved)
        return resized(stack, stack.count - moved)

    def take(self, most: int = FULL_STACK) -> Stack | None:
        stack = self.stack
        if stack is None:
            return None
        self._cells[self._index] = resized(stack, stack.count - most)
        return resized(stack, min(most, stack.count))


def spread(stack: Stack, slots: Iterable[Slot]) -> Stack | None:
    """Top up begun stacks, then fill empty slots, each in the order given. Returns the rest."""
    for slot in sorted(slots, key=lambda slot: slot.stack is None):
        rest = slot.put(stack)
        if rest is None:
            return None
        stack = rest
    return stack
