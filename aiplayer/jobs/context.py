"""What a running job works with, and how it awaits another."""

from collections import Counter
from typing import TypeVar

from aiplayer.jobs.job import Job, Progress
from aiplayer.jobs.progress import ROOT, path_of
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason

_P = TypeVar("_P", bound=Progress)


class UndeclaredEffect(Exception):
    """A job has awaited one that does what the guard was not told of."""


class JobContext:
    def __init__(
        self, job: Job, actor: Actor, task: Task, recovery: Recovery, path: str = ROOT
    ) -> None:
        self.actor, self.task, self.recovery = actor, task, recovery
        self._job, self._path = job, path
        self._calls: Counter[str] = Counter()

    def progress(self, kind: type[_P]) -> _P:
        progress = self.task.progress.of(self._job, self._path)
        assert isinstance(progress, kind), "it is not the job's progress_type"
        return progress

    @property
    def owner(self) -> str:
        if self.task.receiver is None:
            raise Failure(Reason.NO_OWNER)
        return self.task.receiver

    @property
    def is_ordered(self) -> bool:
        """Rather than awaited by another job."""
        return self._path == ROOT

    def say(self, saying: str, **facts: object) -> None:
        """Tell the owner now."""
        self.actor.note("say", saying=saying, **facts)

    def report(self, saying: str, **facts: object) -> None:
        """Tell the owner once the order is done. A sub-job's work goes without saying."""
        if self.is_ordered:
            self.task.reports.append((saying, facts))

    async def do(self, job: Job) -> None:
        """Await a sub-job. One that was finished before an interruption, and still is, is not."""
        if not self._job.effects().covers(job.effects()):
            raise UndeclaredEffect(f"{self._job.action} awaits {job.action}")
        path = path_of(job, self._path, self._calls)
        await JobContext(job, self.actor, self.task, self.recovery, path).run()

    async def run(self) -> None:
        job = self._job
        # One with no progress of its own goes by what is true, and so is always run.
        progress = Progress() if job.progress_type is Progress else self.progress(Progress)
        if progress.finished and job.is_done(self):
            return
        progress.finished = False
        await job.run(self)
        if not job.is_done(self):
            raise Failure(Reason.CHANGED)
        progress.finished = True
        self.task.progress.clear(below=self._path)
