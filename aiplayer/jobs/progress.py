"""The progress of a job and of the sub-jobs that it has awaited, each under its path."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any
from zlib import crc32

from aiplayer.jobs.job import Job, Progress

ROOT = ""


def path_of(job: Job, parent: str, calls: Counter[str]) -> str:
    """A parent that is run again makes the same calls, and so finds each sub-job's progress."""
    name = f"{job.action} {crc32(job.model_dump_json().encode()):08x}"
    calls[name] += 1
    return f"{parent}/{name} {calls[name]}"


class ProgressTree:
    def __init__(self) -> None:
        self._by_path: dict[str, Progress] = {}

    def __iter__(self) -> Iterator[Progress]:
        return iter(self._by_path.values())

    def __copy__(self) -> "ProgressTree":
        other = ProgressTree()
        other._by_path = {at: each.model_copy(deep=True) for at, each in self._by_path.items()}
        return other

    def of(self, job: Job, path: str = ROOT) -> Progress:
        if path not in self._by_path:
            self._by_path[path] = job.progress_type()
        return self._by_path[path]

    def clear(self, below: str | None = None) -> None:
        self._by_path = {
            path: each
            for path, each in self._by_path.items()
            if below is not None and not path.startswith(f"{below}/")
        }

    @property
    def mark(self) -> str:
        """Changes whenever any of it does."""
        return repr([vars(each) for each in self])

    def tallies(self) -> dict[str, Counter[str]]:
        """The counts that a transfer may add to, each by a name under which it can be stored."""
        return {
            f"{path}#{name}": value
            for path, each in self._by_path.items()
            for name, value in vars(each).items()
            if isinstance(value, Counter)
        }

    def to_json(self) -> dict[str, dict[str, Any]]:
        return {path: each.model_dump(mode="json") for path, each in self._by_path.items()}

    def restore(
        self, stored: Mapping[str, Any], root: Job | None, jobs: Mapping[str, type[Job]]
    ) -> None:
        """Raises KeyError or ValueError, and has then changed nothing."""
        restored, tallies = {}, self.tallies()
        for path, fields in stored.items() if root else ():
            job = jobs[path.rpartition("/")[2].partition(" ")[0]] if path else root
            assert job is not None
            restored[path] = job.progress_type.model_validate(fields)
        for path, each in restored.items():
            for name, value in vars(each).items():
                if (tally := tallies.get(f"{path}#{name}")) is not None:  # a transfer may hold it
                    tally.clear()
                    tally.update(value)
                    setattr(each, name, tally)
        self._by_path = restored
