"""One order, from the words to its outcome. It outlives deaths and reconnections."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Protocol

from aiplayer.jobs.goods import Goods
from aiplayer.jobs.job import Job
from aiplayer.jobs.progress import ProgressTree
from aiplayer.jobs.ties import Tie
from aiplayer.planning.goals import ItemGoal, goods_for
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.transfers import Fate
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import OVERWORLD, Location, Vec, foot_of

_CARRIED_ON = (
    *("jobs", "jobs_done", "progress", "receiver", "receiver_seen", "dimension"),
    *("ticks", "reports", "slain", "loads", "later", "ticks_left", "until_told"),
)
_OF_THE_WHOLE_CHAIN = (
    *("id", "sender", "language", "text", "later", "planned", "awaited"),
    *("receiver", "receiver_seen", "ticks"),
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
    text: str = ""  # the order, as it was given
    jobs: tuple[Job, ...] = ()
    goods: Goods = field(default_factory=Goods)  # to be handed over or kept, after the jobs
    script: Script | None = None  # in place of goods and jobs
    planned: bool = True  # False while a model is asked what the order means
    receiver: str | None = None  # None: the bot keeps the goods
    receiver_seen: Location | None = None
    dimension: str = OVERWORLD  # in which it was given, and so that of its coordinates
    loads: set[Location] = field(default_factory=set)  # the furnaces that it has loaded
    tie: Tie | None = None  # to another dimension, for which it waits
    awaited: bool = False  # a program is blocked until it ends, so it waits for none for long
    ticks: int = 0
    ticks_left: int | None = None  # of an order that is for a time
    until_told: bool = False  # "stop" is its agreed end, after which the goods are brought
    finishing: bool = False  # it is to end with what it has
    held: bool = False  # a standing order that waits for "resume"
    deaths: int = 0
    called_off: list["Task"] = field(default_factory=list)  # by this recall, for their goods
    shortfall: Failure | None = None  # that it will fail of, once it has brought what there is
    question: str | None = None  # the saying that it has ended with
    finished_steps: list[Step] = field(default_factory=list)
    plan: tuple[Step, ...] = ()  # what remains, beginning with the present step
    last_failure: Failure | None = None
    outcome: Outcome | None = None
    message: str = ""
    detour: Callable[[Actor], Awaitable[None]] | None = None  # advice, taken once before going on
    answered_by: "Task | None" = None  # goes on with it, after it has ended with a question
    later: list["Task"] = field(default_factory=list)  # the steps that follow, in a chain of orders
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
    def open_ended(self) -> bool:
        return bool(self.job and self.job.open_ended)

    @property
    def items(self) -> list[str]:
        """Those by which an owner may refer to it."""
        fields = (vars(job) for job in self.jobs)
        named = (item for it in fields for item in (it.get("item"), *it.get("items", ())) if item)
        return [*(goal.item for goal in self.goods.wanted), *named]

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
            self.jobs[-1].effects().gets if self.jobs and not self.goods.wanted else self.goods.keep
        )

    @property
    def holds_others_up(self) -> bool:
        """It went before the work at hand, which would lead the bot away again."""
        return bool(self.jobs) and self.jobs[-1].urgent and self.jobs[-1].afterwards == "stay"

    @property
    def walks_only(self) -> bool:
        works = self.goods.wanted or self.script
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

    def drop_job(self) -> None:
        self.jobs = self.jobs[: self.jobs_done] + self.jobs[self.jobs_done + 1 :]
        self.progress.clear()

    def take_up_next_step(self) -> None:
        """It becomes that step, and stays the same order."""
        step, *self.later = self.later
        for each in fields(self):
            if each.name not in _OF_THE_WHOLE_CHAIN:
                setattr(self, each.name, getattr(step, each.name))

    def begin_anew(self) -> None:
        """For the next round of a standing order."""
        self.jobs_done, self.deaths, self.goods, self.plan = 0, 0, Goods(), ()
        self.last_failure = self.shortfall = self.question = None
        for kept in (self.reports, self.finished_steps, self.slain, self.progress):
            kept.clear()

    def heard(self, event: str, facts: Mapping[str, Any]) -> None:
        """A reflex may do what was ordered, even before the job has begun."""
        if event == "slain":
            self.slain[facts["mob"]] += 1
        if self.job and not self.standing:
            self.progress.of(self.job)
        for progress in self.progress:
            if not progress.finished:
                progress.heard(event, facts)

    def carry_on_from(self, order: "Task") -> None:
        for name in _CARRIED_ON:
            setattr(self, name, copy(getattr(order, name)))
        self.goods.carry_on_from(order.goods)

    def take_stock(self, actor: Actor) -> None:
        self.goods.take_stock(actor, (order.goods for order in self.called_off))

    @property
    def has_destination(self) -> bool:
        """Without one, the bot keeps the goods."""
        return bool(self.receiver or self.goods.into_chest)

    def question_for(self, failure: Failure, actor: Actor | None) -> str | None:
        """What the owner's word could change."""
        if self.script or actor is None:
            return None
        if question := failure.facts.get("question"):
            return str(question)
        if failure.reason is Reason.NEEDS_LEAVE:
            return f"may_take_{failure.facts['cause']}"
        if failure.reason is not Reason.ASTRAY:
            return None
        if all(loss.fate is Fate.UNKNOWN for loss in self.goods.astray):
            return "did_you_get"
        return "make_up" if not self.goods.held_only or self.goods.in_hand(actor) else None

    def is_met(self, data: GameData, held: Counter[str], *, may_hold: bool) -> bool:
        """The critic. With `may_hold`, goods that have no receiver count in the backpack."""
        owed = self.goods.owed(data)
        if self.job or self.script or self.shortfall or self.finishing:
            return False
        if owed and (self.has_destination or not may_hold):
            return False
        return goods_for(data, [*owed, *self.kept], held - self.goods.set_aside(data)) is not None

    @property
    def step(self) -> Step | None:
        return self.plan[0] if self.plan else None
