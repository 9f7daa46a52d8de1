"""The ledger of transfers: each move of goods is written down before it is made.

An entry is closed once the server has shown what became of the goods. One that is broken in on, by
a stop, a death, a lost connection or the end of the program, stays open until it is settled.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from aiplayer.client.events import emit
from world.geometry import Pos


class Move(StrEnum):
    THROW = "throw"  # to a player
    DEPOSIT = "deposit"
    WITHDRAW = "withdraw"
    LOAD = "load"  # into a furnace or a crafting grid


class Fate(StrEnum):
    UNKNOWN = "unknown"  # the receiver may well have them
    TAKEN = "taken"  # by someone else
    VANISHED = "vanished"
    LEFT = "left"  # lying where the bot cannot get them
    SPILLED = "spilled"  # from the cursor or a grid, when the connection ended
    DIED = "died"  # dropped at a death, and not fetched


@dataclass(frozen=True, slots=True)
class Loss:
    """Goods that left the backpack, and were not seen to arrive."""

    item: str
    count: int
    place: Pos
    fate: Fate
    by: str | None = None  # the player, or the kind of mob, that took them


@dataclass(slots=True, eq=False)
class Transfer:
    move: Move
    item: str
    count: int
    place: Pos  # the chest, the station, or where a throw is to land
    held: int | None  # in the backpack beforehand; None once that has changed for other reasons
    credit: Counter[str] = field(default_factory=Counter)  # gains what arrives
    player: str | None = None  # who is to pick it up
    stored: int = 0  # in the chest beforehand
    by_cursor: bool = False  # the game drops what is on the cursor when a connection ends
    order: object = None  # the task that it serves
    attended: bool = False  # by the skill that wrote it down
    arrived: int = 0
    losses: tuple[Loss, ...] = ()


class TransferLedger:
    def __init__(self) -> None:
        self.open: list[Transfer] = []
        self.order: object = None  # whose transfers are being made
        # Whether this server tells the thrower who has picked an item up, once that is known.
        self.pickups_announced: bool | None = None
        self.on_written: list[Callable[[], None]] = []
        self.on_closed: list[Callable[[Transfer], None]] = []

    @property
    def unsettled(self) -> list[Transfer]:
        return [transfer for transfer in self.open if not transfer.attended]

    @contextmanager
    def making(self, *transfers: Transfer) -> Iterator[None]:
        """Write the transfers down. Any that the block does not close is left to be settled."""
        for transfer in transfers:
            transfer.order, transfer.attended = self.order, True
        self.open += transfers
        emit(self.on_written)
        try:
            yield
        finally:
            for transfer in transfers:
                transfer.attended = False

    def close(self, transfer: Transfer, arrived: int = 0, *losses: Loss) -> None:
        self.open.remove(transfer)
        transfer.arrived, transfer.losses = arrived, tuple(loss for loss in losses if loss.count)
        if arrived:
            transfer.credit[transfer.item] += arrived
        emit(self.on_closed, transfer)

    def distrust_backpack(self) -> None:
        """After a death, what the backpack lacks says nothing of a transfer."""
        for transfer in self.open:
            transfer.held = None
