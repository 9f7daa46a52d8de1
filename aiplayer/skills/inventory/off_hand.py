"""The off hand, which is for a shield, a totem, or a tool that is being mended.

Whatever else lies there is carried like any other stack, and moves to the backpack before a station
is opened, as no such window shows it.
"""

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer_world.inventory import OFF_HAND, Stack

SHIELD, _TOTEM = "shield", "totem_of_undying"


def has_shield(actor: Actor) -> bool:
    """Whether one that may be used is in the off hand."""
    return _is_sound_shield(actor, actor.inventory.off_hand)


def shield_change(actor: Actor) -> tuple[int, int] | None:
    """From which slot to which a shield should go: up, or away if it is not to be used."""
    window, there = actor.inventory.player, actor.inventory.off_hand
    if has_shield(actor) or (there and there.item == _TOTEM):
        return None
    if sound := [slot for slot in window.storage if _is_sound_shield(actor, window.slots[slot])]:
        return sound[0], OFF_HAND
    free = _free_slot(actor)
    return (OFF_HAND, free) if free and there and there.item == SHIELD else None


def mending_change(actor: Actor) -> tuple[int, int] | None:
    """A tool that has been put aside goes where every orb mends it, if that hand is empty."""
    window = actor.inventory.player
    if actor.inventory.off_hand is None:
        for stack in ownership.retired(actor):
            if _is_mendable(actor, stack) and not _is_wanted(actor, stack):
                return window.slots.index(stack), OFF_HAND
    return None


async def stow(actor: Actor) -> None:
    """Bring what a station might need into the backpack: if that is full, in place of a tool."""
    window, stack = actor.inventory.player, actor.inventory.off_hand
    if stack is None:
        return
    belongs = stack.item in (SHIELD, _TOTEM) or _is_mendable(actor, stack)
    if belongs and not _is_wanted(actor, stack):
        return
    if free := _free_slot(actor):
        await clicks.swap(actor, OFF_HAND, free)
    elif not _can_stay(actor, stack):
        tools = (slot for slot in window.storage if _can_stay(actor, window.slots[slot]))
        if slot := next(tools, None):
            await clicks.swap(actor, OFF_HAND, slot)


def _is_sound_shield(actor: Actor, stack: Stack | None) -> bool:
    if stack is None or stack.item != SHIELD:
        return False
    return stack in ownership.at_its_disposal(actor) and ownership.spare(actor)[SHIELD] > 0


def _is_mendable(actor: Actor, stack: Stack) -> bool:
    return bool(
        stack.damage and stack.enchantment("mending") and carried.kind_of(actor, stack).tool
    )


def _is_wanted(actor: Actor, stack: Stack) -> bool:
    return bool(actor.job.reserved[stack.item] or actor.ordered[stack.item])


def _can_stay(actor: Actor, stack: Stack | None) -> bool:
    return bool(stack and carried.is_gear(actor, stack) and not _is_wanted(actor, stack))


def _free_slot(actor: Actor) -> int | None:
    window = actor.inventory.player
    return next((slot for slot in window.storage if window.slots[slot] is None), None)
