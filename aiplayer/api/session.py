"""One bot's time in a world. All of this runs on the bots' thread."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from twisted.internet.defer import Deferred

from aiplayer.agent.advice import snapshots
from aiplayer.agent.assembly import BotCore
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.orders.program_orders import OrderRefused, ProgramOrders
from aiplayer.agent.orders.queueing import start
from aiplayer.agent.orders.user_skills import UserSkill
from aiplayer.api import thread
from aiplayer.api.values import ActFailed, Event, Gone, Result, Snapshot
from aiplayer.jobs.task import Outcome, Task
from aiplayer.memory.redaction import Redactor
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.words.text import as_typed
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.ticks import SECOND

_LEFT = "The bot has left."


class Runner(Protocol):
    """What ticks the bot: a live session, or a practice world."""

    thrown_out: str | None

    async def run(self, reactor: Any) -> None: ...

    def leave(self) -> None: ...


class ApiSession:
    def __init__(self, core: BotCore, program_orders: ProgramOrders, runner: Runner) -> None:
        self.agent, self.redactor = core.agent, Redactor(core.settings.secrets)
        self.skills: set[str] = set()  # their names
        self.on_event: Callable[[Event | None], None] = lambda _: None  # None: there are no more
        self.on_turn: Callable[[UserSkill, str], None] = lambda *_: None  # with the skill's words
        self.on_over: Callable[[Task], None] = lambda _: None
        self._core, self._program_orders, self._runner = core, program_orders, runner
        self._orders: set[Task] = set()
        self._leaving = False
        self._playing = asyncio.create_task(self._run())
        core.agent.on_event.append(self._heard)
        core.commands.readers.append(self._read)
        core.commands.handlers["skill"] = lambda _, task, intent: self._queue(task, intent)

    async def arrive(self) -> None:
        """Raises what kept the bot out."""
        ready = asyncio.create_task(self._program_orders.ready.wait())
        try:
            await asyncio.wait([ready, self._playing], return_when=asyncio.FIRST_COMPLETED)
        finally:
            ready.cancel()
        if self._playing.done():
            self._playing.result()
            raise ConnectionError(self._runner.thrown_out)

    async def leave(self) -> None:
        """The program's orders end with it. An owner's are kept for the next session."""
        self._leaving = True
        if not self._playing.done():
            for task in list(self._orders):
                self._program_orders.withdraw(task)
            self._runner.leave()
        await asyncio.wait([self._playing])
        self._playing.exception()  # the caller has been told of it, or did not ask

    async def order(self, text: str) -> Result:
        self._check()
        try:
            task = self._program_orders.order(text)
        except OrderRefused as refusal:
            return Result(None, "refused", str(refusal), {}, 0)
        if task.standing and not task.outcome:  # it has no end to wait for
            return Result(task.id, "done", self.agent.replies(task).accepted(task, 0), {}, 0)
        self._orders.add(task)
        task.awaited = True
        try:
            while not task.outcome:
                await self._program_orders.news_of(task)
        finally:
            self._orders.remove(task)
            self._program_orders.withdraw(task)
        outcome: Any = "failed" if task.outcome is Outcome.TIMEOUT else task.outcome.value
        return Result(
            task.id or None,
            "interrupted" if task.interrupted else outcome,
            self.redactor.text(task.message),
            dict(+task.goods.delivered),
            task.ticks / SECOND,
        )

    async def stop(self) -> None:
        self._check()
        self._core.commands.obey(Intent("stop", words="all"), "stop")

    async def snapshot(self) -> Snapshot:
        while True:
            self._check()
            now = snapshots.take(self.agent)
            if now.position and now.dimension:
                break
            await asyncio.sleep(1)  # it is reconnecting
        nearest = {seen.kind: seen.nearest for seen in (*now.blocks, *now.entities)}
        return Snapshot(
            now.position,
            now.dimension,
            now.night,
            now.health,
            now.food,
            now.inventory,
            now.owner,
            nearest,
            now.task.id if now.task else None,
        )

    @contextmanager
    def acting(self, script: UserSkill) -> Iterator[None]:
        if script.task.outcome:
            raise ActFailed(f"The task of {script.name} has ended.")
        try:
            yield
        except OrderRefused as refusal:
            raise ActFailed(str(refusal)) from None
        except Failure as failure:
            raise ActFailed(
                self.agent.replies(script.task).why(failure, script.task.step)
            ) from None

    async def conclude(self, script: UserSkill, ending: str | BaseException | None) -> None:
        """With what the skill returned or raised."""
        agent, task = self.agent, script.task
        if task.outcome:
            return
        if isinstance(ending, ActFailed):
            text = agent.replies(task).say("failed_to", job=script.name, why=str(ending))
            agent.finish(task, Outcome.FAILED, self.redactor.text(text))
        elif isinstance(ending, BaseException):
            agent.fail(task, Failure(Reason.FAULT))
        else:
            script.succeed(ending and self.redactor.text(ending))

    async def _run(self) -> None:
        try:
            running = Deferred.fromCoroutine(self._runner.run(thread.reactor()))
            await running.asFuture(asyncio.get_running_loop())
        finally:
            self._core.close()
            self.on_event(None)

    def _check(self) -> None:
        if self._playing.done() and (fault := self._playing.exception()):
            raise Gone(f"The bot cannot go on: {fault}") from fault
        if self._playing.done() or self._leaving:
            raise Gone(self._runner.thrown_out or _LEFT)

    def _read(self, intent: Intent, text: str, _: str | None) -> Intent:
        words = as_typed(text)
        if _split(words)[0] in self.skills:
            return Intent("skill", language=intent.language, words=words)
        return intent

    def _queue(self, task: Task, intent: Intent) -> None:
        name, words = _split(intent.words or "")
        script = UserSkill(self.agent, task, name, lambda: self.on_turn(script, words))
        task.script = script
        start(self.agent, task)

    def _heard(self, event: AgentEvent) -> None:
        task = event.task
        if event.kind == "finished" and task and isinstance(task.script, UserSkill):
            task.script.drop_acts()
            self.on_over(task)
        if (text := self._told(event)) is not None:
            kind: Any = event.kind
            player = event.facts.get("player", task and task.sender)
            self.on_event(Event(kind, (task and task.id) or None, player, self.redactor.text(text)))

    def _told(self, event: AgentEvent) -> str | None:
        """None for the kinds that are not part of the API."""
        task, facts = event.task, event.facts
        match event.kind:
            case "heard" | "said":
                return str(facts["text"])
            case "died":
                return str(facts["cause"])
            case "queued" | "started" if task:
                return task.text
            case "step" if task and facts["status"] == "done":
                return self.agent.replies(task).step(facts["step"])
            case "finished" if task and task.id:
                return task.message
        return None


def _split(order: str) -> tuple[str, str]:
    name, _, words = order.partition(" ")
    return name.rstrip(".,:!。").casefold(), words
