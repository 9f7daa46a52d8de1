"""Wearing the best armour that is the bot's to wear."""

from aiplayer.skills import clicks, kit
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from world.inventory import Stack

_SLOTS = {"head": 5, "chest": 6, "legs": 7, "feet": 8}  # of the player's own window


def _worth(actor: Actor, stack: Stack | None) -> float:
    piece = kit.kind_of(actor, stack).armour
    return piece.points + piece.toughness / 4 if piece else 0


def points_worn(actor: Actor) -> int:
    slots = actor.inventory.player.slots
    worn = (kit.kind_of(actor, slots[slot]).armour for slot in _SLOTS.values())
    return sum(piece.points for piece in worn if piece)


def better_piece(actor: Actor) -> tuple[int, int] | None:
    """The slot of the piece that would add the most, and the slot where it is worn."""
    window, gains = actor.inventory.player, {}
    for slot in window.storage:
        stack = window.slots[slot]
        if not stack or not (piece := kit.kind_of(actor, stack).armour):
            continue
        worn = window.slots[_SLOTS[piece.slot]]
        cursed = worn and worn.enchantment("binding_curse")
        if kit.spare(actor)[stack.item] and not (kit.valuable(stack) or cursed):
            gains[slot, _SLOTS[piece.slot]] = _worth(actor, stack) - _worth(actor, worn)
    return max((move for move in gains if gains[move] > 0), key=gains.__getitem__, default=None)


async def dress(actor: Actor) -> None:
    slots = actor.inventory.player.slots
    while move := better_piece(actor):
        source, target = move
        piece = slots[source]
        await clicks.swap(actor, source, target)
        if slots[target] != piece:
            raise Failure(Reason.NO_ANSWER)
