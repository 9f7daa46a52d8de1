"""Hauls: stacks on their way from one chest to another. They are never the bot's.

`landmarks.hauls` says what it has from each chest. It changes when the ledger closes a transfer, so
the two are stored together. Stacks go by their whole key, so a worn tool is not taken for another.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from aiplayer.capabilities.storage import chests
from aiplayer.client.body import Click
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks
from aiplayer.skills.inventory.transfers import Transfer, TransferKind
from aiplayer.skills.routine import Stopped
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack
from aiplayer_world.landmarks import Atlas, Landmarks


def enter(atlas: Atlas, transfer: Transfer) -> None:
    """Call when the ledger has closed one."""
    if key := transfer.key:
        marks = atlas.of(transfer.place.dimension)
        if transfer.move is TransferKind.SHELVE:
            strike_out(marks, key, transfer.arrived + sum(loss.count for loss in transfer.losses))
        elif transfer.arrived:
            taken = marks.hauls.setdefault(transfer.place.pos, {})
            taken[key] = taken.get(key, 0) + transfer.arrived


def strike_out(marks: Landmarks, key: str, count: int) -> None:
    """A chest stays listed until all is put away: between them, those listed have room for it."""
    for pos, taken in marks.hauls.items():
        if part := min(count, taken.get(key, 0)):
            marks.hauls[pos], count = dict(Counter(taken) - Counter({key: part})), count - part
    if not any(marks.hauls.values()):
        marks.hauls.clear()


def by_key(stacks: Sequence[Stack]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in stacks:
        counts[stack.key] += stack.count
    return counts


def stacks_of(actor: Actor) -> list[Stack]:
    """What it is carrying, less any of its own that has merged with that."""
    hauled, stacks = actor.landmarks.hauled(), []
    for stack in carried.stacks(actor):
        if (count := min(stack.count, hauled[stack.key])) > 0:
            stacks.append(replace(stack, count=count))
            hauled[stack.key] -= count
    return stacks


def write_off_what_is_gone(actor: Actor) -> None:
    """As after a death."""
    gone = actor.landmarks.hauled() - by_key(carried.everything(actor))
    for key, count in gone.items():
        strike_out(actor.landmarks, key, count)
    if gone:
        actor.note("say", saying="haul_lost", contents=chests.as_stacks(gone))


async def lift(actor: Actor, pos: Pos, slots: Sequence[int]) -> None:
    """Take these stacks out of the open chest. The backpack must have room for them."""
    await _shift(actor, TransferKind.LIFT, pos, slots)


async def shelve(actor: Actor, pos: Pos, wanted: Mapping[str, int]) -> None:
    """Put so many of each key into the open chest, in this order, and none of the bot's own."""
    window, hauled, slots = actor.inventory.window, actor.landmarks.hauled(), list[int]()
    held = [(slot, it, it.key) for slot in window.storage if (it := window.slots[slot])]
    held.sort(key=lambda entry: -entry[1].count)
    for key, count in wanted.items():
        left, larger = min(count, hauled[key]), None
        for slot, stack, _ in (entry for entry in held if entry[2] == key):
            if stack.count <= left:
                slots.append(slot)
                left -= stack.count
            else:
                larger = slot
        if left and larger is not None:  # it has merged with more of its kind
            await _shift(actor, TransferKind.SHELVE, pos, slots)
            await _shelve_part(actor, pos, larger, left)
            slots = []
    await _shift(actor, TransferKind.SHELVE, pos, slots)


async def _shift(actor: Actor, kind: TransferKind, pos: Pos, slots: Sequence[int]) -> None:
    """Shift-clicks put nothing on the cursor, so a lost connection spills nothing."""
    window = actor.inventory.window
    if stacks := [stack for slot in slots if (stack := window.slots[slot])]:
        with _written_down(actor, kind, pos, stacks):
            try:
                await clicks.click(actor, [(slot, clicks.LEFT, Click.SHIFT) for slot in slots])
            except Stopped:
                await clicks.answered(actor, window)
                raise


async def _shelve_part(actor: Actor, pos: Pos, slot: int, count: int) -> None:
    window = actor.inventory.window
    while count > 0 and (stack := window.slots[slot]):
        part = replace(stack, count=count)
        with _written_down(actor, TransferKind.SHELVE, pos, [part], by_cursor=True):
            moved = await clicks.move(actor, slot, chests.own_slots(window), count, Counter())
        count -= moved or count


@contextmanager
def _written_down(
    actor: Actor, kind: TransferKind, pos: Pos, stacks: Sequence[Stack], by_cursor: bool = False
) -> Iterator[None]:
    """One transfer for each key. With no answer, they stay open."""
    window, ledger, place = actor.inventory.window, actor.ledger, actor.located(pos)
    if actor.inventory.open is None:
        raise Failure(Reason.NO_ANSWER)
    held, stored = by_key(actor.inventory.stacks()), by_key(chests.stacks_in(window))
    items = {stack.key: stack.item for stack in stacks}
    transfers = {
        key: Transfer(
            kind,
            items[key],
            count,
            place,
            held[key],
            stored=stored[key],
            by_cursor=by_cursor,
            key=key,
        )
        for key, count in by_key(stacks).items()
    }
    with ledger.making(*transfers.values()):
        try:
            yield
        finally:
            if window.syncs >= window.syncs_due:
                held = by_key(actor.inventory.stacks())
                with ledger.as_one_entry():
                    for key, transfer in transfers.items():
                        ledger.close(
                            transfer, min(transfer.seen_in(held[key]) or 0, transfer.count)
                        )
