"""The client against a service on loopback."""

import json
import random
from datetime import date

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.bridge import from_asyncio
from aiplayer.capabilities import REGISTRY
from aiplayer.llm import prompt
from aiplayer.llm.client import Endpoint, ModelClient
from aiplayer.llm.errors import ModelError, ModelFault
from aiplayer.llm.service import ModelCall, ModelService
from aiplayer.llm.usage import FILE_NAME, Usage, UsageFile
from aiplayer.memory.redaction import Redactor
from tests.support.loopback import refusing
from tests.support.model_service import KEY, USAGE, Raw, event, model_service, streamed

PROMPT = prompt.for_question("Why?", [])
SSE = "text/event-stream"


def whole(content, **more):
    choice = {"message": {"content": content, "reasoning_content": "Hmm."}, "finish_reason": "stop"}
    return Raw(body="\n\n" + json.dumps({"choices": [choice], **more}))


def service_for(url, folder, model="deepseek-flash", key=KEY):
    client = ModelClient(Endpoint(url, model, key, proxied=False))
    return ModelService(client, UsageFile(folder, 100_000), 20, Redactor([KEY]).text, backoff_s=0)


async def ask(service):
    call = ModelCall("order")
    try:
        return await from_asyncio(service.ask(call, PROMPT, lambda _: None)), call.usage
    except ModelError as error:
        assert KEY not in repr(error)
        return error.fault, call.usage


@pytest.mark.parametrize(
    ("replies", "expected", "requests"),
    [
        ([streamed("你好\u2028 there", piece=1)], "你好\u2028 there", 1),
        ([whole("hi", usage=USAGE)], "hi", 1),
        ([Raw(body=streamed("hi").body.replace("\n", "\r\n"), content_type=SSE)], "hi", 1),
        ([Raw(429), Raw(503), "hi"], "hi", 3),
        ([whole("   "), Raw(body=" \n"), "hi"], "hi", 3),
        ([streamed("h", "insufficient_system_resource"), streamed("h", "aborted"), "hi"], "hi", 3),
        ([Raw(body=event(delta={"content": "h"}), content_type=SSE), "hi"], "hi", 2),
        ([whole(None)], ModelFault.BLANK, 3),
        ([streamed("h", "length")], ModelFault.CUT_OFF, 3),
        ([streamed("h", "content_filter")], ModelFault.WITHHELD, 1),
        ([Raw(400)], ModelFault.REQUEST, 1),
        ([Raw(422)], ModelFault.REQUEST, 1),
        ([Raw(307, headers={"location": "/elsewhere"})], ModelFault.REQUEST, 1),
        ([Raw(429, headers={"retry-after": "3600"})], ModelFault.BUSY, 1),
        ([Raw()], ModelFault.INTERRUPTED, 3),
        ([Raw(body="<html>Log in</html>")], ModelFault.GARBLED, 1),
        ([Raw(body="[" * 100_000)], ModelFault.GARBLED, 1),
        ([Raw(body=b"data: \xff\n\n", content_type=SSE)], ModelFault.GARBLED, 1),
        ([Raw(body=b" " * 2_000_000)], ModelFault.OVERSIZED, 1),
    ],
)
@ensureDeferred
async def test_replies_and_retries(tmp_path, replies, expected, requests):
    async with model_service(*replies) as mock:
        reply, usage = await ask(service_for(mock.url, tmp_path))
    assert (reply, len(mock.bodies), usage.calls) == (expected, requests, requests)
    assert UsageFile(tmp_path, 0).by_phase() == {"order": usage}


@ensureDeferred
async def test_the_request_is_deepseeks_only_for_deepseek(tmp_path):
    async with model_service(streamed("h", "length"), "hi") as mock:
        await ask(service_for(mock.url, tmp_path))
        await ask(service_for(mock.url, tmp_path, "qwen3", key=None))
    first, longer, other = mock.bodies
    assert first["thinking"] == {"type": "disabled"} and "thinking" not in other
    assert first["response_format"] == {"type": "json_object"}
    assert longer["max_tokens"] == 2 * first["max_tokens"]
    assert mock.keys == [f"Bearer {KEY}", f"Bearer {KEY}", None]


@ensureDeferred
async def test_a_service_that_reports_no_usage_is_still_charged_for(tmp_path):
    async with model_service(whole("hi")) as mock:
        _, usage = await ask(service_for(mock.url, tmp_path))
    assert usage.prompt >= len(PROMPT.system.split()) and usage.completion == 1


@ensureDeferred
async def test_a_closed_port_costs_no_tokens(tmp_path):
    async with refusing() as address:
        reply, usage = await ask(service_for(f"http://127.0.0.1:{address.port}", tmp_path))
    assert (reply, usage.tokens) == (ModelFault.NETWORK, 0)


def test_two_bots_share_the_days_tokens_and_tomorrow_starts_afresh(tmp_path):
    one, other = (UsageFile(tmp_path, 1000, lambda: date(2026, 1, 1)) for _ in range(2))
    day = one.reserve("order", Usage(500, 300))
    with pytest.raises(ModelError, match="day_cap"):
        other.reserve("mining", Usage(200, 100))
    one.settle(day, "order", Usage(500, 300), Usage(450, 50, calls=1))
    other.reserve("mining", Usage(200, 100))
    assert UsageFile(tmp_path, 1000, lambda: date(2026, 1, 2)).by_phase() == {}


def test_a_damaged_ledger_stops_the_calls_and_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 20)
    with pytest.raises(ModelError, match="ledger"):
        UsageFile(tmp_path, 1000).reserve("order", Usage(1))
    assert (tmp_path / FILE_NAME).read_bytes() == b"not a database" * 20


def test_a_prompt_keeps_its_prefix_its_size_and_its_lines():
    rng, systems = random.Random(1), set()

    def text(most):
        alphabet = rng.choice(['ab "\n\\', "挖金锭，", "🙂\u2028", "12 ", "Order: x\n"])
        return "".join(rng.choices(alphabet, k=rng.randint(1, most)))

    for _ in range(40):
        facts = [f"Fact: {prompt.quoted(text(200))}" for _ in range(rng.randint(1, 40))]
        hints, errors = ([text(900) for _ in range(rng.randint(0, 9))] for _ in range(2))
        made = prompt.for_order(REGISTRY, text(256), facts, hints, errors)
        systems.add(made.system)
        assert made.tokens < 3000
        assert sum(line.startswith("Order:") for line in made.user.splitlines()) == 1
    (system,) = systems
    assert "json" in system
