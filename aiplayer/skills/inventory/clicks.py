"""Moving items about in a window. Only the server's answer says what a click did."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from aiplayer.client.body import OUTSIDE, Click
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, junk, ownership
from aiplayer.skills.inventory.ownership import Use
from aiplayer.skills.routine import Stopped
from aiplayer_pathfinding.sites.throws import clearest_yaw
from aiplayer_world.inventory import OFF_HAND, Stack, Window

ANSWER_TICKS = 200  # the longest that a server may take, as when it stalls to make terrain
_CLICKS_PER_TICK = 6  # well under the packet rate at which Paper kicks
_STRAGGLER_TICKS, _ARRIVAL_TICKS = 10, 20
_ROOM_TO_SPARE = 3  # slots; rubble lying about fills the first that comes free
LEFT, RIGHT = 0, 1
ONE, WHOLE_STACK = 0, 1  # the buttons of a throw

Press = tuple[int, int, Click]  # slot, button, mode


async def click(actor: Actor, presses: Sequence[Press], per_tick: int = _CLICKS_PER_TICK) -> None:
    """Send the clicks without waiting between them, then wait for the last one's answer."""
    if not actor.body.can_click:
        raise Failure(Reason.UNREADABLE)
    window = actor.inventory.window
    # A stopped routine may have left clicks under way. The backpack's window outlasts deaths, in
    # which clicks go unanswered, so there the count starts afresh.
    window.syncs_due = max(window.syncs, window.syncs_due if window.id else 0)
    for number, press in enumerate(presses):
        if number and number % per_tick == 0:
            await actor.pause()
        await actor.until(actor.body.halt, ANSWER_TICKS)  # anti-cheat drops a click on the move
        if actor.inventory.window is not window:
            raise Failure(Reason.NO_ANSWER)
        actor.body.click(*press)
        window.syncs_due += 1
    sent = actor.world.tick
    if not await answered(actor, window):
        raise Failure(Reason.NO_ANSWER)
    if presses:
        actor.connection.answered_after(actor.world.tick - sent)
    # A resync that nobody asked for passes for an answer, and the last one is then still to come.
    await actor.until(lambda: actor.inventory.cursor is None, _STRAGGLER_TICKS)


async def answered(actor: Actor, window: Window) -> bool:
    """Wait for the answers to all clicks so far. False if the window closes, or none comes."""
    await actor.until(
        lambda: window.syncs >= window.syncs_due or actor.inventory.window is not window,
        ANSWER_TICKS,
    )
    return window.syncs >= window.syncs_due


async def refresh(actor: Actor) -> None:
    """Have the window as it is after all that was sent so far, by a click that does nothing."""
    await click(actor, [(OUTSIDE, LEFT, Click.PICKUP)])


def slots_with(actor: Actor, item: str, among: range | None = None) -> list[int]:
    """Slots that hold the item, by default those carried: plain and worn first, then small ones."""
    window = actor.inventory.window
    held = [(slot, stack) for slot in among or window.carried if (stack := window.slots[slot])]
    held.sort(key=lambda entry: _spending_order(entry[1]))
    return [slot for slot, stack in held if stack.item == item]


def _spending_order(stack: Stack) -> tuple[bool, int, int, int]:
    return not stack.plain, -stack.damage, stack.repair_cost, stack.count


def portions_to_give(actor: Actor, item: str, count: int) -> list[tuple[int, Stack]]:
    """The slots that make up a count of the item, each with the part of its stack that goes.

    First what was drawn from a chest for the order; then of several tools the least worn, and one
    that is not plain last.
    """
    slots = actor.inventory.window.slots
    held = [(slot, it) for slot in slots_with(actor, item) if (it := slots[slot])]
    held.sort(key=lambda entry: _giving_order(entry[1]))
    drawn, taken = actor.job.drawn.copy(), Counter[int]()
    for slot, stack in held:
        if share := min(drawn[stack.variant.key], stack.count, count - taken.total()):
            taken[slot] = share
            drawn[stack.variant.key] -= share
    for slot, stack in held:
        taken[slot] += min(stack.count - taken[slot], count - taken.total())
    stacks = dict(held)
    return [(slot, replace(stacks[slot], count=share)) for slot, share in taken.items() if share]


def _giving_order(stack: Stack) -> tuple[bool, bool, int]:
    return not stack.plain, stack.keepsake, stack.damage


