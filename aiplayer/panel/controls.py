"""The order box and the buttons. They speak as the terminal does, with no sender."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from aiplayer.agent.assembly import BotCore
from aiplayer.agent.replies.formatter import Replies
from aiplayer.jobs.task import Task
from aiplayer.lines import one_line
from aiplayer.memory.redaction import Redactor
from aiplayer.panel.auth import Allowance, RequestRefused, nowhere
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.parser.intent import Intent, Language
from aiplayer.planning.parser.words.text import MAX_LENGTH

_BACKPACK = 41 * 64
# What a button stands for in the conversation and in a run's record.
_AS_TYPED = {
    "status": ("status", "状态"),
    "location": ("where are you", "你在哪"),
    "recall": ("come back", "回来"),
    "stop": ("stop", "停"),
    "give": ("backpack take {}", "从背包拿出{}"),
}


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    language: Language = "en"


class _OrderRequest(_Request):
    do: Literal["order"]
    text: str


class _Give(_Request):
    do: Literal["give"]
    item: str
    count: int = Field(ge=1, le=_BACKPACK)


class _Button(_Request):
    do: Literal["status", "location", "recall", "stop"]


_REQUEST: TypeAdapter[_OrderRequest | _Give | _Button] = TypeAdapter(
    Annotated[_OrderRequest | _Give | _Button, Field(discriminator="do")]
)


class PanelControls:
    def __init__(self, seconds: Callable[[], float], core: BotCore, token: str) -> None:
        self._agent, self._commands = core.agent, core.commands
        self._redactor = Redactor([token])  # a pasted address must not reach the records
        self._orders = Allowance(seconds, burst=10, per_second=2)

    def obey(self, body: bytes) -> dict[str, Any]:
        request = _read(body)
        if not (request.do == "stop" and self._agent.tasks):  # work can always be stopped
            self._orders.spend()
        if self._agent.actor is None:
            raise nowhere()
        task = (
            self._order(request.text)
            if isinstance(request, _OrderRequest)
            else self._press(request)
        )
        return {"task": task.id or None, "outcome": task.outcome}

    def _order(self, text: str) -> Task:
        text = one_line(text)
        if not 0 < len(text) <= MAX_LENGTH:
            words = f"An order has 1 to {MAX_LENGTH} characters."
            raise RequestRefused(HTTPStatus.BAD_REQUEST, "length", words)
        return self._commands.order(self._redactor.text(text))

    def _press(self, button: _Give | _Button) -> Task:
        goals = (ItemGoal(button.item, button.count),) if isinstance(button, _Give) else ()
        if any(goal.item not in self._agent.data.items.by_name for goal in goals):
            raise RequestRefused(HTTPStatus.BAD_REQUEST, "request", "There is no such item.")
        goods = Replies(self._agent.data, button.language).goals(goals)
        text = _AS_TYPED[button.do][button.language == "zh"].format(goods)
        return self._commands.obey(Intent(button.do, goals, button.language), text)


def _read(body: bytes) -> _OrderRequest | _Give | _Button:
    try:
        return _REQUEST.validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        words = f"Bad request: {'.'.join(map(str, first['loc'])) or 'body'}: {first['type']}."
        raise RequestRefused(HTTPStatus.BAD_REQUEST, "request", words) from None
