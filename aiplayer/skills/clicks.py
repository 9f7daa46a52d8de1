"""Moving items about in a window. Only the server's answer says what a click did."""

import math
from collections.abc import Callable, Sequence

from aiplayer.client.body import Click
from aiplayer.skills import kit
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from pathfinding.throws import clearest_yaw
from world.inventory import Stack

ANSWER_TICKS = 200  # the longest that a server may take, as when it stalls to make terrain
_CLICKS_PER_TICK = 6  # well under the packet rate at which Paper kicks
_STRAGGLER_TICKS = 10
_ROOM_TO_SPARE = 3  # slots; rubble lying about fills the first that comes free
LEFT, RIGHT = 0, 1
ONE, WHOLE_STACK = 0, 1  # the buttons of a throw

Press = tuple[int, int, Click]  # slot, button, mode


async def click(actor: Actor, presses: Sequence[Press]) -> None:
    """Send the clicks without waiting between them, then wait for the last one's answer."""
    if not actor.body.can_click:
        raise Failure(Reason.UNREADABLE)
    window = actor.inventory.window
    answered = window.syncs + len(presses)
    for number, press in enumerate(presses):
        if number and number % _CLICKS_PER_TICK == 0:
            await actor.pause()
        if actor.inventory.window is not window:
            break
        actor.body.click(*press)
    await actor.until(
        lambda: window.syncs >= answered or actor.inventory.window is not window, ANSWER_TICKS
    )
    if window.syncs < answered:
        raise Failure(Reason.NO_ANSWER)
    # A resync that nobody asked for passes for an answer, and the last one is then still to come.
    await actor.until(lambda: actor.inventory.cursor is None, _STRAGGLER_TICKS)


def slots_with(actor: Actor, item: str) -> list[int]:
    """Storage slots that hold the item: plain and worn ones first, then small stacks."""
    window = actor.inventory.window
    held = [(slot, stack) for slot in window.storage if (stack := window.slots[slot])]
    held.sort(key=lambda entry: (entry[1].custom, -entry[1].damage, entry[1].count))
    return [slot for slot, stack in held if stack.item == item]


async def distribute(actor: Actor, item: str, targets: Sequence[int], each: int) -> None:
    """Put `each` of an item from storage into every one of the target slots."""
    slots = actor.inventory.window.slots
    owed = dict.fromkeys(targets, each)
    presses: list[Press] = []
    for source in slots_with(actor, item):
        if not any(owed.values()):
            break
        carried = stack.count if (stack := slots[source]) else 0
        presses.append((source, LEFT, Click.PICKUP))
        for target in owed:
            share = min(owed[target], carried)
            if share == carried > 0:
                presses.append((target, LEFT, Click.PICKUP))
            else:
                presses += [(target, RIGHT, Click.PICKUP)] * share
            owed[target] -= share
            carried -= share
        if carried:
            presses.append((source, LEFT, Click.PICKUP))
    if any(owed.values()):
        raise Failure(Reason.MISSING, item=item)
    await click(actor, presses)


async def take(actor: Actor, slot: int) -> bool:
    """Move a slot's contents into storage. False if none of it arrived there."""
    stack = actor.inventory.window.slots[slot]
    if stack is None:
        return False
    await make_room_for(actor, stack.item, stack.count)
    before = actor.inventory.count(stack.item)
    await click(actor, [(slot, LEFT, Click.SHIFT)])
    return await actor.until(lambda: actor.inventory.count(stack.item) > before, 20)


async def hold(actor: Actor, suits: Callable[[Stack | None], bool]) -> bool:
    """Get a suitable stack into the hand. False if the backpack has none."""
    inventory, window = actor.inventory, actor.inventory.player
    if suits(inventory.held):
        return True
    source = next((slot for slot in reversed(window.storage) if suits(window.slots[slot])), None)
    if source is None:
        return False
    if source not in window.hotbar:
        items = actor.data.items.by_name
        target = min(
            window.hotbar,
            key=lambda s: (1 + bool(items[held.item].tool)) if (held := window.slots[s]) else 0,
        )
        # Plain clicks, because some servers cannot swap two full slots.
        swap = (source, target, source) if window.slots[target] else (source, target)
        await click(actor, [(slot, LEFT, Click.PICKUP) for slot in swap])
        source = target
    actor.body.select(window.hotbar.index(source))
    return suits(inventory.held)


async def hold_item(actor: Actor, item: str) -> None:
    if not await hold(actor, lambda stack: stack is not None and stack.item == item):
        raise Failure(Reason.MISSING, item=item)


async def make_room(actor: Actor, slots: int = 1) -> None:
    """Have that many slots free if junk allows, throwing it where it will not be picked up."""
    short = slots - actor.inventory.free_slots()
    if short > 0 and (junk := kit.junk_slots(actor)[: short + _ROOM_TO_SPARE]):
        motion = actor.world.motion
        look = motion.yaw, motion.pitch
        actor.body.look(clearest_yaw(actor.grid, motion.position, motion.yaw + 180), 0)
        await actor.pause()
        await click(actor, [(slot, WHOLE_STACK, Click.THROW) for slot in junk])
        actor.body.look(*look)


async def make_room_for(actor: Actor, item: str, count: int) -> None:
    if (short := count - room_for(actor, item)) > 0:
        slots = math.ceil(short / actor.data.items.by_name[item].stack_size)
        await make_room(actor, actor.inventory.free_slots() + slots)


def room_for(actor: Actor, item: str) -> int:
    """How many more of an item the backpack can take."""
    size = actor.data.items.by_name[item].stack_size
    begun = [stack for stack in kit.stacks(actor) if stack == Stack(item, stack.count)]
    return (actor.inventory.free_slots() + len(begun)) * size - sum(s.count for s in begun)


def has_room_for(actor: Actor, items: frozenset[str]) -> bool:
    begun = (item for item in items if actor.inventory.count(item))
    return actor.inventory.free_slots() > 0 or any(room_for(actor, item) > 0 for item in begun)
