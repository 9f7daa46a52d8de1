"""The folder of run records, which several bots may share."""

import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import ValidationError

from aiplayer.memory.records import FORMAT, Manifest, RunEvent, RunState

PlanFile = Literal["draft", "guard", "final"]

_LONGEST_ID = 18
_MOST_SIFTED = 400  # runs, for those of one bot: reading more would hold up a tick
_UNRECORDED = "unrecorded-"  # and the bot's name: an empty file, which a full disk still takes
_KIND = re.compile(rb'"kind": ?"(\w+)"')
_LISTED_PER_STEP = 100  # names in the folder, which take as long as weighing one run


class NoSuchRun(Exception):
    """One line that says why a run cannot be read."""


class Unreadable(NoSuchRun):
    """There was such a run, but its record is missing or damaged."""

    def __init__(self, folder: Path, why: str, bot: str | None = None) -> None:
        super().__init__(why)
        self.number, self.bot = int(folder.name), bot


@dataclass(frozen=True, slots=True)
class Run:
    folder: Path
    manifest: Manifest
    state: RunState

    def events(self, kinds: Collection[str] | None = None) -> list[RunEvent]:
        """With `kinds`, only those, the first and the last. A line cut short is left out."""
        lines, events = self._lines(), []
        for n, line in enumerate(lines):
            found = _KIND.search(line)
            at_an_end = n == 0 or n >= len(lines) - 2
            if kinds is None or at_an_end or (found and found[1].decode() in kinds):
                with suppress(ValidationError):
                    events.append(RunEvent.model_validate_json(line))
        return events

    @property
    def standing(self) -> str:
        """Its outcome, or else "running", or "queued" until it has begun."""
        if self.state.outcome:
            return self.state.outcome
        begun = any(event.kind == "started" for event in self.events({"started"}))
        return "running" if begun else "queued"

    @property
    def is_talk(self) -> bool:
        """Whether the words were small talk or a question, which a model answered."""
        with suppress(OSError, ValueError, KeyError):
            return bool(json.loads((self.folder / "final.json").read_bytes())["kind"] == "answer")
        return False

    def feedback(self) -> list[str]:
        path = _feedback_of(self.folder)
        return path.read_text(encoding="utf-8").splitlines() if path.exists() else []

    def add_feedback(self, line: str) -> None:
        with _feedback_of(self.folder).open("a", encoding="utf-8") as file:
            file.write(" ".join(line.split()) + "\n")

    def summary(self) -> dict[str, Any]:
        return self.manifest.model_dump(mode="json") | self.state.model_dump(mode="json")

    def _lines(self) -> list[bytes]:
        try:
            return (self.folder / "events.jsonl").read_bytes().splitlines()
        except FileNotFoundError:
            return []


