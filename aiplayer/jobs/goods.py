"""What an order owes in items, and the account of what became of them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field

from aiplayer.planning.goals import ItemGoal, Way, goals_in, members, shares
from aiplayer.planning.resolver.makings import makings, shortcuts
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.transfers import Loss, Transfer, TransferKind
from aiplayer_world.gamedata import GameData

_CARRIED_ON = (
    *("goals", "new", "keep", "into_chest", "held_only", "all_there_is"),
    *("old", "delivered", "handed", "withdrawn", "losses"),
)


@dataclass(slots=True, eq=False)
class Goods:
    goals: tuple[ItemGoal, ...] = ()  # to be handed over
    new: Mapping[str, Way] = field(default_factory=dict)  # the goals that must be got afresh
    keep: tuple[ItemGoal, ...] = ()  # to be in the backpack at the end
    into_chest: bool = False  # the goods go into an allowed chest, not to the receiver
    held_only: bool = False  # a hand-over: nothing is gathered for it
    all_there_is: bool = False  # the counts are what fits, until the chests have been looked into
    old: Counter[str] | None = None  # of the goods and their makings, what was held at the start
    waited: int = 0  # ticks, for a receiver who is away
    delivered: Counter[str] = field(default_factory=Counter)
    handed: Counter[str] = field(default_factory=Counter)  # of that, to the receiver before a chest
    withdrawn: Counter[str] = field(default_factory=Counter)  # from the owner's chests
    astray: list[Loss] = field(default_factory=list)  # of throws; none is made up for unasked
    losses: list[Loss] = field(default_factory=list)  # the others
    told: Counter[str] | None = None  # what it was said to hold, when it was stopped
    bringing: bool = False  # the goods have been got

    @property
    def begun(self) -> bool:
        return self.old is not None

    @property
    def wanted(self) -> tuple[ItemGoal, ...]:
        return (*self.goals, *self.keep)

    def hand_over(self, held: tuple[ItemGoal, ...]) -> None:
        self.goals, self.held_only = held, True

    def with_makings(self, data: GameData) -> frozenset[str]:
        items = (goal.item for goal in self.wanted)
        return frozenset().union(*(members(data, item) | makings(data, item) for item in items))

    def take_stock(self, actor: Actor, called_off: Iterable["Goods"]) -> None:
        """Note what is old. Of that, what has gone since is not made up for."""
        held = actor.inventory.counts()
        if self.old is None:
            self._take_over(actor, called_off)
            self.old = Counter({item: held[item] for item in self.with_makings(actor.data)})
        self.old &= held

    def _take_over(self, actor: Actor, called_off: Iterable["Goods"]) -> None:
        """Only now has the last of those orders let go, and emptied the furnace that it was at."""
        goods = (order.in_hand(actor) for order in called_off if not order.into_chest)
        if ready := sum(goods, Counter()) & actor.inventory.counts():
            self.hand_over(goals_in(ready))

    def holdings(self, actor: Actor) -> Counter[str]:
        """The goods that are ready, and what has been got to make more of."""
        ready, wanted = self.in_hand(actor), self.with_makings(actor.data)
        gained = actor.inventory.counts() - ((self.old or Counter()) - self.withdrawn)
        return Counter({item: count for item, count in gained.items() if item in wanted}) | ready

    def set_aside(self, data: GameData) -> Counter[str]:
        """The old stock that must not pass for new goods."""
        old = self.old or Counter()
        return +Counter({item: old[item] for goal in self.new for item in members(data, goal)})

    def shortcuts(self, data: GameData) -> frozenset[str]:
        """Nor may new goods be made of old stock of these, unless it is ordered too."""
        barred = frozenset().union(*(shortcuts(data, item, way) for item, way in self.new.items()))
        return barred.difference(*(members(data, goal.item) for goal in self.wanted))

    def in_hand(self, actor: Actor) -> Counter[str]:
        """The part of what is owed that the backpack holds."""
        stock = actor.inventory.counts() - self.set_aside(actor.data)
        return sum(
            (share for _, share in shares(actor.data, self.owed(actor.data), stock)), Counter()
        )

    def enter(self, transfer: Transfer) -> None:
        """What a closed transfer means for it, besides the count that it has credited."""
        (self.astray if transfer.move is TransferKind.THROW else self.losses).extend(
            transfer.losses
        )
        if transfer.move is TransferKind.WITHDRAW and transfer.arrived:
            self.withdrawn[transfer.item] += transfer.arrived
            if self.old is not None and not self.held_only:  # or they are the very goods
                self.old[transfer.item] += transfer.arrived

    def owed(self, data: GameData) -> list[ItemGoal]:
        """The goals less what was delivered."""
        given = shares(data, self.goals, self.delivered)
        left = (ItemGoal(goal.item, goal.count - share.total()) for goal, share in given)
        return [goal for goal in left if goal.count]

    def carry_on_from(self, other: "Goods") -> None:
        for name in _CARRIED_ON:
            setattr(self, name, copy(getattr(other, name)))

    def begin_anew(self) -> None:
        self.old = None
        self.losses.clear()
        self.withdrawn.clear()
