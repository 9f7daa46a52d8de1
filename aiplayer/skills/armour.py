"""Wearing the best armour that is the bot's to wear."""

from aiplayer.skills import clicks, kit
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from world.gamedata.items import Armour
from world.inventory import Stack

_SLOTS = {"head": 5, "chest": 6, "legs": 7, "feet": 8}  # of the player's own window


def _armour(actor: Actor, stack: Stack | None) -> Armour | None:
    item = actor.data.items.by_name.get(stack.item) if stack else None
    return item.armour if item else None


def _worth(piece: Armour | None) -> float:
    return piece.points + piece.toughness / 4 if piece else 0


def points_worn(actor: Actor) -> int:
    worn = (_armour(actor, actor.inventory.player.slots[slot]) for slot in _SLOTS.values())
    return sum(piece.points for piece in worn if piece)


def better_piece(actor: Actor) -> tuple[int, int] | None:
    """The slot of the piece that would add the most, and the slot where it is worn."""
    window, gains = actor.inventory.player, {}
    for slot in window.storage:
        stack = window.slots[slot]
        if not stack or not (piece := _armour(actor, stack)):
            continue
        worn = window.slots[_SLOTS[piece.slot]]
        cursed = worn and worn.enchantment("binding_curse")
        if kit.spare(actor)[stack.item] and not (kit.valuable(stack) or cursed):
            gains[slot, _SLOTS[piece.slot]] = _worth(piece) - _worth(_armour(actor, worn))
    return max((move for move in gains if gains[move] > 0), key=gains.__getitem__, default=None)


async def dress(actor: Actor) -> None:
    slots = actor.inventory.player.slots
    while move := better_piece(actor):
        source, target = move
        piece = slots[source]
        await clicks.swap(actor, source, target)
        if slots[target] != piece:
            raise Failure(Reason.NO_ANSWER)
