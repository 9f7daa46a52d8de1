"""Calling the model from the Twisted side, within the number of calls that a task may make."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from loguru import logger
from twisted.internet.defer import CancelledError, Deferred

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.replies.formatter import Replies
from aiplayer.bridge import from_asyncio
from aiplayer.client.auth.web import host_of
from aiplayer.client.events import emit
from aiplayer.jobs.task import Task
from aiplayer.llm import model_text
from aiplayer.llm.errors import ModelError, ModelFault
from aiplayer.llm.prompt import Prompt
from aiplayer.memory.redaction import Redactor
from aiplayer.settings import SHORTEST_SECRET, Settings
from aiplayer.skills.failure import Failure, Reason

_log = logger.bind(category="llm")
if TYPE_CHECKING:
    from aiplayer.llm.service import ModelService


class ModelCalls:
    """`Counsel(settings)` serves a command with no agent. A bot's comes from `setup.attach`."""

    def __init__(self, settings: Settings, agent: Agent | None = None) -> None:
        # Words taken out of a reply are masked again: JSON's escapes may have hidden a secret.
        self.mask = Redactor(s for s in settings.secrets if len(s) >= SHORTEST_SECRET).text
        self.service = _open_service(settings, self.mask) if settings.has_model else None
        self.calls = 0
        self.on_text: list[Callable[[str], None]] = []  # all the words so far, and "" at the end
        self.hints: list[Callable[[Task], list[str]]] = []
        self._agent = agent
        self._most_calls = settings.model_calls_per_task
        self._calls_for: dict[Task, int] = {}
        self._asking: dict[Deferred[str], Task | None] = {}
        if agent:
            agent.on_event.append(self._heard)

    @property
    def pending(self) -> bool:
        return bool(self._asking)

    def may_consult(self, task: Task) -> bool:
        return self.service is not None and self._calls_for.get(task, 0) < self._most_calls

    def hints_for(self, task: Task) -> list[str]:
        return [hint for source in self.hints for hint in source(task)]

    async def consult(self, task: Task | None, phase: str, prompt: Prompt) -> str:
        """The model's reply, or ModelError. If the task ends first, Twisted's CancelledError."""
        if self.service is None:
            raise ModelError(ModelFault.OFF)
        if task and not self.may_consult(task):
            raise ModelError(ModelFault.TASK_CAP)
        from aiplayer.llm.service import ModelCall

        if task:
            self._calls_for[task] = self._calls_for.get(task, 0) + 1
        self.calls += 1
        call, ending = ModelCall(phase), "cancelled"
        asking = from_asyncio(self.service.ask(call, prompt, self._stream))
        self._asking[asking] = task
        try:
            reply: str = await asking.addBoth(_unless_ended, task)
            ending = "ok"
            return reply
        except ModelError as error:
            ending = error.fault.value
            if not call.usage.calls:  # a cap or a rest kept it from being sent
                self.calls -= 1
            _log.warning("The model gave no reply: {}.", error)
            raise
        finally:
            del self._asking[asking]
            emit(self.on_text, "")
            facts = {"phase": phase, "outcome": ending, **call.usage._asdict()}
            _log.debug("Model call: {}", facts)
            if self._agent:
                self._agent.announce("model", task, **facts)

    def think(self, task: Task, work: Coroutine[Any, Any, None]) -> None:
        """Run work that consults, beside the tick. A task that waits for it is never left so."""

        async def guarded() -> None:
            try:
                await work
            except CancelledError:
                pass
            except Exception as error:
                _log.opt(exception=error).error("A fault in the program:")
                if self._agent and not (task.planned or task.outcome):
                    self._agent.fail(task, Failure(Reason.FAULT))

        Deferred.fromCoroutine(guarded())

    def close(self) -> None:
        for asking in list(self._asking):
            asking.cancel()

    def _stream(self, reply: str) -> None:
        if self.on_text:
            emit(self.on_text, self.mask(model_text.said_so_far(reply)))

    def _heard(self, event: AgentEvent) -> None:
        if event.kind == "finished" and event.task:
            self._calls_for.pop(event.task, None)
            for asking in [each for each, task in self._asking.items() if task is event.task]:
                asking.cancel()


def _unless_ended(result: Any, task: Task | None) -> Any:
    """A reply may have been on its way here when the task was stopped."""
    if task and task.outcome:
        raise CancelledError
    return result


def why(replies: Replies, error: ModelError) -> str:
    """The cause, as a clause."""
    return replies.say(f"model_{error.fault}", status=error.status)


def _open_service(settings: Settings, mask: Callable[[str], str]) -> "ModelService":
    # Imported here because httpx is slow to load, and a bot with no model has no use for it.
    from aiplayer.llm.client import Endpoint, ModelClient
    from aiplayer.llm.service import ModelService
    from aiplayer.llm.usage import UsageFile

    url, key = settings.deepseek_base_url, settings.deepseek_api_key
    endpoint = Endpoint(
        url,
        settings.deepseek_model,
        key.get_secret_value() if key else None,
        settings.model_json_mode,
        proxied=host_of(url).public,
    )
    usage_file = UsageFile(settings.data_dir, settings.model_tokens_per_day)
    return ModelService(ModelClient(endpoint), usage_file, settings.model_deadline_s, mask)