async def distribute(actor: Actor, item: str, targets: Sequence[int], each: int) -> None:
    """Put `each` of an item from storage into every one of the target slots.

    A click swaps two stacks that will not merge, so a target is only ever given more of the same.
    """
    slots, free = actor.inventory.window.slots, ownership.at_its_disposal(actor)
    owed = dict.fromkeys(targets, each)
    begun = {slot: it for slot in targets if (it := slots[slot]) and it.item == item}
    presses: list[Press] = []
    for source in slots_with(actor, item):
        stack = slots[source]
        if stack is None or stack not in free or not ownership.may(actor, stack, Use.SPEND):
            continue
        takers = [slot for slot in owed if owed[slot] and begun.get(slot, stack).same_item(stack)]
        if not takers:
            continue
        lifted = stack.count
        presses.append((source, LEFT, Click.PICKUP))
        for target in takers:
            if share := min(owed[target], lifted):
                begun[target] = stack
            if share == lifted > 0:
                presses.append((target, LEFT, Click.PICKUP))
            elif share > lifted - share + 2:  # fewer clicks to put back what is too much
                presses += [(source, RIGHT, Click.PICKUP)] * (lifted - share)
                presses += [(target, LEFT, Click.PICKUP), (source, LEFT, Click.PICKUP)]
            else:
                presses += [(target, RIGHT, Click.PICKUP)] * share
            owed[target] -= share
            lifted -= share
        if lifted:
            presses.append((source, LEFT, Click.PICKUP))
    if any(owed.values()):
        raise Failure(Reason.MISSING, item=item)
    await click(actor, presses)


async def move(actor: Actor, source: int, targets: range, most: int, moved: Counter[str]) -> int:
    """Move up to `most` of one stack across the window. What the server confirms goes in `moved`.

    The clicks all go in one tick, so that a stop never finds the stack on the cursor.
    """
    inventory, window = actor.inventory, actor.inventory.window
    if inventory.open is None or (stack := window.slots[source]) is None:
        raise Failure(Reason.NO_ANSWER)
    size = carried.kind_of(actor, stack).stack_size
    room = {
        slot: size - (there.count if there else 0)
        for slot in targets
        if (there := window.slots[slot]) is None or (there.count < size and _joins(stack, there))
    }
    if stack.count <= most:
        presses = [(source, LEFT, Click.SHIFT)]
    elif room:
        target = min(room, key=room.__getitem__)
        presses = _split(source, stack.count, target, min(most, room[target]))
    else:
        return 0

    def among(slots: Iterable[Stack | None]) -> int:
        return sum(each.count for each in slots if each and each.same_item(stack))

    before = among(window.slots[slot] for slot in targets)
    try:
        await click(actor, presses, per_tick=len(presses))
    except Stopped:
        await answered(actor, window)
        raise
    finally:
        count = stack.count - among((window.slots[source], inventory.cursor))
        if source in window.storage:  # a pickup may have filled the slot again meanwhile
            arrived = among(window.slots[slot] for slot in targets) - before
            count = max(count, min(arrived, most, stack.count))
        if count > 0:
            moved[stack.item] += count
    return max(count, 0)


def _joins(stack: Stack, there: Stack) -> bool:
    """Whether they are sure to merge. Among the components in a digest may be the stack size."""
    return stack.same_item(there) and not stack.digest


def _split(source: int, held: int, target: int, count: int) -> list[Press]:
    """The fewest clicks that put `count` of a larger stack in the target: 33 at most."""
    all_of, one_of = (source, LEFT, Click.PICKUP), (source, RIGHT, Click.PICKUP)
    half = math.ceil(held / 2)  # what the other button picks up
    lift, lifted = (one_of, half) if count <= half else (all_of, held)
    by_putting_back = [lift, *[one_of] * (lifted - count), (target, LEFT, Click.PICKUP)]
    one_by_one = [all_of, *[(target, RIGHT, Click.PICKUP)] * count, all_of]
    return min(by_putting_back, one_by_one, key=len)


async def take(actor: Actor, slot: int) -> bool:
    """Move a slot's contents into storage. False if none of it arrived there."""
    stack = actor.inventory.window.slots[slot]
    if stack is None:
        return False
    if room_for(actor, stack) < stack.count:
        await make_room(actor)
    before = actor.inventory.count(stack.item)
    await click(actor, [(slot, LEFT, Click.SHIFT)])
    return await actor.until(lambda: actor.inventory.count(stack.item) > before, _ARRIVAL_TICKS)


