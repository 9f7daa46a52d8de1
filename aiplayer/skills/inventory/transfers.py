"""The ledger of transfers: each move of goods is written down before it is made.

An entry is closed once the server has shown what became of the goods. One that is broken in on, by
a stop, a death, a lost connection or the end of the program, stays open until it is settled.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING

from aiplayer.client.events import emit
from aiplayer_world.geometry import Location
from aiplayer_world.inventory import Stack

if TYPE_CHECKING:
    from aiplayer.skills.inventory.pickup_tracker import PickupTracker


class TransferKind(StrEnum):
    THROW = "throw"  # to a player
    DEPOSIT = "deposit"
    WITHDRAW = "withdraw"
    LOAD = "load"  # into a furnace or a crafting grid
    BANK = "bank"  # into a chest, where they stay the bot's
    UNBANK = "unbank"
    LIFT = "lift"  # out of a chest, to go into another
    SHELVE = "shelve"

    @property
    def fetches(self) -> bool:
        return self in (TransferKind.WITHDRAW, TransferKind.UNBANK, TransferKind.LIFT)


class Fate(StrEnum):
    UNKNOWN = "unknown"  # the receiver may well have them
    TAKEN = "taken"  # by someone else
    VANISHED = "vanished"
    LEFT = "left"  # lying where the bot cannot get them
    SPILLED = "spilled"  # from the cursor or a grid, when the connection ended
    EATEN = "eaten"
    PILFERED = "pilfered"  # from a furnace
    ROBBED = "robbed"  # from the chest in which it was banked
    ABANDONED = "abandoned"  # in one of those that the bot could not get at again
    DIED = "died"  # dropped at a death, and not fetched


@dataclass(frozen=True, slots=True)
class Loss:
    """Goods that left the backpack, and were not seen to arrive."""

    item: str
    count: int
    place: Location
    fate: Fate
    by: str | None = None  # the player, or the kind of mob, that took them
    watched: bool = False  # the bot was there throughout


def merged(losses: Iterable[Loss]) -> tuple[Loss, ...]:
    counts: Counter[Loss] = Counter()
    for loss in losses:
        counts[replace(loss, count=0)] += loss.count
    return tuple(replace(loss, count=count) for loss, count in (+counts).items())


@dataclass(slots=True, eq=False)
class Transfer:
    move: TransferKind
    item: str
    count: int
    place: Location  # the chest, the station, or where a throw is to land
    held: int | None  # in the backpack beforehand; None once that has changed for other reasons
    credit: Counter[str] = field(default_factory=Counter)  # gains what arrives
    player: str | None = None  # who is to pick it up
    stored: int = 0  # in the chest beforehand
    by_cursor: bool = False  # the game drops what is on the cursor when a connection ends
    order: object = None  # the task that it serves
    attended: bool = False  # by the skill that wrote it down
    unlike: tuple[Stack, ...] = ()  # those of the goods that are not plain
    key: str | None = None  # the counts are of stacks with this key only, and not of all the item
    arrived: int = 0
    losses: tuple[Loss, ...] = ()
    receipt: "PickupTracker | None" = None  # watches a throw

    @property
    def unaccounted(self) -> int:
        """How many are known neither to have arrived nor to be lost."""
        return self.count - self.arrived - sum(loss.count for loss in self.losses)

    def among(self, stacks: Iterable[Stack]) -> int:
        """How many of its kind of goods there are in these."""
        alike = (stack for stack in stacks if stack.item == self.item)
        return sum(stack.count for stack in alike if self.key in (None, stack.key))

    def seen_in(self, held: int) -> int | None:
        """How many have moved, to judge by what the backpack holds now."""
        if self.held is None:
            return None
        return max(0, held - self.held if self.move.fetches else self.held - held)


class TransferLedger:
    def __init__(self) -> None:
        self.open: list[Transfer] = []
        self.connected = True
        self.order: object = None  # whose transfers are being made
        # Whether this server tells the thrower who has picked an item up, once that is known.
        self.pickups_announced: bool | None = None
        self.on_written: list[Callable[[], None]] = []
        self.on_closed: list[Callable[[Transfer], None]] = []
        self._deferring = False

    @property
    def unsettled(self) -> list[Transfer]:
        return [transfer for transfer in self.open if not transfer.attended]

    @contextmanager
    def making(self, *transfers: Transfer) -> Iterator[None]:
        """Write the transfers down. Any that the block does not close is left to be settled."""
        for transfer in transfers:
            transfer.order, transfer.attended = self.order, True
        self.open += transfers
        self.amended()
        try:
            yield
        finally:
            for transfer in transfers:
                transfer.attended = False

    @contextmanager
    def loading(self, items: Iterable[str], station: Location) -> Iterator[None]:
        """Ingredients stay the bot's, but are spilled if the connection ends meanwhile."""
        loads = [
            Transfer(TransferKind.LOAD, item, 0, station, None, by_cursor=True) for item in items
        ]
        with self.making(*loads):
            try:
                yield
            finally:
                if self.connected:
                    self.open = [transfer for transfer in self.open if transfer not in loads]
                    self.amended()

    @contextmanager
    def as_one_entry(self) -> Iterator[None]:
        """Many changes within a tick, which are stored once."""
        self._deferring = True
        try:
            yield
        finally:
            self._deferring = False
            self.amended()

    def amended(self) -> None:
        if not self._deferring:
            emit(self.on_written)

    def close(self, transfer: Transfer, arrived: int = 0, *losses: Loss) -> None:
        self.open.remove(transfer)
        transfer.arrived, transfer.losses = arrived, merged(losses)
        if arrived:
            transfer.credit[transfer.item] += arrived
        emit(self.on_closed, transfer)
        self.amended()

    def distrust_backpack(self) -> None:
        """After a death, what the backpack lacks says nothing of a transfer."""
        for transfer in self.open:
            transfer.held = None
