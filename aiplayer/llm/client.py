"""One request to an OpenAI-compatible service. This is asyncio code."""

from collections.abc import Callable
from dataclasses import dataclass, field

import httpx
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from aiplayer.llm.errors import ModelError, ModelFault
from aiplayer.llm.prompt import Prompt, without_thinking
from aiplayer.llm.usage import Usage

MAX_REPLY_BYTES = 1 << 20  # a stream spends some 300 bytes on each token
MAX_CONTENT = 16_000  # characters

_STATUSES = {
    401: ModelFault.KEY,
    403: ModelFault.KEY,
    402: ModelFault.BALANCE,
    429: ModelFault.BUSY,
}
_ENDINGS = {
    "length": ModelFault.CUT_OFF,
    "content_filter": ModelFault.WITHHELD,
    "insufficient_system_resource": ModelFault.INTERRUPTED,
    "aborted": ModelFault.INTERRUPTED,
}


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    key: str | None = field(default=None, repr=False)
    json_mode: bool = True
    proxied: bool = True  # a proxy from the environment cannot reach a service on this machine


@dataclass(slots=True)
class Completion:
    """Filled in as the reply comes, so that one which breaks off is still accounted for."""

    accepted: bool = False
    content: str = ""
    finish_reason: str | None = None
    usage: Usage | None = None


class _Message(BaseModel):
    content: str | None = None  # reasoning comes in a field of its own, which is never read


class _Choice(BaseModel):
    message: _Message | None = None
    delta: _Message | None = None
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: NonNegativeInt | None = Field(default=None, lt=10**7)


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt = Field(default=0, lt=10**7)
    completion_tokens: NonNegativeInt = Field(default=0, lt=10**7)
    prompt_tokens_details: _Details | None = None


class _Body(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: object = None


class ModelClient:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        try:
            # Calls are minutes apart, so no connection is kept and there is nothing to close.
            self._http: httpx.AsyncClient | None = httpx.AsyncClient(
                timeout=None,  # blank lines would reset it: the caller has a deadline
                trust_env=endpoint.proxied,
                limits=httpx.Limits(max_keepalive_connections=0),
            )
        except (ImportError, ValueError, OSError):  # a proxy or certificate variable is unusable
            self._http = None

    async def complete(
        self, prompt: Prompt, most_tokens: int, into: Completion, on_content: Callable[[str], None]
    ) -> None:
        """Raises ModelError unless `into` ends up with a whole reply."""
        endpoint = self._endpoint
        if self._http is None:
            raise ModelError(ModelFault.NETWORK)
        headers = {"Accept-Encoding": "identity"}
        if endpoint.key:
            headers["Authorization"] = f"Bearer {endpoint.key}"
        url, body = f"{endpoint.url}/chat/completions", self._body(prompt, most_tokens)
        try:
            async with self._http.stream("POST", url, headers=headers, json=body) as response:
                _check_status(response)
                into.accepted = True
                await _read(response, into, on_content)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            raise ModelError(
                ModelFault.INTERRUPTED if into.accepted else ModelFault.NETWORK
            ) from None
        if fault := _ENDINGS.get(into.finish_reason or ""):
            raise ModelError(fault)
        if not into.content.strip():
            raise ModelError(ModelFault.BLANK)

    def _body(self, prompt: Prompt, most_tokens: int) -> dict[str, object]:
        body: dict[str, object] = {
            "model": self._endpoint.model,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "max_tokens": most_tokens,
            "temperature": 0.2,
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        if self._endpoint.json_mode:
            body["response_format"] = {"type": "json_object"}
        return body | without_thinking(self._endpoint.model)


def _check_status(response: httpx.Response) -> None:
    if response.is_success:
        return
    status, wait = response.status_code, response.headers.get("retry-after", "")
    fault = _STATUSES.get(status, ModelFault.DOWN if status >= 500 else ModelFault.REQUEST)
    raise ModelError(fault, status, float(wait) if wait.isdecimal() else 0)


async def _read(
    response: httpx.Response, into: Completion, on_content: Callable[[str], None]
) -> None:
    """A server may ignore `stream`, so it is the content type that tells how to read."""
    streamed = "text/event-stream" in response.headers.get("content-type", "").lower()
    unread, size, done = b"", 0, False
    async for piece in response.aiter_bytes():
        size += len(piece)
        if size > MAX_REPLY_BYTES:
            raise ModelError(ModelFault.OVERSIZED)
        unread += piece
        if streamed:
            *lines, unread = unread.split(b"\n")
            done = any(_take_event(line, into) for line in lines)
            on_content(into.content)
            if done:
                break
    if not streamed and unread.strip():
        _take(unread, into)
    elif streamed and not (done or _take_event(unread, into) or into.finish_reason):
        raise ModelError(ModelFault.INTERRUPTED if into.content else ModelFault.BLANK)


def _take_event(line: bytes, into: Completion) -> bool:
    """True at the end of the stream. Comments and blank lines only keep it alive."""
    name, _, data = line.partition(b":")
    if name != b"data" or not data.strip():
        return False
    if data.strip() == b"[DONE]":
        return True
    _take(data, into)
    return False


def _take(text: bytes, into: Completion) -> None:
    try:
        body = _Body.model_validate_json(text)
    except ValidationError:
        raise ModelError(ModelFault.GARBLED) from None
    if body.error:
        raise ModelError(ModelFault.INTERRUPTED)
    if body.choices is None and body.usage is None:
        raise ModelError(ModelFault.GARBLED)
    if (usage := body.usage) and usage.prompt_tokens:
        cached = usage.prompt_tokens_details and usage.prompt_tokens_details.cached_tokens
        into.usage = Usage(usage.prompt_tokens, usage.completion_tokens, cached or 0)
    for choice in (body.choices or [])[:1]:
        message = choice.delta or choice.message
        into.content += (message and message.content) or ""
        into.finish_reason = choice.finish_reason or into.finish_reason
    if len(into.content) > MAX_CONTENT:
        raise ModelError(ModelFault.OVERSIZED)
