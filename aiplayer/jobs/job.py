"""A job: parameters, stored progress, declared effects, a routine, and a test of being done.

A job's docstring is what a model or an MCP client reads about it. The module that defines one
imports its skills inside `run`, so that reading and judging an order loads no networking.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from aiplayer.jobs.effects import Effects
from aiplayer.planning.goals import MAX_COUNT, MAX_ID_LENGTH
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Location
from aiplayer_world.landmarks import HoldingKind

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer.skills.actor import Actor

LONGEST_NAME = 32  # of a place
BORDER, HIGHEST = 30_000_000, 2031  # of any world

Id = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH)]
Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Coordinate = Annotated[int, Field(gt=-BORDER, lt=BORDER)]
Height = Annotated[int, Field(ge=-HIGHEST - 1, le=HIGHEST)]
Cell = tuple[Coordinate, Height, Coordinate]
Tally = Annotated[Counter[str], Field(default_factory=Counter)]


class Progress(BaseModel):
    """How far a job has got. It is saved in the tick in which it changes."""

    model_config = ConfigDict(defer_build=True)

    finished: bool = False

    @property
    def locations(self) -> list[Location]:
        return [value for value in vars(self).values() if isinstance(value, Location)]

    @property
    def put_away(self) -> Counter[str]:
        """Goods that are in a chest, for the owner to hear of if the order ends early."""
        return Counter()

    def gain(self, actor: "Actor") -> Counter[str]:
        """Goods that the job has won and would bring at its end, for "that's enough"."""
        return Counter()

    def end_soon(self) -> bool:
        """At "that's enough". True if the job ends by itself, once the piece at hand is whole."""
        return False

    def heard(self, event: str, facts: Mapping[str, Any]) -> None:
        """Of what happens while the job is at hand, be it the work of a reflex."""


class Job(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str]  # in `parse --json`
    progress_type: ClassVar[type[Progress]] = Progress
    number_field: ClassVar[str] = "count"  # that the {n} of an order fills
    in_prompt: ClassVar[bool] = True
    urgent: ClassVar[bool] = False  # it goes before the work at hand, or if standing, its like
    calls_off_work: ClassVar[bool] = False  # an owner's order for it ends all the others
    standing: ClassVar[bool] = False  # it runs again whenever it `is_due`, and no order waits
    tends: ClassVar[HoldingKind | None] = None  # if standing: what it looks after, by its `at`
    open_ended: ClassVar[bool] = False  # it goes on until the owner or the clock ends it
    incidental: ClassVar[bool] = False  # on the way to goods, it goes without saying
    afterwards: ClassVar[Literal["return", "stay", "follow"]] = "return"  # once the bot is idle

    action: str  # its name in plans, MCP tools and the memory

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple["Job", ...]:
        """The jobs that an owner's words come to: one for each item, with the fields they fill."""
        said = {"mob": intent.mob, "at": intent.at, "place": intent.words}
        lots: list[dict[str, Any]] = [
            {"item": goal.item, "count": goal.count if intent.counted else None}
            for goal in intent.goals
        ]
        each = ({**said, cls.number_field: intent.count, **lot} for lot in lots or [{}])
        return tuple(
            cls(**{k: v for k, v in fields.items() if k in cls.model_fields and v is not None})
            for fields in each
        )

    @classmethod
    def takes_over(cls, intent: "Intent") -> bool:
        """Whether an order that another job's rule has read is a case for this one."""
        return False

    @classmethod
    def number_range(cls) -> tuple[int, int]:
        bounds = cls.model_fields[cls.number_field].metadata
        least = max((each.ge for each in bounds if hasattr(each, "ge")), default=1)
        return least, min((each.le for each in bounds if hasattr(each, "le")), default=MAX_COUNT)

    def take_on(self, intake: "Intake") -> None:
        """Add itself to an owner's order, as things stand now, or raise the Failure to come."""
        intake.task.jobs += (self,)

    def takes(self, data: GameData, item: str) -> bool:
        """As the next step of a chain: whether it works on this, which is then not handed over."""
        return False

    def effects(self) -> Effects:
        """The guard refuses a job that declares none."""
        return Effects()

    @abstractmethod
    async def run(self, bot: "JobContext") -> None:
        """Do the work, or raise Failure. After any interruption it is run again from the top."""

    @abstractmethod
    def is_done(self, bot: "JobContext") -> bool:
        """By the server's state. If it is false after `run`, the job is tried again."""

    def is_due(self, actor: "Actor") -> bool:
        """Whether a standing job has work. It is asked every second, or if urgent, every tick."""
        return True

    def keep_watch(self, actor: "Actor") -> None:
        """For a standing job to take note of things, every few seconds, even between its rounds."""

    def is_emergency(self, actor: "Actor") -> bool:
        """Whether a standing job cannot wait for the order at hand. It is asked every tick."""
        return False

    def lead_time(self, data: GameData) -> int:
        """The ticks that a standing job's work then takes to ripen. The longest goes first."""
        return 0

    def replaces(self, older: "Job") -> bool:
        """Whether this standing job, newly ordered, makes the other needless."""
        same = ("action", "item", "mob")
        return all(getattr(self, name, None) == getattr(older, name, None) for name in same)

    def named(self) -> tuple[str, dict[str, Any]]:
        """The reply that names it in a few words, with its facts."""
        return f"to_{self.action}", self.model_dump()

    def corrected(self, data: GameData) -> "Job":
        """The job to do in its place, if its parameters call for another."""
        return self
