"""Where a program gives its orders. Unlike an owner's, they are all held to the guard.

The coroutines here are asyncio's, and run on the reactor's loop.
"""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from aiplayer.agent.assembly import BotCore
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.orders import guard_adapter, requests
from aiplayer.jobs.task import Task
from aiplayer.planning.guard import guard_actions
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.mentions import mentions
from aiplayer.planning.parser.words.text import MAX_LENGTH
from aiplayer.planning.plans import Report
from aiplayer.skills.failure import Failure

SETTLE_TICKS = 20  # the inventory, other players and nearby chunks come just after the spawn


class OrderRefused(Exception):
    """Each reason follows the name of the guard's check that gave it."""

    def __str__(self) -> str:
        return f"Refused. {'; '.join(self.args)}"

    @classmethod
    def of(cls, report: Report) -> "OrderRefused":
        return cls(*(f"{error.check}: {error.message}" for error in report.errors))


class ProgramOrders:
    def __init__(self, core: BotCore) -> None:
        self.agent, self._commands = core.agent, core.commands
        self.ready = asyncio.Event()  # the bot has been in a world for long enough to know it
        self._ticks = 0
        self.agent.on_tick.append(self._tick)

    def order(self, text: str) -> Task:
        """Raises Refusal. The task has its outcome already unless there is work in it."""
        agent, text = self.agent, " ".join(text.split())
        if not 0 < len(text) <= MAX_LENGTH:
            raise OrderRefused(f"parameters: an order has 1 to {MAX_LENGTH} characters")
        intent, text = self._commands.read(text)
        work = [step for step in intent.steps if step.jobs]
        if (work or intent.intent == "unknown") and mentions(text, agent.data).cheat:
            raise OrderRefused("rules: the bot plays by survival rules, with no commands")
        for step in work:
            self._guard(step)
        return self._commands.obey(intent, text)

    def act(self, actions: Iterable[Mapping[str, Any]]) -> Task:
        """Raises Refusal."""
        report, task = guard_adapter.submit(self.agent, actions)
        if task is None:
            raise OrderRefused.of(report)
        return task

    def withdraw(self, task: Task) -> None:
        """Stop this task alone."""
        if not task.outcome:
            self.agent.stop(task)

    async def news_of(self, task: Task) -> None:
        """Wait until a step of the task begins or ends, or the task itself has ended."""
        news = asyncio.Event()

        def heard(event: AgentEvent) -> None:
            if event.task is task and event.kind in ("step", "finished"):
                news.set()

        self.agent.on_event.append(heard)
        try:
            if not task.outcome:
                await news.wait()
        finally:
            self.agent.on_event.remove(heard)

    def _guard(self, intent: Intent) -> None:
        work = Task(0, None, intent.language)
        with suppress(Failure):  # obeying meets it again, and puts it into words
            requests.fill_in(self.agent, work, grammar_of(self.agent.registry).with_jobs(intent))
            goal, scene = (
                guard_adapter.plan_of(work)["goal"],
                guard_adapter.scene_of(self.agent, None),
            )
            if not (report := guard_actions(work.jobs, goal, scene).report).ok:
                raise OrderRefused.of(report)

    def _tick(self) -> None:
        self._ticks += self.agent.actor is not None
        if self._ticks == SETTLE_TICKS:
            self.ready.set()
