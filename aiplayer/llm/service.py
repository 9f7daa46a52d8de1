"""One call to the model: a deadline, retries, the day's cap, and no secret either way.

This is asyncio code.
"""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from aiplayer.llm.client import Completion, ModelClient
from aiplayer.llm.errors import ModelError, ModelFault
from aiplayer.llm.prompt import Prompt, tokens_in
from aiplayer.llm.usage import Usage, UsageFile

_TRIES = 3
_REST_S = 300  # after a refused key or an empty balance
_PASSING = (ModelFault.BUSY, ModelFault.DOWN, ModelFault.NETWORK, ModelFault.INTERRUPTED)
_REASONING = re.compile(r"<think>.*?(</think>|$)", re.DOTALL)


@dataclass(slots=True)
class ModelCall:
    """What one call has come to so far. It is up to date even if the call is cancelled."""

    phase: str
    reply: str = ""
    usage: Usage = Usage()  # noqa: RUF009


class ModelService:
    def __init__(
        self,
        client: ModelClient,
        usage_file: UsageFile,
        deadline_s: float,
        mask: Callable[[str], str],
        backoff_s: float = 0.5,
    ) -> None:
        self.usage_file = usage_file
        self.backoff_s = backoff_s
        self._client = client
        self._deadline_s = deadline_s
        self._mask = mask
        self._resting: tuple[float, ModelFault, int | None] | None = None

    async def ask(self, call: ModelCall, prompt: Prompt, on_content: Callable[[str], None]) -> str:
        """The reply, or ModelError. `on_content` gets all of it that has come, as it comes."""
        if self._resting and time.monotonic() < self._resting[0]:
            raise ModelError(*self._resting[1:])
        prompt = replace(prompt, user=self._mask(prompt.user))
        ends, most_tokens = time.monotonic() + self._deadline_s, prompt.reply_tokens
        while True:
            try:
                async with asyncio.timeout(ends - time.monotonic()):
                    await self._request(call, prompt, most_tokens, on_content)
                return call.reply
            except TimeoutError:
                raise ModelError(ModelFault.TIMEOUT) from None
            except ModelError as error:
                if error.fault in (ModelFault.KEY, ModelFault.BALANCE):
                    self._resting = time.monotonic() + _REST_S, error.fault, error.status
                pause = self._pause(error, call.usage.calls)
                if pause is None or time.monotonic() + pause >= ends:
                    raise
                most_tokens *= 2 if error.fault is ModelFault.CUT_OFF else 1
            await asyncio.sleep(pause)

    def _pause(self, error: ModelError, tries: int) -> float | None:
        """The seconds until the next try, or None if there is to be none."""
        if tries >= _TRIES:
            return None
        if error.fault in _PASSING:
            return max(error.retry_after, self.backoff_s * (1 << (tries - 1)))
        return 0 if error.fault in (ModelFault.BLANK, ModelFault.CUT_OFF) else None

    async def _request(
        self, call: ModelCall, prompt: Prompt, most_tokens: int, on_content: Callable[[str], None]
    ) -> None:
        most = Usage(prompt.tokens, most_tokens)
        day = self.usage_file.reserve(call.phase, most)
        began, got = time.monotonic(), Completion()
        try:
            await self._client.complete(
                prompt, most_tokens, got, lambda text: on_content(self._clean(text))
            )
        finally:
            guess = Usage(most.prompt, tokens_in(got.content)) if got.accepted else Usage()
            ms = round(1000 * (time.monotonic() - began))
            spent = (got.usage or guess)._replace(calls=1, ms=ms)
            call.usage = call.usage.plus(spent)
            with suppress(ModelError):  # the reservation stands, which errs on the safe side
                self.usage_file.settle(day, call.phase, most, spent)
        call.reply = self._clean(got.content)

    def _clean(self, content: str) -> str:
        """Some servers leave a model's reasoning in the reply."""
        return self._mask(_REASONING.sub("", content).rpartition("</think>")[2]).strip()
