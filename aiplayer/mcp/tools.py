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

from aiplayer import maps
from aiplayer.agent.events import Event
from aiplayer.agent.link import link_of
from aiplayer.agent.mind import Mind
from aiplayer.agent.model import snapshots
from aiplayer.agent.orders import guarding
from aiplayer.agent.orders.desk import Desk, Refusal
from aiplayer.agent.task import Outcome, Task
from aiplayer.mcp import catalogue
from aiplayer.memory.discretion import Discretion
from aiplayer.planning.goals import Goal
from aiplayer.planning.guard import guard_actions
from aiplayer.planning.intent import Intent
from aiplayer.planning.resolver import resolve
from aiplayer.planning.words.text import language_of
from aiplayer_world.ticks import SECOND

_JOINING_S = 30
_PROGRESS_EVERY_S = 2
_MOST_KEPT = 200  # tasks that `status` can tell of

Progress = Callable[[int, str], Awaitable[None]]
_Call = TypeVar("_Call", bound=catalogue.Call)


class Tools:
    def __init__(self, mind: Mind) -> None:
        self.client_gone = False  # calls are then cancelled, but their tasks go on
        self._agent, self._commands, self._desk = mind.agent, mind.commands, Desk(mind)
        self._discretion = Discretion(mind.settings.secrets)
        self._tasks: dict[int, Task] = {}
        self._agent.on_event.append(self._heard)

    async def call(
        self, name: str, arguments: Mapping[str, Any], progress: Progress
    ) -> CallToolResult:
        try:
            async with asyncio.timeout(_JOINING_S):
                await self._desk.ready.wait()
        except TimeoutError:
            return self._result({"message": "The bot is not in a world yet."}, error=True)
        try:
            if kind := catalogue.CALLS.get(name):
                return await self._answer(_read(kind, arguments), progress)
            return await self._act(name, arguments, progress)
        except Refusal as refusal:
            return self._result({"outcome": "refused", "reasons": list(refusal.args)}, error=True)

    async def _answer(self, call: catalogue.Call, progress: Progress) -> CallToolResult:
        match call:
            case catalogue.Order():
                return await self._see_through(self._desk.order(call.text), call.wait, progress)
            case catalogue.Status():
                return await self._status(call, progress)
            case catalogue.Stop():
                stopped = [task.id for task in self._agent.tasks]
                self._commands.obey(Intent("stop"), "stop")
                return self._result({"stopped": stopped})
            case catalogue.Ask():
                language = language_of(call.question)
                intent = Intent("ask", language=language, count=call.task, words=call.question)
                asked = self._commands.obey(intent, call.question)
                await self._follow(asked, None, progress)  # the model has a deadline of its own
                return self._result({"answer": asked.message}, error=asked.outcome != Outcome.DONE)
            case catalogue.Plan():
                return self._plan(call)
            case catalogue.Map():
                return self._map(call)
        return self._result(snapshots.take(self._agent).model_dump(mode="json"))

    async def _act(
        self, name: str, arguments: Mapping[str, Any], progress: Progress
    ) -> CallToolResult:
        """The guard also judges the name and the parameters."""
        ours = {key: arguments[key] for key in ("wait", "action") if key in arguments}
        wait = _read(catalogue.Patience, ours).wait
        action = {key: value for key, value in arguments.items() if key not in ours}
        return await self._see_through(self._desk.act([action | {"action": name}]), wait, progress)

    async def _see_through(self, task: Task, wait: float, progress: Progress) -> CallToolResult:
        try:
            await self._follow(task, wait, progress)
        except asyncio.CancelledError:
            if not self.client_gone:
                self._desk.withdraw(task)
            raise
        return self._result(self._standing(task), error=task.outcome not in (None, Outcome.DONE))

    async def _follow(self, task: Task, seconds: float | None, progress: Progress) -> None:
        reports = count(1)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not task.outcome:
                    await progress(next(reports), self._discretion.text(self._words(task)))
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_PROGRESS_EVERY_S):
                            await self._desk.news_of(task)

    async def _status(self, call: catalogue.Status, progress: Progress) -> CallToolResult:
        agent = self._agent
        task = self._tasks.get(call.task) if call.task else agent.task
        if task:
            await self._follow(task, call.wait, progress)
        if call.task:
            if task is None:
                raise Refusal(f"parameters: no task {call.task} was given lately; try `ask`")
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

    def _plan(self, call: catalogue.Plan) -> CallToolResult:
        scene = guarding.scene_of(self._agent, None)
        verdict = guard_actions([], [call.model_dump()], scene)
        if verdict.plan is None:
            raise Refusal.of(verdict.report)
        goals = [Goal(want.item, want.count) for want in verdict.plan.goal]
        plan = resolve(scene.data, goals, scene.situation)
        return self._result(plan.to_json(), error=not plan.feasible)

    def _map(self, call: catalogue.Map) -> CallToolResult:
        agent, draw = self._agent, maps.cut if call.view == "cut" else maps.above
        assert agent.actor is not None
        png = b64encode(draw(agent.actor, agent.task, agent.owners.names)).decode("ascii")
        return CallToolResult(
            content=[ImageContent(data=png, mime_type="image/png"), TextContent(text=maps.LEGEND)]
        )

    def _standing(self, task: Task) -> dict[str, Any]:
        return {
            "task": task.id or None,
            "order": task.text,
            "outcome": task.outcome or ("running" if task is self._agent.task else "queued"),
            "message": task.message or self._words(task),
            "delivered": dict(+task.delivered),
            "game_seconds": task.ticks // SECOND,
        }

    def _words(self, task: Task) -> str:
        agent, voice = self._agent, self._agent.voice(task)
        if task is agent.task and agent.actor:
            return voice.status(task, agent.actor) + voice.say("is_paused") * agent.paused
        return voice.job(task)

    def _result(self, facts: dict[str, Any], *, error: bool = False) -> CallToolResult:
        """Always JSON, so that what a player wrote stays inside a string."""
        facts = self._discretion.data(facts)
        text = TextContent(text=json.dumps(facts, ensure_ascii=False))
        return CallToolResult(content=[text], structured_content=facts, is_error=error)

    def _heard(self, event: Event) -> None:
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
        raise Refusal(*reasons) from None
