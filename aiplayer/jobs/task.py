"""One order, from the words to its outcome. It outlives deaths and reconnections."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from aiplayer.jobs.job import Job
from aiplayer.jobs.progress import ProgressTree
from aiplayer.jobs.ties import Tie
from aiplayer.planning.goals import ItemGoal, Way, goals_in, goods_for, members, shares
from aiplayer.planning.resolver.makings import makings, shortcuts
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer, TransferKind
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import OVERWORLD, Location, Vec, foot_of

_CARRIED_ON = (
    *("goals", "new", "jobs", "keep", "receiver", "receiver_seen", "into_chest", "held_only"),
    *("all_there_is", "old", "ticks", "delivered", "handed", "withdrawn", "losses", "reports"),
    *("jobs_done", "progress", "slain", "dimension", "loads"),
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
    goals: tuple[ItemGoal, ...] = ()  # to be handed over, after the jobs
    new: Mapping[str, Way] = field(default_factory=dict)  # the goals that must be got afresh
    text: str = ""  # the order, as it was given
    jobs: tuple[Job, ...] = ()
    keep: tuple[ItemGoal, ...] = ()  # to be in the backpack at the end
    script: Script | None = None  # in place of goals and jobs
    planned: bool = True  # False while a model is asked what the order means
    receiver: str | None = None  # None: the bot keeps the goods
    receiver_seen: Location | None = None
    dimension: str = OVERWORLD  # in which it was given, and so that of its coordinates
    loads: set[Location] = field(default_factory=set)  # the furnaces that it has loaded
    tie: Tie | None = None  # to another dimension, for which it waits
    awaited: bool = False  # a program is blocked until it ends, so it waits for none for long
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
    jobs_done: int = 0
    progress: ProgressTree = field(default_factory=ProgressTree)  # of the present job
    slain: Counter[str] = field(default_factory=Counter)  # that no job has reported
    reports: list[tuple[str, dict[str, object]]] = field(default_factory=list)  # saying and facts

    @property
    def job(self) -> Job | None:
        return self.jobs[self.jobs_done] if self.jobs_done < len(self.jobs) else None

    @property
    def standing(self) -> bool:
        return any(job.standing for job in self.jobs)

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
        """What it is to end up holding: with no other aim, what its last job gets."""
        return (
            self.jobs[-1].effects().gets
            if self.jobs and not (self.goals or self.keep)
            else self.keep
        )

    @property
    def walks_only(self) -> bool:
        works = self.goals or self.keep or self.script
        return not works and all(job.effects().only_walks for job in self.jobs)

    def receiver_position(self, actor: Actor) -> Vec | None:
        """Where they were last seen, if that was in this dimension."""
        seen = self.receiver_seen
        return foot_of(seen.pos) if seen and seen.dimension == actor.world.dimension else None

    def suits(self, game_mode: str) -> bool:
        return game_mode == "survival" or (self.walks_only and game_mode != "spectator")

    def next_job(self) -> None:
        self.jobs_done += 1
        self.progress.clear()

    def begin_anew(self) -> None:
        """For the next round of a standing order."""
        self.jobs_done, self.deaths, self.old, self.last_failure = 0, 0, None, None
        for kept in (self.reports, self.finished_steps, self.losses, self.slain, self.withdrawn):
            kept.clear()

    def heard(self, event: str, facts: Mapping[str, Any]) -> None:
        """A reflex may do what was ordered, even before the job has begun."""
        if event == "slain":
            self.slain[facts["mob"]] += 1
        if self.job:
            self.progress.of(self.job)
        for progress in self.progress:
            if not progress.finished:
                progress.heard(event, facts)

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

    def is_met(self, data: GameData, held: Counter[str], *, may_hold: bool) -> bool:
        """The critic. With `may_hold`, goods that have no receiver count in the backpack."""
        owed = self.owed(data)
        if self.job or self.script or self.shortfall:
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