class RunWriter:
    """Holds the run's lock, which the system lets go of however the process ends."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder, self._bot = folder, manifest.bot
        self._lock = _lock_of(folder)
        try:
            self._lock.acquire()
            _replace(folder / "state.json", RunState().model_dump_json(indent=1))
            _replace(folder / "manifest.json", manifest.model_dump_json(indent=1))
        except OSError:
            self._disown()
            _let_go(self._lock)
            raise

    def add(self, event: RunEvent) -> None:
        with (self._folder / "events.jsonl").open("a", encoding="utf-8") as file:
            file.write(event.model_dump_json(exclude_defaults=True) + "\n")

    def keep_plan(self, name: PlanFile, plan: object) -> None:
        _replace(self._folder / f"{name}.json", json.dumps(plan, ensure_ascii=False, indent=1))

    def finish(self, state: RunState) -> None:
        try:
            _replace(self._folder / "state.json", state.model_dump_json(indent=1))
        except OSError:
            self._disown()  # or it would pass for one that was interrupted
            raise
        finally:
            _let_go(self._lock)

    def _disown(self) -> None:
        """The folder stays, so that its number is spent and no older run passes for the last."""
        with suppress(OSError):
            (self._folder / "state.json").unlink(missing_ok=True)
            (self._folder / f"{_UNRECORDED}{self._bot}").touch()


class Runs:
    """The runs of the `hidden` bots, whose names are in small letters, cannot be read here."""

    def __init__(self, data_dir: Path, hidden: frozenset[str] = frozenset()) -> None:
        self._root, self._hidden = data_dir / "runs", hidden
        self._highest = 0  # of the folders, when last looked
        self._spent = 0  # the last number that was given out here

    def reserve(self) -> int:
        """The number of a new run. No other has it, even if no folder can be made for it."""
        self._spent = max(self._spent, self._last_number()) + 1
        with suppress(OSError):
            self._root.mkdir(parents=True, exist_ok=True)
            while not _made(self._folder(self._spent)):  # another bot was quicker
                self._spent += 1
        return self._spent

    def begin(self, manifest: Manifest) -> RunWriter:
        """For a number that was reserved. Raises OSError."""
        return RunWriter(self._root / manifest.id, manifest)

    def get(self, run_id: str) -> Run:
        run_id = run_id.strip().lstrip("#")
        for run in self.latest(1) if run_id == "last" else ():
            if isinstance(run, Unreadable):
                raise run
            return run
        if not (run_id.isdecimal() and len(run_id) <= _LONGEST_ID):
            raise NoSuchRun(f"There is no run {run_id[:_LONGEST_ID]!r}. See `aiplayer runs`.")
        return self._read(self._folder(int(run_id)))

    def newest(self, most: int | None = None) -> list[Run]:
        """Those that can be read, the newest first."""
        return list(islice((run for run in self._all() if isinstance(run, Run)), most))

    def latest(self, most: int) -> list[Run | Unreadable]:
        """The newest first, whether or not they can be read."""
        return list(islice(self._all(), most))

    def pruning(self, most_bytes: int) -> Iterator[None]:
        """Delete the oldest runs that are over, but never the newest: its number is spent.

        It yields after each small part of the work.
        """
        numbers: list[int] = []
        for number in self._numbers():
            numbers.append(number)
            if len(numbers) % _LISTED_PER_STEP == 0:
                yield
        total = 0
        for age, number in enumerate(sorted(numbers, reverse=True)):
            folder = self._folder(number)
            with suppress(OSError):  # also the lock of a run that goes on
                if total <= most_bytes:
                    total += sum(path.stat().st_size for path in folder.iterdir())
                if age and total > most_bytes:
                    (lock := _lock_of(folder)).acquire(timeout=0)
                    shutil.rmtree(folder, ignore_errors=True)
                    _feedback_of(folder).unlink(missing_ok=True)
                    _let_go(lock)
            yield

    def _all(self) -> Iterator[Run | Unreadable]:
        for number in islice(self._descending(), _MOST_SIFTED if self._hidden else None):
            try:
                yield self._read(self._folder(number))
            except Unreadable as unreadable:
                yield unreadable
            except NoSuchRun:
                continue

    def _descending(self) -> Iterator[int]:
        """Numbers follow each other, so thousands of folders need listing only at a gap."""
        number = self._last_number()
        while number and self._exists(number):
            yield number
            number -= 1
        if number:
            yield from sorted((each for each in self._numbers() if each < number), reverse=True)

    def _last_number(self) -> int:
        if not self._exists(self._highest):
            self._highest = max(self._numbers(), default=0)
        while self._exists(self._highest + 1):
            self._highest += 1
        if self._spent > self._highest and self._exists(self._spent):  # after some with no folder
            self._highest = self._spent
        return self._highest

    def _numbers(self) -> Iterator[int]:
        with suppress(OSError), os.scandir(self._root) as entries:
            yield from (int(entry.name) for entry in entries if entry.name.isdecimal())

    def _exists(self, number: int) -> bool:
        return os.path.lexists(self._folder(number))

    def _folder(self, number: int) -> Path:
        return self._root / str(number)

    def _read(self, folder: Path) -> Run:
        bot = None
        try:
            manifest = Manifest.model_validate_json((folder / "manifest.json").read_bytes())
            self._check_whose(folder, bot := manifest.bot)
            if manifest.format > FORMAT:
                newer = f"Run {folder.name} is from a newer aiplayer. Upgrade to read it."
                raise Unreadable(folder, newer, bot)
            run = Run(folder, manifest, _state_in(folder))
            return run if run.state.outcome else _close_if_abandoned(run)
        except (OSError, ValidationError):
            if not os.path.lexists(folder):
                raise NoSuchRun(f"There is no run {folder.name}. See `aiplayer runs`.") from None
        why = f"The record in {folder} is damaged, or cannot be read."
        for mark in folder.glob(f"{_UNRECORDED}*"):
            why = f"Run {folder.name} has no record: it could not be written."
            self._check_whose(folder, bot := mark.name.removeprefix(_UNRECORDED))
        raise Unreadable(folder, why, bot)

    def _check_whose(self, folder: Path, bot: str) -> None:
        if bot.casefold() in self._hidden:
            raise NoSuchRun(f"Run {folder.name} is another bot's.")


def _made(folder: Path) -> bool:
    try:
        folder.mkdir()
    except FileExistsError:
        return False
    return True


def _close_if_abandoned(run: Run) -> Run:
    try:
        (lock := _lock_of(run.folder)).acquire(timeout=0)
    except Timeout:
        return run
    try:
        state = _state_in(run.folder)  # it may have ended just now
        if state.outcome is None:
            ticks = max((event.ticks for event in run.events(())), default=0)
            state = RunState(outcome="interrupted", message="Interrupted.", ticks=ticks)
            with suppress(OSError):  # a full disk only puts this off
                _replace(run.folder / "state.json", state.model_dump_json(indent=1))
        return Run(run.folder, run.manifest, state)
    finally:
        _let_go(lock)


def _state_in(folder: Path) -> RunState:
    return RunState.model_validate_json((folder / "state.json").read_bytes())


# These two lie beside the folder, so that a finished one never changes.
def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"))


def _feedback_of(folder: Path) -> Path:
    return folder.with_suffix(".feedback.txt")


def _let_go(lock: FileLock) -> None:
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def _replace(path: Path, text: str) -> None:
    draft = path.with_suffix(".tmp")
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)
