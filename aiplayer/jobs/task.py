"""One order, from the words to its outcome. It outlives deaths and reconnections."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from aiplayer.planning.actions import Action, Follow, Getting, MoveNear, PlaceBlock, ReturnToOwner
from aiplayer.planning.goals import ItemGoal, Way, members
from aiplayer.planning.resolver.makings import makings, shortcuts
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer, TransferKind
from aiplayer_pathfinding.sites.houses import House
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos, Vec

_CARRIED_ON = (
    *("goals", "new", "actions", "keep", "receiver", "receiver_seen", "into_chest", "held_only"),
    *("all_there_is", "old", "ticks", "delivered", "handed", "withdrawn", "losses", "reports"),
    *("actions_done", "moved", "slain", "house", "spot"),
)


class Outcome(StrEnum):
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"
    TIMEOUT = "timeout"
    INTERRUPTED = "interrupted"  # the bot is leaving, and will go on with it next time


class Script(Protocol):
    """A user's skill, which decides act by act what its task is, and when that has ended."""

    name: str

    @property
    def waiting(self) -> bool:
        """For the user's code to say what comes next."""

    async def run(self, actor: Actor) -> None:
        """Go on from wherever it was interrupted."""


@dataclass(slots=True, eq=False)
class Task:
    id: int  # 0 until it is queued
    sender: str | None  # None: the terminal
    language: str
    goals: tuple[ItemGoal, ...] = ()  # to be handed over, after the actions
    new: Mapping[str, Way] = field(default_factory=dict)  # the goals that must be got afresh
    text: str = ""  # the order, as it was given
    actions: tuple[Action, ...] = ()
    keep: tuple[ItemGoal, ...] = ()  # to be in the backpack at the end
    script: Script | None = None  # in place of goals and actions
    planned: bool = True  # False while a model is asked what the order means
    receiver: str | None = None  # None: the bot keeps the goods
    receiver_seen: Vec | None = None
    into_chest: bool = False  # the goods go into an allowed chest, not to the receiver
    held_only: bool = False  # a hand-over: nothing is gathered for it
    all_there_is: bool = False  # the counts are what fits, until the chests have been looked into
    old: Counter[str] | None = None  # of the goods and their makings, what was held at the start
    ticks: int = 0
    waited: int = 0  # ticks, for a receiver who is away
    deaths: int = 0
    delivered: Counter[str] = field(default_factory=Counter)
    handed: Counter[str] = field(default_factory=Counter)  # of that, to the receiver before a chest
    withdrawn: Counter[str] = field(default_factory=Counter)  # from the owner's chests
    astray: list[Loss] = field(default_factory=list)  # of throws; none is made up for unasked
    losses: list[Loss] = field(default_factory=list)  # the others
    called_off: list["Task"] = field(
        default_factory=list
    )  # by this recall, which brings their goods
    told: Counter[str] | None = None  # what it was said to hold, when it was stopped
    bringing: bool = False  # the goods have been got
    shortfall: Failure | None = None  # that it will fail of, once it has brought what there is
    question: str | None = None  # the saying that it has ended with
    finished_steps: list[Step] = field(default_factory=list)
    plan: tuple[Step, ...] = ()  # what remains, beginning with the present step
    last_failure: Failure | None = None
    outcome: Outcome | None = None
    message: str = ""
    detour: Callable[[Actor], Awaitable[None]] | None = None  # advice, taken once before going on
    answered_by: "Task | None" = None  # goes on with it, after it has ended with a question
    actions_done: int = 0
    reports: list[tuple[str, dict[str, object]]] = field(default_factory=list)  # saying and facts
    # How far the present action has got.
    moved: Counter[str] = field(default_factory=Counter)
    slain: Counter[str] = field(default_factory=Counter)
    house: House | None = None
    spot: Pos | None = None  # where a block was being placed

    @property
    def action(self) -> Action | None:
        return self.actions[self.actions_done] if self.actions_done < len(self.actions) else None

    @property
    def interrupted(self) -> bool:
        lost = self.last_failure and self.last_failure.reason is Reason.DISCONNECTED
        return self.outcome is Outcome.INTERRUPTED or bool(lost)

    @property
    def failed_of(self) -> Failure | None:
        """The failure that ended it, as against a setback that it got over."""
        return self.last_failure if self.outcome in (Outcome.FAILED, Outcome.TIMEOUT) else None

    @property
    def kept(self) -> tuple[ItemGoal, ...]:
        """What it is to end up holding: with no other aim, what its last action gets."""
        last = self.actions[-1] if self.actions and not (self.goals or self.keep) else None
        return (last.goal,) if isinstance(last, Getting) else self.keep

    @property
    def has_coordinates(self) -> bool:
        """Whether what is left of it means something only in the world where it was ordered."""
        left = self.actions[self.actions_done :]
        return any(isinstance(each, MoveNear | PlaceBlock) and each.at for each in left)

    @property
    def walks_only(self) -> bool:
        walks = (Follow, MoveNear, ReturnToOwner)
        works = self.goals or self.keep or self.script
        return not works and all(isinstance(action, walks) for action in self.actions)

    def suits(self, game_mode: str) -> bool:
        return game_mode == "survival" or (self.walks_only and game_mode != "spectator")

    def next_action(self) -> None:
        self.actions_done += 1
        self.forget_progress()

    def forget_progress(self) -> None:
        self.moved, self.slain, self.house, self.spot = Counter(), Counter(), None, None

    @property
    def begun(self) -> bool:
        return self.old is not None

    def carry_on_from(self, order: "Task") -> None:
        for name in _CARRIED_ON:
            setattr(self, name, copy(getattr(order, name)))

    def goods_and_makings(self, data: GameData) -> frozenset[str]:
        items = (goal.item for goal in (*self.goals, *self.keep))
        return frozenset().union(*(members(data, item) | makings(data, item) for item in items))

    def take_stock(self, actor: Actor) -> None:
        """Note what is old. Of that, what has gone since is not made up for."""
        held = actor.inventory.counts()
        if self.old is None:
            self._take_over(actor)
            self.old = Counter({item: held[item] for item in self.goods_and_makings(actor.data)})
        self.old &= held

    def _take_over(self, actor: Actor) -> None:
        """Only now has the last of those orders let go, and emptied the furnace that it was at."""
        goods = (order.in_hand(actor) for order in self.called_off if not order.into_chest)
        if ready := sum(goods, Counter()) & actor.inventory.counts():
            self.goals, self.held_only = goals_in(ready), True

    def holdings(self, actor: Actor) -> Counter[str]:
        """The goods that are ready, and what has been got to make more of."""
        ready, wanted = self.in_hand(actor), self.goods_and_makings(actor.data)
        gained = actor.inventory.counts() - ((self.old or Counter()) - self.withdrawn)
        return Counter({item: count for item, count in gained.items() if item in wanted}) | ready

    def set_aside(self, data: GameData) -> Counter[str]:
        """The old stock that must not pass for new goods."""
        old = self.old or Counter()
        return +Counter({item: old[item] for goal in self.new for item in members(data, goal)})

    def shortcuts(self, data: GameData) -> frozenset[str]:
        """Nor may new goods be made of old stock of these, unless it is ordered too."""
        barred = frozenset().union(*(shortcuts(data, item, way) for item, way in self.new.items()))
        goals = (*self.goals, *self.keep)
        return barred.difference(*(members(data, goal.item) for goal in goals))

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

    def question_for(self, failure: Failure, actor: Actor | None) -> str | None:
        """What the owner's word could change."""
        if self.script or actor is None:
            return None
        if failure.reason is Reason.NEEDS_LEAVE:
            return f"may_take_{failure.facts['cause']}"
        if failure.reason is not Reason.ASTRAY:
            return None
        if all(loss.fate is Fate.UNKNOWN for loss in self.astray):
            return "did_you_get"
        return "make_up" if not self.held_only or self.in_hand(actor) else None

    def report(self, saying: str, **facts: object) -> None:
        self.reports.append((saying, facts))

    def is_met(self, data: GameData, held: Counter[str], *, may_hold: bool) -> bool:
        """The critic. With `may_hold`, goods that have no receiver count in the backpack."""
        owed = self.owed(data)
        if self.action or self.script or self.shortfall:
            return False
        if owed and (self.receiver or self.into_chest or not may_hold):
            return False
        return goods_for(data, [*owed, *self.kept], held - self.set_aside(data)) is not None

    @property
    def step(self) -> Step | None:
        return self.plan[0] if self.plan else None

    def owed(self, data: GameData) -> list[ItemGoal]:
        """The goals less what was delivered."""
        given = shares(data, self.goals, self.delivered)
        left = (ItemGoal(goal.item, goal.count - share.total()) for goal, share in given)
        return [goal for goal in left if goal.count]


