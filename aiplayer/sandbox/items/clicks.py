"""What each click does in any window, by vanilla's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from aiplayer.sandbox.items.backpack import (
    HOTBAR,
    MAIN,
    OFF_HAND,
    Backpack,
    resized,
)
from aiplayer.sandbox.items.crafting import ResultSlot
from aiplayer.sandbox.items.slots import Slot, spread
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

PICKUP, SHIFT, SWAP, CLONE, THROW, DRAG, GATHER = range(7)
OUTSIDE = -999
BORDER = -1
OFF_HAND_BUTTON = 40
DRAG_START, DRAG_OVER, DRAG_END = range(3)

_BUTTONS = {
    PICKUP: (0, 1),
    SHIFT: (0, 1),
    SWAP: (*range(9), OFF_HAND_BUTTON),
    CLONE: (0, 1, 2),
    THROW: (0, 1),
    DRAG: (0, 1, 2, 4, 5, 6),  # the stage, plus 4 for the right button
    GATHER: (0, 1),
}


class BadClick(Exception):
    """A click that no real client sends. It changes nothing."""


class Menu(ABC):
    """A window: its own slots, then the player's main inventory and hotbar."""

    kind: str

    def __init__(self, data: GameData, backpack: Backpack, own: Sequence[Slot]) -> None:
        self._items = data.items.by_name
        self._backpack = backpack
        self._main = [Slot(data, backpack.slots, index) for index in MAIN]
        self._hotbar = [Slot(data, backpack.slots, index) for index in HOTBAR]
        self._off_hand = Slot(data, backpack.slots, OFF_HAND)
        self._storage = self._main + self._hotbar
        self._own = own
        self._slots = [*own, *self._storage]
        self._grid: Sequence[Slot] = ()
        self._thrown: list[Stack] = []
        self._dragged: list[Slot] | None = None
        self._drag_button = 0

    @property
    def slots(self) -> list[Stack | None]:
        return [slot.stack for slot in self._own] + self._backpack.slots[MAIN.start : HOTBAR.stop]

    @property
    def properties(self) -> dict[int, int]:
        return {}

    def click(self, slot: int, button: int, mode: int) -> list[Stack]:
        """Carry out a click, and return the stacks that it throws into the world."""
        if button not in _BUTTONS.get(mode, ()):
            raise BadClick(f"there is no click of mode {mode} with button {button}")
        if slot not in (OUTSIDE, BORDER) and not 0 <= slot < len(self._slots):
            raise BadClick(f"the {self.kind} window has no slot {slot}")
        target = self._slots[slot] if slot >= 0 else None
        if mode == DRAG:
            self._drag(target, *divmod(button, 4))
        elif self._dragged is not None:
            self._dragged = None  # any other click only breaks the drag off
        elif slot == OUTSIDE and mode in (PICKUP, SHIFT):
            self._throw_cursor(button)
        elif target and mode != CLONE:  # cloning is for creative mode
            acts: dict[int, Callable[[Slot, int], None]] = {
                PICKUP: self._pick_up,
                SHIFT: self._shift,
                SWAP: self._swap,
                THROW: self._throw,
                GATHER: self._gather,
            }
            acts[mode](target, button)
        return self._take_thrown()

    def press(self, button: int) -> None:
        raise BadClick(f"the {self.kind} window has no buttons")

    def close(self, stow: bool = True) -> list[Stack]:
        """Empty the cursor and the grid, into the backpack if `stow`, and return what is left."""
        cursor, self._backpack.cursor, self._dragged = self._backpack.cursor, None, None
        for stack in (cursor, *(slot.take() for slot in self._grid)):
            (self._stow if stow else self._let_fall)(stack)
        return self._take_thrown()

    @abstractmethod
    def _destinations(self, slot: Slot, stack: Stack) -> list[Sequence[Slot]]:
        """Where a shift-click sends a stack: to the first of these groups that takes any."""

    def _usual_destination(self, slot: Slot) -> Sequence[Slot]:
        if slot in self._main:
            return self._hotbar
        return self._main if slot in self._hotbar else self._storage

    def _stow(self, stack: Stack | None) -> None:
        self._let_fall(stack and self._backpack.add(stack))

    def _let_fall(self, stack: Stack | None) -> None:
        if stack:
            self._thrown.append(stack)

    def _take_thrown(self) -> list[Stack]:
        thrown, self._thrown = self._thrown, []
        return thrown

    def _throw_cursor(self, button: int) -> None:
        if cursor := self._backpack.cursor:
            count = 1 if button else cursor.count
            self._backpack.cursor = resized(cursor, cursor.count - count)
            self._let_fall(resized(cursor, count))

    def _pick_up(self, slot: Slot, button: int) -> None:
        cursor, there = self._backpack.cursor, slot.stack
        if cursor is None:
            if there:
                self._backpack.cursor = slot.take((there.count + 1) // 2 if button else there.count)
        elif there is None or slot.may_join(cursor):
            self._backpack.cursor = slot.put(cursor, 1 if button else cursor.count)
        elif there.same_item(cursor):
            self._top_up_cursor(slot)
        elif cursor.count <= slot.limit(cursor):
            self._backpack.cursor = slot.take()
            slot.put(cursor)

    def _top_up_cursor(self, slot: Slot) -> None:
        cursor, there = self._backpack.cursor, slot.stack
        if not (cursor and there and cursor.same_item(there)):
            return
        room = self._items[cursor.item].stack_size - cursor.count
        # A slot that takes nothing back gives all or nothing.
        if (slot.limit(there) or there.count <= room) and (taken := slot.take(room)):
            self._backpack.cursor = resized(cursor, cursor.count + taken.count)

    def _shift(self, slot: Slot, button: int) -> None:
        first = slot.stack
        while first and (stack := slot.stack) and stack.item == first.item:
            if not any(self._move(slot, stack, to) for to in self._destinations(slot, stack)):
                return

    def _move(self, slot: Slot, stack: Stack, destination: Sequence[Slot]) -> bool:
        rest = spread(stack, destination)
        if rest == stack:
            return False
        slot.take(stack.count - (rest.count if rest else 0))
        if isinstance(slot, ResultSlot):
            self._let_fall(rest)  # it is crafted whole, whether or not all of it fits
        return True

    def _swap(self, slot: Slot, button: int) -> None:
        key = self._off_hand if button == OFF_HAND_BUTTON else self._hotbar[button]
        if slot is key or (key.stack and not slot.limit(key.stack)):
            return
        incoming = key.take()
        outgoing = slot.take()
        if incoming and (rest := slot.put(incoming)):
            key.put(rest)
            self._stow(outgoing)
        elif outgoing:
            self._stow(key.put(outgoing))

    def _throw(self, slot: Slot, button: int) -> None:
        first = slot.stack
        if self._backpack.cursor or first is None:
            return
        self._let_fall(slot.take(first.count if button else 1))
        while button and (stack := slot.stack) and stack.item == first.item:
            self._let_fall(slot.take())

    def _gather(self, clicked: Slot, button: int) -> None:
        if clicked.stack:
            return
        slots = [slot for slot in self._slots if not isinstance(slot, ResultSlot)]
        for slot in sorted(reversed(slots) if button else slots, key=self._has_full_stack):
            self._top_up_cursor(slot)

    def _has_full_stack(self, slot: Slot) -> bool:
        stack = slot.stack
        return stack is not None and stack.count == self._items[stack.item].stack_size

    def _drag(self, slot: Slot | None, button: int, stage: int) -> None:
        cursor, dragged = self._backpack.cursor, self._dragged
        if cursor is None or (dragged is None) != (stage == DRAG_START):
            self._dragged = None
        elif dragged is None:
            self._dragged, self._drag_button = [], button
        elif stage == DRAG_END:
            self._dragged = None
            self._share_out(cursor, dragged)
        elif slot and slot not in dragged and slot.may_join(cursor) and cursor.count > len(dragged):
            dragged.append(slot)

    def _share_out(self, cursor: Stack, slots: list[Slot]) -> None:
        for slot in slots:
            if left := self._backpack.cursor:
                share = 1 if self._drag_button else cursor.count // len(slots)
                self._backpack.cursor = slot.put(left, share)