async def swap(actor: Actor, source: int, target: int) -> None:
    """By plain clicks, because some servers cannot swap two full slots in one."""
    slots = (source, target, source) if actor.inventory.window.slots[target] else (source, target)
    await click(actor, [(slot, LEFT, Click.PICKUP) for slot in slots])


async def hold(actor: Actor, suits: Callable[[Stack | None], bool]) -> bool:
    """Get a suitable stack into the hand. False if the backpack has none."""
    inventory, window = actor.inventory, actor.inventory.player
    if suits(inventory.held):
        return True
    sources = (*reversed(window.storage), *([OFF_HAND] if inventory.off_hand else ()))
    source = next((slot for slot in sources if suits(window.slots[slot])), None)
    if source is None:
        return False
    if source not in window.hotbar:
        target = min(window.hotbar, key=lambda slot: _use_at_hand(actor, window.slots[slot]))
        if inventory.open:  # it opened late, for a routine that had stopped by then
            actor.body.close_window()
        await swap(actor, source, target)
        source = target
    actor.body.select(window.hotbar.index(source))
    return suits(inventory.held)


def _use_at_hand(actor: Actor, stack: Stack | None) -> int:
    """What gives way on the hotbar: an empty slot first, and a tool last."""
    return 0 if stack is None else 2 if carried.kind_of(actor, stack).tool else 1


async def hold_item(actor: Actor, item: str, *, ordered: bool = False) -> None:
    """One that may be spent. If there is none, and the owner has `ordered` this, any will do."""

    def fit_to(use: Use) -> Callable[[Stack | None], bool]:
        return lambda it: bool(it and it.item == item and ownership.may(actor, it, use))

    if await hold(actor, fit_to(Use.SPEND)):
        return
    if not (ordered and await hold(actor, fit_to(Use.HAND_OVER))):
        raise Failure(Reason.MISSING, item=item)


async def hold_single(actor: Actor, vessel: str) -> None:
    """Take one vessel off its stack, so that it has its own slot when it is full.

    With no room the game drops the full one, and some servers put it in place of the whole stack.
    """

    def single(stack: Stack | None) -> bool:
        if stack is None or (stack.item, stack.count) != (vessel, 1):
            return False
        return ownership.may(actor, stack, Use.SPEND)

    if await hold(actor, single):
        return
    await make_room(actor)
    window = actor.inventory.player
    free = [slot for slot in window.storage if window.slots[slot] is None]
    if not free:
        raise Failure(Reason.FULL)
    await distribute(actor, vessel, free[-1:], 1)
    if not await hold(actor, single):
        raise Failure(Reason.MISSING, item=vessel)


async def make_room(actor: Actor, slots: int = 1) -> None:
    """Have that many slots free if junk allows, throwing it where it will not be picked up."""
    short = slots - actor.inventory.free_slots()
    if short > 0 and (going := junk.junk_slots(actor)[: short + _ROOM_TO_SPARE]):
        motion = actor.world.motion
        look = motion.yaw, motion.pitch
        actor.body.look(clearest_yaw(actor.grid, motion.position, motion.yaw + 180), 0)
        await actor.pause()
        await click(actor, [(slot, WHOLE_STACK, Click.THROW) for slot in going])
        actor.body.look(*look)


async def make_room_for(actor: Actor, coming: Mapping[str, int]) -> bool:
    """False if they will not all fit, even with the junk gone."""
    free, slots = actor.inventory.free_slots(), 0
    for item, count in coming.items():
        size = actor.data.items.of(item).stack_size
        slots += max(0, math.ceil((count - room_for(actor, item)) / size) + free)
    await make_room(actor, slots)
    return actor.inventory.free_slots() >= slots


async def find_room(actor: Actor, items: Collection[str | Stack]) -> bool:
    """Whether one of the items could be picked up, with junk thrown out if need be."""
    if not has_room_for(actor, items):
        await make_room(actor)
    return has_room_for(actor, items)


def room_for(actor: Actor, item: str | Stack) -> int:
    """How many more the backpack can take: of a plain item, or of the like of a stack."""
    like = Stack(item, 1) if isinstance(item, str) else item
    size = carried.kind_of(actor, like).stack_size
    window = actor.inventory.player  # a shift-click does not top up the off hand
    begun = [it for slot in window.storage if (it := window.slots[slot]) and it.same_item(like)]
    return (actor.inventory.free_slots() + len(begun)) * size - sum(s.count for s in begun)


def has_room_for(actor: Actor, items: Collection[str | Stack]) -> bool:
    return actor.inventory.free_slots() > 0 or any(room_for(actor, item) > 0 for item in items)
