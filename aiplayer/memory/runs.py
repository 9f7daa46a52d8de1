"""The folder of run records, which several bots may share."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic import ValidationError

from aiplayer.memory.records import FORMAT, Manifest, RunEvent, State

PlanFile = Literal["draft", "guard", "final"]

_LONGEST_ID = 18
_MOST_SIFTED = 400  # runs, for those of one bot: reading more would hold up a tick


class NoSuchRun(Exception):
    """One line that says why a run cannot be read."""


@dataclass(frozen=True, slots=True)
class Run:
    folder: Path
    manifest: Manifest
    state: State

    def events(self) -> list[RunEvent]:
        """A line that a kill cut short is left out."""
        events = []
        with suppress(FileNotFoundError):
            for line in (self.folder / "events.jsonl").read_bytes().splitlines():
                with suppress(ValidationError):
                    events.append(RunEvent.model_validate_json(line))
        return events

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


class RunWriter:
    """Holds the run's lock, which the system lets go of however the process ends."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.id = manifest.id
        self._folder = folder
        self._lock = _lock_of(folder)
        self._lock.acquire()
        try:
            _replace(folder / "state.json", State().model_dump_json(indent=1))
            _replace(folder / "manifest.json", manifest.model_dump_json(indent=1))
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            _let_go(self._lock)
            raise

    def add(self, event: RunEvent) -> None:
        with (self._folder / "events.jsonl").open("a", encoding="utf-8") as file:
            file.write(event.model_dump_json(exclude_defaults=True) + "\n")

    def keep_plan(self, name: PlanFile, plan: object) -> None:
        _replace(self._folder / f"{name}.json", json.dumps(plan, ensure_ascii=False, indent=1))

    def finish(self, state: State) -> None:
        try:
            _replace(self._folder / "state.json", state.model_dump_json(indent=1))
        finally:
            _let_go(self._lock)


class Runs:
    """The runs of the `hidden` bots, whose names are in small letters, cannot be read here."""

    def __init__(self, data_dir: Path, hidden: frozenset[str] = frozenset()) -> None:
        self._root, self._hidden = data_dir / "runs", hidden

    def begin(self, manifest: Callable[[str], Manifest]) -> RunWriter:
        """Raises OSError."""
        self._root.mkdir(parents=True, exist_ok=True)
        for number in count(max(self._numbers(), default=0) + 1):
            with suppress(FileExistsError):  # another bot was quicker
                (folder := self._root / str(number)).mkdir()
                break
        return RunWriter(folder, manifest(folder.name))

    def get(self, run_id: str) -> Run:
        run_id = run_id.strip().lstrip("#")
        if run_id == "last":
            run_id = next((run.manifest.id for run in self.newest(1)), run_id)
        if not (run_id.isdecimal() and len(run_id) <= _LONGEST_ID):
            raise NoSuchRun(f"There is no run {run_id[:_LONGEST_ID]!r}. See `aiplayer runs`.")
        return self._read(self._root / str(int(run_id)))

    def newest(self, most: int | None = None) -> list[Run]:
        """Those that can be read, the newest first."""
        runs: list[Run] = []
        numbers = sorted(self._numbers(), reverse=True)
        for number in numbers[:_MOST_SIFTED] if self._hidden else numbers:
            if len(runs) == most:
                break
            with suppress(NoSuchRun):
                runs.append(self._read(self._root / str(number)))
        return runs

    def prune(self, most_bytes: int) -> None:
        """Delete the oldest runs that are over, but never the newest: its number is spent."""
        total = 0
        for age, number in enumerate(sorted(self._numbers(), reverse=True)):
            folder = self._root / str(number)
            with suppress(OSError):  # also the lock of a run that goes on
                total += sum(path.stat().st_size for path in folder.iterdir())
                if age and total > most_bytes:
                    (lock := _lock_of(folder)).acquire(timeout=0)
                    shutil.rmtree(folder, ignore_errors=True)
                    _feedback_of(folder).unlink(missing_ok=True)
                    _let_go(lock)

    def _numbers(self) -> list[int]:
        folders = self._root.iterdir() if self._root.is_dir() else ()
        return [int(folder.name) for folder in folders if folder.name.isdecimal()]

    def _read(self, folder: Path) -> Run:
        try:
            manifest = Manifest.model_validate_json((folder / "manifest.json").read_bytes())
            if manifest.format > FORMAT:
                raise NoSuchRun(f"Run {folder.name} is from a newer aiplayer. Upgrade to read it.")
            if manifest.bot.casefold() in self._hidden:
                raise NoSuchRun(f"Run {folder.name} is another bot's.")
            run = Run(folder, manifest, _state_in(folder))
            return run if run.state.outcome else _close_if_abandoned(run)
        except FileNotFoundError:
            raise NoSuchRun(f"There is no run {folder.name}. See `aiplayer runs`.") from None
        except (OSError, ValidationError):
            raise NoSuchRun(f"The record in {folder} is damaged, or cannot be read.") from None


def _close_if_abandoned(run: Run) -> Run:
    try:
        (lock := _lock_of(run.folder)).acquire(timeout=0)
    except Timeout:
        return run
    try:
        state = _state_in(run.folder)  # it may have ended just now
        if state.outcome is None:
            ticks = max((event.ticks for event in run.events()), default=0)
            state = State(outcome="interrupted", message="Interrupted.", ticks=ticks)
            with suppress(OSError):  # a full disk only puts this off
                _replace(run.folder / "state.json", state.model_dump_json(indent=1))
        return Run(run.folder, run.manifest, state)
    finally:
        _let_go(lock)


def _state_in(folder: Path) -> State:
    return State.model_validate_json((folder / "state.json").read_bytes())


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
