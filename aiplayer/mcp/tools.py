"""What each tool does."""

import asyncio
import json
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from mcp.types import CallToolResult, ImageContent, TextContent
from pydantic import ValidationError

from aiplayer.agent.advice import snapshots
from aiplayer.agent.assembly import BotCore
from aiplayer.agent.connection_state import link_of
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.orders import guard_adapter
from aiplayer.agent.orders.program_orders import OrderRefused, ProgramOrders
from aiplayer.jobs.task import Outcome, Task
from aiplayer.maps import render
from aiplayer.mcp import catalogue
from aiplayer.memory.redaction import Redactor
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.guard import guard_actions
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.words.text import language_of
from aiplayer.planning.resolver.resolve import resolve
from aiplayer_world.ticks import SECOND

_JOINING_S = 30
_PROGRESS_EVERY_S = 2
_MOST_KEPT = 200  # tasks that `status` can tell of

Progress = Callable[[int, str], Awaitable[None]]
_Call = TypeVar("_Call", bound=catalogue.ToolCall)


class Tools:
    def __init__(self, core: BotCore) -> None:
        self.client_gone = False  # calls are then cancelled, but their tasks go on
        self._agent, self._commands, self._program_orders = (
            core.agent,
            core.commands,
            ProgramOrders(core),
        )
        self._redactor = Redactor(core.settings.secrets)
        self._tasks: dict[int, Task] = {}
        self._agent.on_event.append(self._heard)

    async def call(
        self, name: str, arguments: Mapping[str, Any], progress: Progress
    ) -> CallToolResult:
        try:
            async with asyncio.timeout(_JOINING_S):
                await self._program_orders.ready.wait()
        except TimeoutError:
            return self._result({"message": "The bot is not in a world yet."}, error=True)
        try:
            if kind := catalogue.CALLS.get(name):
                return await self._answer(_read(kind, arguments), progress)
            return await self._act(name, arguments, progress)
        except OrderRefused as refusal:
            return self._result({"outcome": "refused", "reasons": list(refusal.args)}, error=True)

    async def _answer(self, call: catalogue.ToolCall, progress: Progress) -> CallToolResult:
        match call:
            case catalogue.OrderTool():
                return await self._see_through(
                    self._program_orders.order(call.text), call.wait, progress
                )
            case catalogue.StatusTool():
                return await self._status(call, progress)
            case catalogue.StopTool():
                stopped = [task.id for task in self._agent.tasks]
                self._commands.obey(Intent("stop", words="all"), "stop")
                return self._result({"stopped": stopped})
            case catalogue.AskTool():
                language = language_of(call.question)
                intent = Intent("ask", language=language, count=call.task, words=call.question)
                asked = self._commands.obey(intent, call.question)
                await self._follow(asked, None, progress)  # the model has a deadline of its own
                return self._result({"answer": asked.message}, error=asked.outcome != Outcome.DONE)
            case catalogue.PlanTool():
                return self._plan(call)
            case catalogue.MapTool():
                return self._map(call)
        return self._result(snapshots.take(self._agent).model_dump(mode="json"))

    async def _act(
        self, name: str, arguments: Mapping[str, Any], progress: Progress
    ) -> CallToolResult:
        """The guard also judges the name and the parameters."""
        ours = {key: arguments[key] for key in ("wait", "action") if key in arguments}
        wait = _read(catalogue.Patience, ours).wait
        action = {key: value for key, value in arguments.items() if key not in ours}
        return await self._see_through(
            self._program_orders.act([action | {"action": name}]), wait, progress
        )

    async def _see_through(self, task: Task, wait: float, progress: Progress) -> CallToolResult:
        try:
            await self._follow(task, wait, progress)
        except asyncio.CancelledError:
            if not self.client_gone:
                self._program_orders.withdraw(task)
            raise
        return self._result(self._standing(task), error=task.outcome not in (None, Outcome.DONE))

    async def _follow(self, task: Task, seconds: float | None, progress: Progress) -> None:
        reports = count(1)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (task.outcome or task.tie or task.standing):
                    await progress(next(reports), self._redactor.text(self._words(task)))
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_PROGRESS_EVERY_S):
                            await self._program_orders.news_of(task)

    async def _status(self, call: catalogue.StatusTool, progress: Progress) -> CallToolResult:
        agent = self._agent
        task = self._tasks.get(call.task) if call.task else agent.task
        if task:
            await self._follow(task, call.wait, progress)
        if call.task:
            if task is None:
                raise OrderRefused(f"parameters: no task {call.task} was given lately; try `ask`")
            return self._result(self._standing(task))
        return self._result(
            {
                "connected": link_of(agent) == "playing",
                "position": agent.actor and list(agent.actor.feet),
                "paused": agent.paused,
                "tasks": [self._standing(each) for each in agent.tasks],
                "last": next(
                    (self._standing(t) for t in reversed(self._tasks.values()) if t.outcome), None
                ),
            }
        )

    def _plan(self, call: catalogue.PlanTool) -> CallToolResult:
        scene = guard_adapter.scene_of(self._agent, None)
        verdict = guard_actions([], [call.model_dump()], scene)
        if verdict.plan is None:
            raise OrderRefused.of(verdict.report)
        goals = [ItemGoal(want.item, want.count) for want in verdict.plan.goal]
        plan = resolve(scene.sources, goals, scene.situation)
        return self._result(plan.to_json(), error=not plan.feasible)

    def _map(self, call: catalogue.MapTool) -> CallToolResult:
        agent, draw = self._agent, render.cut if call.view == "cut" else render.above
        assert agent.actor is not None
        png = b64encode(draw(agent.actor, agent.task, agent.owners.names)).decode("ascii")
        return CallToolResult(
            content=[ImageContent(data=png, mime_type="image/png"), TextContent(text=render.LEGEND)]
        )

    def _standing(self, task: Task) -> dict[str, Any]:
        return {
            "task": task.id or None,
            "order": task.text,
            "outcome": task.outcome or ("running" if task is self._agent.task else "queued"),
            "message": task.message or self._words(task),
            "delivered": dict(+task.goods.delivered),
            "game_seconds": task.ticks // SECOND,
        }

    def _words(self, task: Task) -> str:
        agent, replies = self._agent, self._agent.replies(task)
        if task is agent.task and agent.actor:
            return replies.status(task, agent.actor) + replies.say("is_paused") * agent.paused
        return replies.put_off(task) if task.tie else replies.job(task)

    def _result(self, facts: dict[str, Any], *, error: bool = False) -> CallToolResult:
        """Always JSON, so that what a player wrote stays inside a string."""
        facts = self._redactor.data(facts)
        text = TextContent(text=json.dumps(facts, ensure_ascii=False))
        return CallToolResult(content=[text], structured_content=facts, is_error=error)

    def _heard(self, event: AgentEvent) -> None:
        if event.kind == "queued" and event.task:
            self._tasks[event.task.id] = event.task
            if len(self._tasks) > _MOST_KEPT:
                del self._tasks[next(iter(self._tasks))]


def _read(kind: type[_Call], arguments: Mapping[str, Any]) -> _Call:
    try:
        return kind.model_validate(arguments)
    except ValidationError as invalid:
        problems = invalid.errors()[:8]
        reasons = (f"parameters: {str(each['loc'][0])[:30]}: {each['msg']}" for each in problems)
        raise OrderRefused(*reasons) from None
