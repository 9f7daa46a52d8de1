"""Finding out at the chest what became of a transfer that was broken in on."""

from collections import Counter

from aiplayer.capabilities.storage import chests, moves
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer
from aiplayer_world.geometry import Face, beside


async def settle(actor: Actor, transfer: Transfer) -> None:
    """Close a deposit or a withdrawal by comparing the chest and the backpack with what they held.

    Others may have used the chest since, so where the backpack can tell, it is believed.
    """
    item, pos, inwards = transfer.item, transfer.place.pos, not transfer.move.fetches
    with chests.among(actor, [pos]):  # the order that named it may have ended
        async with chests.opened(actor, pos) as window:
            gain = transfer.among(chests.stacks_in(window)) - transfer.stored
            left, came = _left_and_came(actor, transfer, max(0, gain if inwards else -gain))
            spilled = Loss(item, max(0, left - came), transfer.place, Fate.SPILLED)
            arrived = min(came, left, transfer.count) if inwards else min(came, transfer.count)
            actor.ledger.close(transfer, arrived, spilled)
            if not inwards:  # a stack that fell from the cursor is more than the part it wanted
                await moves.put_in(actor, pos, item, min(left, came) - arrived, Counter())


def _left_and_came(actor: Actor, transfer: Transfer, in_chest: int) -> tuple[int, int]:
    in_backpack = transfer.seen_in(transfer.among(actor.inventory.stacks()))
    if in_backpack is None:
        return in_chest, in_chest
    drained = actor.terrain.name(beside(transfer.place.pos, Face.DOWN)) == "hopper"
    if drained or not transfer.by_cursor:
        return in_backpack, in_backpack
    return (in_chest, in_backpack) if transfer.move.fetches else (in_backpack, in_chest)
