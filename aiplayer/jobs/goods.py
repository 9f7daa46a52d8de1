"""What an order owes in items, and the account of what became of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace

from aiplayer.planning.goals import ItemGoal, Way, goals_in, members, shares
from aiplayer.planning.resolver.makings import makings, shortcuts
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import eat, kit, ownership
from aiplayer.skills.inventory.transfers import Loss, Transfer, TransferKind
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

_CARRIED_ON = (
    *("goals", "new", "keep", "into_chest", "chest", "held_only", "all_there_is", "tool"),
    *("old", "delivered", "handed", "withdrawn", "drawn", "unlike", "losses"),
)


@dataclass(slots=True, eq=False)
class Goods:
    goals: tuple[ItemGoal, ...] = ()  # to be handed over
    new: Mapping[str, Way] = field(default_factory=dict)  # the goals that must be got afresh
    keep: tuple[ItemGoal, ...] = ()  # to be in the backpack at the end
    into_chest: bool = False  # the goods go into an allowed chest, not to the receiver
    chest: Pos | None = None  # or into this very one, for which the order is a permit
    held_only: bool = False  # a hand-over: nothing is gathered for it
    all_there_is: bool = False  # the counts are what fits, until the chests have been looked into
    tool: str | None = None  # the enchantment of one that is yet to be borrowed for them
    old: Counter[str] | None = None  # of the goods and their makings, what was held at the start
    carried_off: Counter[str] = field(default_factory=Counter)  # of a harvest, for later steps
    waited: int = 0  # ticks, for a receiver who is away
    delivered: Counter[str] = field(default_factory=Counter)
    handed: Counter[str] = field(default_factory=Counter)  # of that, to the receiver before a chest
    withdrawn: Counter[str] = field(default_factory=Counter)  # from the owner's chests
    # Of that, by key, what is not plain and has yet to be handed over.
    drawn: Counter[str] = field(default_factory=Counter)
    unlike: list[Stack] = field(default_factory=list)  # handed over: not plain, or lent and worn
    keepsakes: Counter[str] = field(default_factory=Counter)  # held, and not to pass for the goods
    own_gear: Counter[str] = field(default_factory=Counter)  # likewise, with its rations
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

    def book(self, actor: Actor, goal: ItemGoal, way: Way | None = None) -> None:
        """Add goods to hand over that a job has only now found out about."""
        counts = Counter({each.item: each.count for each in self.goals})
        with self._amending(actor):
            self.goals = goals_in(counts + Counter({goal.item: goal.count}))
            self.new = {**self.new, goal.item: way} if way else self.new
        actor.ordered.update(dict.fromkeys(members(actor.data, goal.item), goal.count))

    def swap(self, actor: Actor, item: str, other: str) -> None:
        """The order has turned out to mean the other."""

        def swapped(goals: tuple[ItemGoal, ...]) -> tuple[ItemGoal, ...]:
            return tuple(replace(it, item=other) if it.item == item else it for it in goals)

        with self._amending(actor):
            self.goals, self.keep = swapped(self.goals), swapped(self.keep)
            self.new = {other if each == item else each: way for each, way in self.new.items()}

    @contextmanager
    def _amending(self, actor: Actor) -> Iterator[None]:
        """What is held of goods that come into the order meanwhile is old stock."""
        known, held = self.with_makings(actor.data), actor.inventory.counts()
        yield
        added = self.with_makings(actor.data) - known
        self.old = (self.old or Counter()) | Counter({item: held[item] for item in added})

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
        self.keepsakes = Counter() if self.held_only else self._keepsakes(actor)
        owed = frozenset().union(*(members(actor.data, goal.item) for goal in self.goals))
        earlier = Counter({item: self.old[item] for item in owed}) - self.withdrawn
        named = [goal.item for goal in self.goals]
        rations = Counter({item: n for item, n in eat.rations(actor).items() if item in owed})
        self.own_gear = Counter() if self.held_only else kit.among(actor, earlier, named) | rations

    def _keepsakes(self, actor: Actor) -> Counter[str]:
        wanted = frozenset().union(*(members(actor.data, goal.item) for goal in self.wanted))
        counts: Counter[str] = Counter()
        for variant, count in ownership.keepsakes(actor).items():
            if variant.item in wanted:
                counts[variant.item] += max(0, count - self.drawn[variant.key])
        return +counts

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
        """What must not pass for the goods: old stock for new ones, keepsakes, and its own gear."""
        old = self.old or Counter()
        stale = Counter({item: old[item] for goal in self.new for item in members(data, goal)})
        return stale | (self.keepsakes + self.own_gear)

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

    def got(self, actor: Actor) -> Counter[str]:
        """Of each of the `new` goods, what is delivered, held or banked, even over the goal."""
        stock = actor.inventory.counts() - self.set_aside(actor.data)
        stock += self.delivered + actor.landmarks.banked()
        endless = [ItemGoal(item, stock.total()) for item in self.new]
        return +Counter({g.item: got.total() for g, got in shares(actor.data, endless, stock)})

    def enter(self, transfer: Transfer) -> None:
        """What a closed transfer means for it, besides the count that it has credited."""
        (self.astray if transfer.move is TransferKind.THROW else self.losses).extend(
            transfer.losses
        )
        self._enter_unlike(transfer)
        if transfer.move is TransferKind.WITHDRAW and transfer.arrived:
            self.withdrawn[transfer.item] += transfer.arrived
            if self.old is not None and not self.held_only:  # or they are the very goods
                self.old[transfer.item] += transfer.arrived

    def _enter_unlike(self, transfer: Transfer) -> None:
        """Where only some of a mixed throw arrived, there is no telling which did."""
        stacks = transfer.unlike
        if transfer.arrived < transfer.count:
            unmixed = transfer.arrived and [stack.count for stack in stacks] == [transfer.count]
            stacks = (replace(stacks[0], count=transfer.arrived),) if unmixed else ()
        for stack in stacks:
            moved = Counter({stack.variant.key: stack.count})
            if transfer.move is TransferKind.WITHDRAW:
                self.drawn += moved
            elif transfer.credit is self.delivered:
                self.drawn -= moved
                self.unlike.append(stack)

    def owed(self, data: GameData) -> list[ItemGoal]:
        """The goals less what was delivered."""
        given = shares(data, self.goals, self.delivered)
        left = (ItemGoal(goal.item, goal.count - share.total()) for goal, share in given)
        return [goal for goal in left if goal.count]

    def carry_on_from(self, other: "Goods") -> None:
        for name in _CARRIED_ON:
            setattr(self, name, copy(getattr(other, name)))
