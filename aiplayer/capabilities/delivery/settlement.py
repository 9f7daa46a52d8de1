"""Finding out from the server's state what became of transfers that were broken in on."""

from collections.abc import Iterable
from contextlib import suppress

from aiplayer.capabilities.delivery import handover
from aiplayer.capabilities.storage import settling
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.inventory.pickup_tracker import PickupTracker
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer, TransferKind
from aiplayer.skills.stage import Stage
from aiplayer_world.ticks import SECOND

_INVENTORY_DUE = 5 * SECOND
_SHOWN_WITHIN = SECOND  # what lies about, after joining


def watch_throws(actor: Actor) -> None:
    """Call each tick, so that no pickup is missed while the body is busy."""
    for transfer in actor.ledger.open:
        if transfer.receipt and not transfer.receipt.watches(actor):
            transfer.receipt.stop_watching()
        here = transfer.place.dimension == actor.world.dimension
        if here and transfer.move is TransferKind.THROW and transfer.receipt is None:
            transfer.receipt = PickupTracker(actor, transfer, resumed=True)
        if transfer.receipt:
            transfer.receipt.look()


class Settling(Process):
    priority = Priority.GOODS_IN_TRANSIT
    yields_to = Priority.REFLEX
    while_paused = True  # goods on the ground do not wait

    def __init__(self, actor: Actor) -> None:
        self._ledger = actor.ledger

    def due(self, actor: Actor, task: Task | None) -> bool:
        return bool(self._ledger.unsettled)

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return False  # it may have to put something back after the last entry

    async def run(self, actor: Actor, task: Task | None) -> None:
        """Close every open transfer, and fetch back what lies on the ground."""
        actor.doing(Stage.WAITING)
        await actor.until(lambda: actor.inventory.player.syncs, _INVENTORY_DUE)
        await actor.pause(_SHOWN_WITHIN)
        while unsettled := actor.ledger.unsettled:
            try:
                await _settle(actor, unsettled[0])
            except Exception:  # or a fault would bring it up again in every tick
                write_off(actor, unsettled[:1])
                raise


def write_off(actor: Actor, transfers: Iterable[Transfer]) -> None:
    """Close transfers whose place cannot be gone back to, by what the backpack alone shows."""
    for transfer in [each for each in transfers if each in actor.ledger.open]:
        if transfer.receipt:
            transfer.receipt.stop_watching()
        moved = transfer.seen_in(transfer.among(actor.inventory.stacks()))
        if transfer.move is TransferKind.THROW:
            thrown = transfer.count if moved is None else min(moved, transfer.count)
            unseen = transfer.unaccounted - (transfer.count - thrown)
            doubt = Loss(transfer.item, max(0, unseen), transfer.place, Fate.UNKNOWN)
            actor.ledger.close(transfer, transfer.arrived, *transfer.losses, doubt)
        else:
            actor.ledger.close(transfer, min(moved or 0, transfer.count))


async def _settle(actor: Actor, transfer: Transfer) -> None:
    if transfer.place.dimension != actor.world.dimension:
        write_off(actor, [transfer])
        return
    if transfer.move is TransferKind.THROW:
        await handover.settle_throw(actor, transfer)
        return
    if transfer.by_cursor:
        with suppress(Failure):
            await collect(actor, frozenset({transfer.item}), actor.world.tick)
    plain_to_see = transfer.key and transfer.held is not None and not transfer.by_cursor
    if transfer.move is not TransferKind.LOAD and not plain_to_see:
        with suppress(Failure):
            await settling.settle(actor, transfer)
    write_off(actor, [transfer])
