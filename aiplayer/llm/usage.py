"""Calls, tokens and time by day and phase, shared by every bot on one data folder."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from aiplayer.llm.errors import ModelError, ModelFault

FILE_NAME = "model-usage.sqlite"
_LOCK_WAIT_S = 0.5
_TABLE = """CREATE TABLE IF NOT EXISTS usage (
    day TEXT, phase TEXT, prompt INTEGER, completion INTEGER, cached INTEGER, calls INTEGER,
    ms INTEGER, PRIMARY KEY (day, phase))"""
_ADD = """INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (day, phase) DO UPDATE SET
    prompt = prompt + excluded.prompt, completion = completion + excluded.completion,
    cached = cached + excluded.cached, calls = calls + excluded.calls, ms = ms + excluded.ms"""


class Usage(NamedTuple):
    prompt: int = 0
    completion: int = 0
    cached: int = 0  # of the prompt's tokens
    calls: int = 0
    ms: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt + self.completion

    def plus(self, other: "Usage", sign: int = 1) -> "Usage":
        return Usage(*(mine + sign * theirs for mine, theirs in zip(self, other, strict=True)))


class UsageFile:
    """The most that a request can cost is booked before it is sent, and put right afterwards."""

    def __init__(
        self, folder: Path, tokens_per_day: int, today: Callable[[], date] = date.today
    ) -> None:
        self.tokens_per_day = tokens_per_day
        self._path = folder / FILE_NAME
        self._today = today

    def reserve(self, phase: str, most: Usage) -> str:
        """Returns the day that it is booked on."""
        day = self._today().isoformat()
        with self._transaction() as database:
            spent = sum(usage.tokens for usage in _read(database, day).values())
            if spent + most.tokens > self.tokens_per_day:
                raise ModelError(ModelFault.DAY_CAP)
            database.execute(_ADD, (day, phase, *most))
        return day

    def settle(self, day: str, phase: str, reserved: Usage, spent: Usage) -> None:
        with self._transaction() as database:
            database.execute(_ADD, (day, phase, *spent.plus(reserved, -1)))

    def by_phase(self) -> dict[str, Usage]:
        """Today's."""
        with self._transaction() as database:
            return _read(database, self._today().isoformat())

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=_LOCK_WAIT_S)) as database, database:
                database.execute("PRAGMA synchronous = OFF")  # a flush would outlast a tick
                database.execute("BEGIN IMMEDIATE")
                database.execute(_TABLE)
                yield database
        except (sqlite3.Error, OSError):
            raise ModelError(ModelFault.LEDGER) from None


def _read(database: sqlite3.Connection, day: str) -> dict[str, Usage]:
    rows = database.execute("SELECT * FROM usage WHERE day = ? ORDER BY phase", (day,))
    return {phase: Usage(*figures) for _, phase, *figures in rows}