def goals_in(items: Mapping[str, int]) -> tuple[ItemGoal, ...]:
    return tuple(ItemGoal(item, count) for item, count in items.items() if count > 0)


def allot(data: GameData, goal: ItemGoal, stock: Counter[str]) -> Counter[str]:
    """Take what meets a goal out of the stock, the most plentiful member of a family first."""
    taken: Counter[str] = Counter()
    for item in sorted(members(data, goal.item), key=lambda name: (-stock[name], name)):
        taken[item] = min(stock[item], goal.count - taken.total())
    stock -= taken
    return +taken


def shares(
    data: GameData, goals: Sequence[ItemGoal], items: Counter[str]
) -> list[tuple[ItemGoal, Counter[str]]]:
    """Each goal with its share of the items. "Oak logs" chooses before "any logs" does."""
    stock = Counter(items)
    narrow_first = sorted(range(len(goals)), key=lambda at: len(members(data, goals[at].item)))
    taken = {at: allot(data, goals[at], stock) for at in narrow_first}
    return [(goal, taken[at]) for at, goal in enumerate(goals)]


def goods_for(data: GameData, goals: Sequence[ItemGoal], held: Counter[str]) -> Counter[str] | None:
    """The items that meet all the goals, or None if the backpack falls short."""
    goods = sum((share for _, share in shares(data, goals, held)), Counter[str]())
    return goods if goods.total() == sum(goal.count for goal in goals) else None
