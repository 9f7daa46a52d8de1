"""Wearing the best armour that is the bot's to wear."""

from collections.abc import Collection, Iterable

from aiplayer.planning.goals import ItemGoal, members
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, off_hand, ownership
from aiplayer.skills.inventory.ownership import Use
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.inventory import Stack

_LEFT_OFF = PerDimension[set[int]](set)  # the slots that an owner wants empty
_BADLY_HURT = 10  # points of health


def _worth(actor: Actor, stack: Stack | None) -> float:
    piece = carried.kind_of(actor, stack).armour
    # Against a monster's blow, a level of Protection is about as good as a point.
    protection = stack.enchantment("protection") if stack else 0
    return piece.points + piece.toughness / 4 + protection if piece else 0


def points_worn(actor: Actor) -> int:
    worn = (carried.kind_of(actor, stack).armour for stack in carried.worn(actor))
    return sum(piece.points for piece in worn if piece)


def better_piece(actor: Actor) -> tuple[int, int] | None:
    """The next change of armour, from one slot to another: off if it is lent and about to break,
    or else on with the piece that would add the most. Last comes the off hand.
    """
    window, gains, retired = actor.inventory.player, {}, ownership.retired(actor)
    free = [slot for slot in window.storage if window.slots[slot] is None]
    for slot in carried.ARMOUR_SLOTS.values():
        if free and window.slots[slot] in retired:
            return slot, free[0]
    for slot in window.carried:
        stack = window.slots[slot]
        if not stack or not (piece := carried.kind_of(actor, stack).armour):
            continue
        place = carried.ARMOUR_SLOTS[piece.slot]
        if place in _LEFT_OFF.of(actor) and actor.world.vitals.health > _BADLY_HURT:
            continue
        worn = window.slots[place]
        wearable = ownership.may(actor, stack, Use.WIELD) and stack not in retired
        stuck = carried.is_bound(worn) or carried.is_bound(stack)
        if wearable and not stuck and ownership.spare(actor)[stack.item]:
            gains[slot, place] = _worth(actor, stack) - _worth(actor, worn)
    best = max((move for move in gains if gains[move] > 0), key=gains.__getitem__, default=None)
    return best or off_hand.shield_change(actor) or off_hand.mending_change(actor)


async def take_off(actor: Actor, items: Collection[str]) -> None:
    """The caller must have reserved them, or they are put on again."""
    slots = actor.inventory.player.slots
    for slot in carried.ARMOUR_SLOTS.values():
        if (piece := slots[slot]) and piece.item in items and not await clicks.take(actor, slot):
            raise Failure(Reason.FULL if slots[slot] else Reason.NO_ANSWER)


async def leave_off(actor: Actor, items: Collection[str]) -> None:
    """Take them off, and put nothing in their place until `dress_again`."""
    pieces = filter(None, (actor.data.items.of(item).armour for item in items))
    _LEFT_OFF.of(actor).update(carried.ARMOUR_SLOTS[piece.slot] for piece in pieces)
    await take_off(actor, items)


async def dress_again(actor: Actor) -> None:
    _LEFT_OFF.of(actor).clear()
    await dress(actor)


async def dress(actor: Actor) -> None:
    slots = actor.inventory.player.slots
    while move := better_piece(actor):
        source, target = move
        piece = slots[source]
        await clicks.swap(actor, source, target)
        if slots[target] != piece:
            raise Failure(Reason.NO_ANSWER)


async def take_off_what_is_lacking(actor: Actor, goals: Iterable[ItemGoal]) -> None:
    for goal in goals:
        if actor.inventory.count(items := members(actor.data, goal.item)) < goal.count:
            await take_off(actor, items)
