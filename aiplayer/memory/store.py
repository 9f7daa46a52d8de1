"""The database: one table of entries, which several processes may share."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from loguru import logger
from pydantic import ValidationError

from aiplayer.memory import migrations
from aiplayer.memory.kinds import SHAPES, shape

FILE_NAME = "memory.sqlite3"
SCHEMA_VERSION = max(migrations.STEPS)
_APPLICATION = int.from_bytes(b"AIPL")
_PATIENCE_S = 10  # with another process that is writing
_SCHEMA = """
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        scope TEXT NOT NULL,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        UNIQUE (scope, kind, key)
    )"""
_LARGEST_ID = 2**63 - 1


class MemoryFault(Exception):
    """One line that names the file and the cause. Nothing has been changed."""


class EntryKey(NamedTuple):
    scope: str
    kind: str
    key: str


class Entry(NamedTuple):
    id: int
    scope: str
    kind: str
    key: str
    value: Any

    @property
    def address(self) -> EntryKey:
        return EntryKey(self.scope, self.kind, self.key)

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"value": shape(self.kind).dump_python(self.value, mode="json")}


class Memory:
    """With no `data_dir`, it lasts only as long as the process."""

    def __init__(self, data_dir: Path | None) -> None:
        self._path = data_dir / FILE_NAME if data_dir else ":memory:"
        with self._faults("open"):
            if data_dir:
                data_dir.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, timeout=_PATIENCE_S, isolation_level=None)
            try:
                self._set_up()
            except BaseException:
                self._db.close()
                raise
            self._seen = self._pragma("data_version")

    def close(self) -> None:
        self._db.close()

    def hurry(self, seconds: float) -> None:
        """From now on, wait no longer than this for another writer: the game does not wait."""
        self._db.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def entries(self, scope: str | None = None, kind: str | None = None) -> list[Entry]:
        return self._select(scope=scope, kind=kind)

    def scopes(self) -> list[str]:
        with self._faults("read"):
            return [scope for (scope,) in self._db.execute("SELECT DISTINCT scope FROM entries")]

    def newest(self, scope: str, kind: str, most: int) -> list[Entry]:
        """The oldest of them first. No other is read, however many there are."""
        numbers = "SELECT id FROM entries WHERE scope = ? AND kind = ? ORDER BY id DESC LIMIT ?"
        return self._read(f"id IN ({numbers})", (scope, kind, most))

    def counts(self, scope: str) -> dict[str, int]:
        """How many entries there are of each kind."""
        query = "SELECT kind, count(*) FROM entries WHERE scope = ? GROUP BY kind"
        with self._faults("read"):
            return {kind: n for kind, n in self._db.execute(query, (scope,)) if kind in SHAPES}

    def entry(self, number: int) -> Entry | None:
        found = self._select(id=number) if 0 <= number <= _LARGEST_ID else []
        return found[0] if found else None

    def get(self, address: EntryKey) -> Any:
        """The value, or None."""
        found = self._select(**address._asdict())
        return found[0].value if found else None

    def write(self, values: dict[EntryKey, Any], gone: Iterable[EntryKey] = ()) -> None:
        """All of it or none of it."""
        rows = [(*at, shape(at.kind).dump_json(value).decode()) for at, value in values.items()]
        with self._faults("write to"), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany(
                "DELETE FROM entries WHERE scope = ? AND kind = ? AND key = ?", gone
            )
            for *address, value in rows:  # an upsert would use up a number each time
                changed = self._db.execute(
                    "UPDATE entries SET value = ? WHERE scope = ? AND kind = ? AND key = ?",
                    (value, *address),
                )
                if not changed.rowcount:
                    self._db.execute(
                        "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", (*address, value)
                    )

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since this was last asked."""
        with self._faults("read"):
            before, self._seen = self._seen, self._pragma("data_version")
        return bool(before != self._seen)

    def _set_up(self) -> None:
        if self._pragma("quick_check") != "ok":
            raise sqlite3.DatabaseError("it is damaged")
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                self._db.execute(_SCHEMA)
                self._db.execute(f"PRAGMA application_id = {_APPLICATION}")
                self._db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        if self._pragma("application_id") != _APPLICATION:
            raise sqlite3.DatabaseError("it is another program's database")
        if (version := self._pragma("user_version")) > SCHEMA_VERSION:
            raise MemoryFault(
                f"{self._path} is from a newer aiplayer (schema {version}; this one knows "
                f"{SCHEMA_VERSION}). Upgrade aiplayer, or use another --data-dir."
            )
        if version < SCHEMA_VERSION:
            self._migrate()
        # A commit then waits for no disk, and a killed process still loses none.
        self._pragma("journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")

    def _migrate(self) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")  # another process may have done it meanwhile
            for version, step in migrations.STEPS.items():
                if version > self._pragma("user_version"):
                    step(self._db)
                    self._db.execute(f"PRAGMA user_version = {version}")

    def _pragma(self, name: str) -> Any:
        return self._db.execute(f"PRAGMA {name}").fetchone()[0]

    def _select(self, **columns: object) -> list[Entry]:
        """A column that is None is left out of the query, so that the index serves the others."""
        given = {name: value for name, value in columns.items() if value is not None}
        return self._read(" AND ".join(f"{name} = :{name}" for name in given) or "1", given)

    def _read(self, where: str, given: Mapping[str, object] | Sequence[object]) -> list[Entry]:
        with self._faults("read"):
            query = f"SELECT * FROM entries WHERE {where} ORDER BY id"
            rows = self._db.execute(query, given).fetchall()
        entries = []
        for row in map(Entry._make, rows):
            try:
                if row.kind in SHAPES:  # a later release's kinds are left as they are
                    entries.append(row._replace(value=shape(row.kind).validate_json(row.value)))
            except ValidationError:
                logger.warning(
                    "Entry {} of {} cannot be read, and is left out.", row.id, self._path
                )
        return entries

    @contextmanager
    def _faults(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:  # full, locked or read-only
            raise MemoryFault(f"Cannot {doing} the memory in {self._path}: {error}.") from None
        except sqlite3.DatabaseError as error:
            raise MemoryFault(
                f"Cannot {doing} the memory in {self._path}: {error}. It is left as it is; "
                "restore a copy, or move it away to start with no memory."
            ) from None
