"""Writing each task's events into its run record."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from itertools import islice
from typing import Any

from loguru import logger

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent, plain
from aiplayer.agent.replies.formatter import Replies
from aiplayer.jobs.task import Outcome, Task
from aiplayer.memory.records import Ending, Manifest, RunEvent, RunState, Words
from aiplayer.memory.redaction import Redactor
from aiplayer.memory.runs import Runs, RunWriter
from aiplayer.skills.failure import Failure
from aiplayer_world.geometry import block_at

_MOST_EVENTS = 20_000  # of one run; after that, only its end is written
_PRUNE_EVERY = 50  # runs
_PRUNED_AT_START, _PRUNED_PER_TICK = 200, 10  # steps, each of about one run
_MOST_UNRECORDED = 20


@dataclass(slots=True)
class _Pen:
    """Where the writing of one run stands."""

    writer: RunWriter
    count: int = 0  # of events
    held: Counter[str] = field(default_factory=Counter)  # when the present step began


class EventRecorder:
    """A task takes the number of its run. A record that cannot be written costs only itself."""

    def __init__(self, agent: Agent, runs: Runs, redactor: Redactor, most_bytes: int) -> None:
        self._agent, self._runs, self._redactor = agent, runs, redactor
        self._most_bytes = most_bytes
        self._pens: dict[Task, _Pen] = {}
        self._version = version("aiplayer")
        self._failing = False
        self.unrecorded: deque[Task] = deque(maxlen=_MOST_UNRECORDED)
        self._pruning: Iterator[None] | None = runs.pruning(most_bytes)
        self._prune(_PRUNED_AT_START)
        runs.newest(_PRUNE_EVERY)  # reading marks the runs of a bot that was killed
        agent.on_event.insert(0, self._heard)  # before any listener that answers with an event
        agent.on_tick.append(partial(self._prune, _PRUNED_PER_TICK))

    def _prune(self, steps: int) -> None:
        if self._pruning and len(list(islice(self._pruning, steps))) < steps:
            self._pruning = None

    def _heard(self, event: AgentEvent) -> None:
        if (task := event.task) is None:
            return
        try:
            if event.kind == "queued" and task not in self._pens and task not in self.unrecorded:
                self._begin(task)
            if pen := self._pens.get(task):
                self._write(pen, task, event)
        except OSError as error:
            if not self._failing:
                logger.warning("Cannot write the record of task {}: {}", task.id, error)
            self._failing = True
            if task not in self._pens:
                self.unrecorded.append(task)

    def _begin(self, task: Task) -> None:
        task.id = self._runs.reserve()
        if task.id % _PRUNE_EVERY == 0:
            self._pruning = self._pruning or self._runs.pruning(self._most_bytes)
        self._pens[task], self._failing = _Pen(self._runs.begin(self._manifest(task))), False

    def _manifest(self, task: Task) -> Manifest:
        client = self._agent.client
        assert client is not None
        return Manifest(
            id=str(task.id),
            order=self._redactor.text(task.text),
            sender=task.sender,
            language=task.language,
            bot=client.name,
            server=str(client.address),
            minecraft=client.version.name,
            aiplayer=self._version,
            started=datetime.now(UTC),
        )

    def _write(self, pen: _Pen, task: Task, event: AgentEvent) -> None:
        ends = event.kind == "finished"
        try:
            if event.kind in ("draft", "guard", "final"):
                plan = self._redactor.data(plain(dict(event.facts)))
                pen.writer.keep_plan(event.kind, plan)
            if ends or pen.count < _MOST_EVENTS:
                pen.count += 1
                pen.writer.add(self._entry(pen, task, event))
        finally:
            if ends:
                self._pens.pop(task).writer.finish(self._state(task))

    def _entry(self, pen: _Pen, task: Task, event: AgentEvent) -> RunEvent:
        facts = dict(event.facts)
        world = self._agent.world
        entry: dict[str, Any] = {"status": facts.pop("status", None)}
        failure = facts.get("failure")
        if event.kind == "step":
            held = world.inventory.counts() if world else Counter()
            if entry["status"] != "started":
                change = {item: held[item] - pen.held[item] for item in sorted(held | pen.held)}
                entry["inventory_change"] = {item: n for item, n in change.items() if n}
            pen.held, step = held, facts.pop("step")
            entry |= {"step": step.to_json(), "what": self._words(Replies.step, step)}
        elif event.kind == "action":
            entry["what"] = self._words(Replies.name_of, facts["action"])
        elif event.kind == "finished":
            entry |= {"status": _ending(task), "what": self._words(Replies.job, task)}
            if failure := task.failed_of:
                facts["failure"] = failure
        if isinstance(failure, Failure):
            entry["why"] = self._words(Replies.why, failure, task.step)
        return RunEvent(
            n=pen.count,
            task=task.id,
            kind=event.kind,
            ticks=task.ticks,
            position=block_at(world.motion.position) if world else None,
            facts=self._redactor.data(plain(facts)),
            **entry,
        )

    def _words(self, tell: Callable[..., str], *about: object) -> Words:
        en, zh = (tell(self._agent.replies_in(language), *about) for language in ("en", "zh"))
        return Words(en=self._redactor.text(en), zh=self._redactor.text(zh))

    def _state(self, task: Task) -> RunState:
        failure = task.failed_of
        return RunState(
            outcome=_ending(task),
            message=self._redactor.text(task.message),
            ticks=task.ticks,
            deaths=task.deaths,
            delivered=dict(+task.goods.delivered),
            reason=failure.kind if failure else None,
        )


def _ending(task: Task) -> Ending:
    if task.interrupted:
        return "interrupted"
    if task.outcome is Outcome.STOPPED:
        return "stopped"
    return "done" if task.outcome is Outcome.DONE else "failed"
