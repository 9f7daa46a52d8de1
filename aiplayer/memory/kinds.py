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


class Mine(Stored):
    ore: str
    trail: Annotated[tuple[Position, ...], Field(min_length=1)]


class Site(Stored):
    corner: Position
    size: Annotated[int, Field(ge=5, le=7)]
    front: Annotated[int, Field(ge=2, le=5)]  # a side, as the protocol numbers a block's faces


class Load(Stored):
    """What a furnace or a campfire was left to make."""

    at: Position
    item: str
    count: Number
    loaded: Counts  # the raw items and the fuel


class Order(Stored):
    """An unfinished order, and how far it has got."""

    text: str
    sender: str | None
    language: Literal["en", "zh"]
    goals: tuple[tuple[str, Amount], ...] = ()
    keep: tuple[tuple[str, Amount], ...] = ()
    actions: tuple[dict[str, Any], ...] = ()
    into_chest: bool = False
    delivered: Counts = {}
    actions_done: Number = 0
    moved: Counts = {}
    slain: Counts = {}
    house: Site | None = None
    receiver_seen: Position | None = None
    cooking: tuple[Load, ...] = ()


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


class Review(Stored):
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
    "mine": Mine,  # by its mouth
    "zone": Radius,
    "claim": Radius,
    "danger": str,
    "permit": bool,  # by a cell of the field or the pen
    "build": str,  # by the section
    "order": Order,  # by the bot's name and a number
    # Of a server.
    "identity": str,  # by an owner's name: the UUID first seen there
    "login": str,  # by the bot's name: where its password belongs
    "sight": Literal["scan", "visible"],
    # Learned in one.
    "skill": Skill,
    "review": Review,
    "lesson": Lesson,
    # Of an owner.
    "language": Literal["en", "zh"],
    "amount": tuple[Amount, Number],  # by item: the last one asked, and how often
}


@cache
def shape(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(SHAPES[kind])
