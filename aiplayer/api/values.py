"""What the API returns and raises."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Position = tuple[int, int, int]


class Error(Exception):
    """The base of the API's own exceptions."""


class SetupError(Error):
    """A setting, an argument, the world's folder or the memory's file cannot be used."""


class CannotJoin(Error):
    """The server cannot be reached, or refuses the bot."""


class Gone(Error):
    """The bot has left, or was thrown out for good."""


class ActFailed(Error):
    """An act of a skill was refused or could not be done."""


@dataclass(frozen=True, slots=True)
class Result:
    """How an order ended. `task` is its run record's number, if there was work in it."""

    task: int | None
    outcome: Literal["done", "failed", "refused", "stopped", "interrupted"]
    message: str
    delivered: Mapping[str, int]
    seconds: float  # of game time

    @property
    def done(self) -> bool:
        return self.outcome == "done"


@dataclass(frozen=True, slots=True)
class Event:
    """`text` is for people, and may quote a player or the server."""

    kind: Literal["heard", "said", "queued", "started", "step", "died", "finished"]
    task: int | None
    player: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    position: Position
    dimension: str
    night: bool
    health: float
    food: int
    inventory: Mapping[str, int]
    owner: Position | None  # if in sight
    nearest: Mapping[str, Position]  # useful blocks, and mobs, by kind
    task: int | None
