"""The work at one open chest: out with what does not belong, in with what does, and all in rows."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from aiplayer.capabilities.storage import chests, hauls
from aiplayer.capabilities.storage.item_classes import shelf_of
from aiplayer.skills.actor import Actor
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

SPARE = 1  # slots of the backpack, without which nothing could be swapped with a full chest

Slots = Sequence[Stack | None]


def surplus(data: GameData, slots: Slots, wanted: Mapping[str, int]) -> list[int]:
    """The slots whose stacks belong elsewhere, or would fit on others of their kind."""
    counts, stacks = Counter[str](), Counter[str]()
    filled = [(slot, stack) for slot, stack in enumerate(slots) if stack]
    going = []
    for slot, stack in sorted(filled, key=lambda entry: -entry[1].count):
        key, size = stack.key, 1 if stack.digest else data.items.of(stack.item).stack_size
        most = wanted.get(key, 0)
        if counts[key] + stack.count <= most and stacks[key] < math.ceil(most / size):
            counts[key] += stack.count
            stacks[key] += 1
        else:
            going.append(slot)
    return going


def is_in_rows(data: GameData, slots: Slots) -> bool:
    keys = [stack.key for stack in slots if stack]
    return all(slots[: len(keys)]) and keys == sorted(keys, key=partial(_place_in_a_row, data))


def _place_in_a_row(data: GameData, key: str) -> tuple[str, int, str]:
    """The game numbers its items much as the creative menu shows them."""
    item = key.partition("[")[0]
    return shelf_of(data, item), data.items.of(item).id, key


class ChestVisit:
    def __init__(self, actor: Actor, pos: Pos, wanted: Counter[str]) -> None:
        self._actor, self._pos, self._wanted = actor, pos, wanted
        self._window = actor.inventory.window
        self._in_rows = sorted(wanted, key=partial(_place_in_a_row, actor.data))

    @property
    def slots(self) -> Slots:
        return self._window.slots[: self._window.storage.start]

    async def run(self, flows: Mapping[str, float]) -> None:
        """Of more than it can carry, it takes the keys with the greatest flow first.

        One that has none only has to be merged, and takes no room for long.
        """
        actor = self._actor
        for _ in range(2 * len(self.slots)):
            before, going = self.slots, surplus(actor.data, self.slots, self._wanted)
            if await self._finish_at_once(going):
                break
            await self._put_in()
            ranks = {n: -flows.get(it.key, math.inf) for n, it in enumerate(self.slots) if it}
            going = sorted(surplus(actor.data, self.slots, self._wanted), key=ranks.__getitem__)
            free = actor.inventory.free_slots()
            await hauls.lift(actor, self._pos, going[: max(free - SPARE, min(free, self._waiting))])
            if self.slots == before:
                break
        if not self._lacking() and not surplus(actor.data, self.slots, self._wanted):
            await self._arrange()

    def _lacking(self) -> Counter[str]:
        return self._wanted - hauls.by_key(chests.stacks_in(self._window))

    @property
    def _waiting(self) -> bool:
        """Whether it carries anything for which the chest has as yet no room."""
        return bool(self._lacking() & self._actor.landmarks.hauled())

    async def _put_in(self) -> None:
        due = self._lacking() & self._actor.landmarks.hauled()
        free, fitting = self.slots.count(None), {}
        for key in filter(due.get, self._in_rows):
            size = self._size(key)
            on_top = sum(size - it.count for it in self.slots if it and it.key == key)
            fitting[key] = min(due[key], on_top + free * size)
            free -= math.ceil(max(0, fitting[key] - on_top) / size)
        await hauls.shelve(self._actor, self._pos, fitting)

    async def _finish_at_once(self, going: list[int]) -> bool:
        """If it carries all that is lacking, that can go straight to its place in the rows."""
        lifted = sorted({*going, *(slot for slot in self._out_of_place() if self.slots[slot])})
        room = self._actor.inventory.free_slots() - SPARE
        if self._lacking() - self._actor.landmarks.hauled() or len(lifted) > room:
            return False
        await hauls.lift(self._actor, self._pos, lifted)
        await self._put_in()
        return True

    async def _arrange(self) -> None:
        """A shift-click fills the first empty slot, so the rows are put right from the start."""
        for _ in self.slots:
            before, rows = self.slots, self._rows()
            wrong, lifted = self._out_of_place(), set[int]()
            by_key: dict[str, list[int]] = defaultdict(list)
            for slot in wrong:
                if stack := before[slot]:
                    by_key[stack.key].append(slot)
            for slot in (slot for slot in wrong if slot < len(rows) and by_key[rows[slot]]):
                more = {by_key[rows[slot]].pop(), *([slot] if before[slot] else [])}
                if len(lifted | more) > self._actor.inventory.free_slots():
                    break
                lifted |= more
            await hauls.lift(self._actor, self._pos, sorted(lifted))
            await self._put_in()
            if self.slots == before:
                return

    def _rows(self) -> list[str]:
        """The key that belongs in each slot."""
        stacks = {key: math.ceil(self._wanted[key] / self._size(key)) for key in self._in_rows}
        return list(Counter(stacks).elements())

    def _out_of_place(self) -> list[int]:
        rows = dict(enumerate(self._rows()))
        return [slot for slot, it in enumerate(self.slots) if (it and it.key) != rows.get(slot)]

    def _size(self, key: str) -> int:
        return self._actor.data.items.of(key.partition("[")[0]).stack_size
