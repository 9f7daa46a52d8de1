"""The files of a run's record. Their JSON Schemas are generated from these models."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from aiplayer.memory.kinds import Stored

FORMAT = 1

Ending = Literal["done", "failed", "stopped", "interrupted"]


class Words(Stored):
    en: str
    zh: str


class Manifest(Stored):
    """What was ordered, by whom and where. Written once, when the order is taken."""

    format: int = FORMAT
    id: str
    order: str
    sender: str | None = Field(description="null: the terminal, or a program")
    language: str
    bot: str
    server: str
    minecraft: str
    aiplayer: str
    started: datetime


class RunState(Stored):
    """How the run stands. Once it has an outcome, nothing in the folder changes."""

    outcome: Ending | None = None
    message: str = ""
    ticks: int = 0
    deaths: int = 0
    delivered: dict[str, int] = Field(default={})
    reason: str | None = Field(default=None, description="the kind of failure that ended it")


class RunEvent(Stored):
    """One line of events.jsonl."""

    n: int
    task: int
    kind: str
    ticks: int = Field(description="since the task began")
    position: tuple[int, int, int] | None = None
    status: str | None = None
    step: dict[str, Any] | None = None
    inventory_change: dict[str, int] = Field(default={}, description="over a step that has ended")
    what: Words | None = None
    why: Words | None = None
    facts: dict[str, Any] = Field(default={})
