"""The kinds of thing that are remembered, and the stored shape of each."""

import re
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

_BORDER = 30_000_000
_PLACE = re.compile(r"-?[0-9]{1,8}( -?[0-9]{1,8}){2}")

Coordinate = Annotated[int, Field(ge=-_BORDER, le=_BORDER)]
Position = tuple[Coordinate, Coordinate, Coordinate]
Number = Annotated[int, Field(ge=0, lt=2**31)]
Amount = Annotated[int, Field(ge=1, lt=2**31)]
Counts = dict[str, Number]
Status = Literal["candidate", "validated", "situational", "retired"]
Radius = Annotated[int, Field(ge=1, le=256)]


class Stored(BaseModel):
    """Fields may be added within one schema version, so those of a later release are kept."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)


class StoredMine(Stored):
    ore: str
    trail: Annotated[tuple[Position, ...], Field(min_length=1)]


class StoredPlot(Stored):
    crop: str
    cells: Annotated[tuple[Position, ...], Field(min_length=1)]
    margins: tuple[Position, ...] = ()
    steps: tuple[Position, ...] = ()


class StoredPen(Stored):
    low: Position
    high: Position
    kind: str = ""


class StoredHolding(Stored):
    kind: Literal["field", "pen", "tree"]
    low: Position
    high: Position
    whose: Literal["ours", "theirs", "spared"]


class StoredChore(Stored):
    bot: str
    block: str
    cells: tuple[Position, ...]
    sapling: str = ""
    spots: tuple[Position, ...] = ()


class StoredGrave(Stored):
    """What a death has dropped. Stacks go by their keys."""

    bot: str
    cause: str
    trail: tuple[Position, ...]
    down_a_shaft: bool
    stacks: tuple[tuple[str, Amount, Number], ...]  # each with its count and its wear
    origins: dict[str, Counts]
    lenders: dict[str, tuple[tuple[str, Position], ...]]


class StoredLoad(Stored):
    """What a furnace or a campfire was left to make."""

    at: Position
    item: str
    count: Number
    loaded: Counts  # the raw items and the fuel


class StoredLoss(Stored):
    item: str
    count: Number
    place: Position
    dimension: str = "overworld"
    fate: Literal[
        "unknown",
        "taken",
        "vanished",
        "left",
        "spilled",
        "eaten",
        "pilfered",
        "robbed",
        "abandoned",
        "died",
    ]
    by: str | None = None
    watched: bool = False


class StoredTransfer(Stored):
    """A move of goods that has been begun, and is not yet known to have ended."""

    move: Literal["throw", "deposit", "withdraw", "load", "bank", "unbank", "lift", "shelve"]
    item: str
    key: str | None = None  # of the only stacks that it is about
    count: Number
    place: Position
    dimension: str = "overworld"
    held: Number | None  # in the backpack beforehand
    stored: Number = 0  # in the chest beforehand
    by_cursor: bool = False
    player: str | None = None
    arrived: Number = 0
    losses: tuple[StoredLoss, ...] = ()
    order: str | None = None  # the key of the order that it serves
    credit: str | None = None  # the count of that order that it adds to


class StoredOrder(Stored):
    """An unfinished order, and how far it has got."""

    text: str
    sender: str | None
    language: Literal["en", "zh"]
    goals: tuple[tuple[str, Amount], ...] = ()
    keep: tuple[tuple[str, Amount], ...] = ()
    actions: tuple[dict[str, Any], ...] = ()
    into_chest: bool = False
    chest: Position | None = None
    delivered: Counts = {}
    later: tuple["StoredOrder", ...] = ()  # the next steps; one with only `text` is read in turn
    actions_done: Number = 0
    paused: bool = False
    progress: dict[str, dict[str, Any]] = {}  # of the present job and its sub-jobs, by path
    slain: Counts = {}
    dimension: str = "overworld"  # in which it was given, and so that of its coordinates
    receiver_seen: Position | None = None
    receiver_dimension: str = "overworld"
    loads: tuple[tuple[str, Position], ...] = ()  # the furnaces that it has loaded, by dimension
    cooking: tuple[StoredLoad, ...] = ()  # from 0.1.0; a load is now an entry of its own
    new: dict[str, Literal["gather", "shear", "cook", "craft", "more"]] = {}
    old: Counts | None = None
    held_only: bool = False
    all_there_is: bool = False
    tool: str | None = None
    handed: Counts = {}
    withdrawn: Counts = {}
    drawn: Counts = {}  # by a stack's key
    astray: tuple[StoredLoss, ...] = ()
    losses: tuple[StoredLoss, ...] = ()
    ticks_left: Number | None = None
    until_told: bool = False
    finishing: bool = False
    held: bool = False


class Timing(Stored):
    action: str
    item: str
    count: Number
    ticks: Number
    origins: tuple[str, ...] = ()  # the blocks or mobs that it came from


class Skill(Stored):
    """How a run that succeeded went."""

    goal: str
    ticks: Number
    steps: tuple[Timing, ...]
    avoided: Counts = Field(default={})  # targets that were passed over, by the reason


class StoredReview(Stored):
    run: int
    goal: str
    reason: str
    cause: str
    timeline: tuple[str, ...]
    comparison: str
    change: str


class Evidence(Stored):
    run: int
    place: Position
    holds: bool


class Lesson(Stored):
    topic: Literal["scarce", "deadly", "monsters"]
    subject: str = ""
    advice: str = ""
    status: Status = "candidate"
    evidence: tuple[Evidence, ...] = ()
    origins: tuple[str, ...] = ()  # of what is scarce
    ticks: Number = 0  # lost in the search for it

    @model_validator(mode="after")
    def _has_its_place(self) -> Self:
        if self.topic == "deadly" and not _PLACE.fullmatch(self.subject):
            raise ValueError("the subject of a deadly place is its x, y and z")
        return self


# A position as a key is written "x y z".
SHAPES: dict[str, Any] = {
    # Of a world and dimension.
    "place": Position,  # by name
    "chest": Counts | None,  # None: not looked into
    "station": tuple[str, str],  # the block, and the bot that placed it
    "bank": tuple[Counts, str],  # goods put by in the chest there, and the bot whose they are
    "haul": tuple[Counts, str],  # by a stack's key: what the bot carries from the chest there
    "mine": StoredMine,  # by its mouth
    "plot": StoredPlot,  # by its first cell
    "pen": StoredPen,  # by its gate
    "shaft": int,  # by its top: the lowest level
    "chore": StoredChore,  # by its kind and a position
    "grave": StoredGrave,
    "zone": Radius,
    "claim": Radius,
    "danger": str,
    "permit": bool,  # by a cell of the field or the pen
    "holding": StoredHolding,  # by its low corner
    "leave": bool,  # by what for: "more chests OWNER", "chest X Y Z"
    "loan": bool,  # by an owner's name: whether they lend the gear in their chests
    # By a bot's name and a piece of that gear: the chest that each came from, and who has it.
    "borrowing": tuple[tuple[Position | None, ...], str],
    "build": str,  # by the section
    "load": StoredLoad,  # by the bot's name and the position
    "grant": tuple[str, ...],  # by a kind and a position: the owners who gave that entry
    # Of a world.
    "order": StoredOrder,  # by the bot's name and a number
    "transfer": StoredTransfer,  # likewise
    # Of the clock of a world or a dimension.
    "age": Annotated[int, Field(ge=0)],
    "declined": int,  # by owner: the last entry that they said is of another world
    # Of a server.
    "identity": str,  # by an owner's name: the UUID first seen there
    "login": str,  # by the bot's name: where its password belongs
    "sight": Literal["scan", "visible"],
    # Learned in one.
    "skill": Skill,
    "review": StoredReview,
    "lesson": Lesson,
    # Of an owner.
    "language": Literal["en", "zh"],
    "amount": tuple[Amount, Number],  # by item: the last one asked, and how often
}


@cache
def shape(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(SHAPES[kind])
