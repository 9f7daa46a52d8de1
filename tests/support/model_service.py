"""An OpenAI-compatible service on loopback, whose replies a test scripts."""

import json
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field

from twisted.internet.task import LoopingCall
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site

from aiplayer.bridge import install_reactor
from aiplayer.planning.parser.intent import Intent
from tests.support.loopback import listening
from tests.support.rehearsals import MINUTE, DrawnRehearsal, mind_in

KEY = "sk-7f3c9a1e5b2d4086"
USAGE = {
    "prompt_tokens": 900,
    "completion_tokens": 20,
    "prompt_tokens_details": {"cached_tokens": 640},
}
HANG, DRIP = object(), object()


@dataclass
class Raw:
    """A reply as it goes on the wire. By default, an error that echoes the key."""

    status: int = 200
    body: str | bytes = json.dumps({"error": {"message": f"Incorrect key {KEY}"}})
    content_type: str = "application/json"
    headers: dict = field(default_factory=dict)


def event(**choice):
    return f"data: {json.dumps({'choices': [choice]}, ensure_ascii=False)}\n\n"


def streamed(content, finish_reason="stop", piece=16):
    pieces = [content[at : at + piece] for at in range(0, len(content), piece)]
    events = [": keep-alive\n\n", event(delta={"content": None, "reasoning_content": "Hmm."})]
    events += (event(delta={"content": each}) for each in pieces)
    events += (
        event(delta={}, finish_reason=finish_reason),
        f"data: {json.dumps({'choices': [], 'usage': USAGE})}\n\ndata: [DONE]\n\n",
    )
    return Raw(body="".join(events), content_type="text/event-stream; charset=utf-8")


def plan(*steps, **goods):
    goal = [{"item": item, "count": count} for item, count in goods.items()]
    return {"kind": "plan", "goal": goal, "steps": list(steps)}


def talk(say, kind="answer"):
    return {"kind": kind, "say": say}


class ModelService(Resource):
    """Gives `replies` in turn, and the last for ever. A function is given the user's message."""

    isLeaf = True

    def __init__(self, replies):
        super().__init__()
        self.replies = list(replies)
        self.bodies, self.keys, self.open = [], [], []

    @property
    def prompts(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    def render_POST(self, request):
        self.bodies.append(json.loads(request.content.read()))
        self.keys.append(request.getHeader("authorization"))
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(self.prompts[-1]) if callable(reply) else reply
        if reply is HANG or reply is DRIP:
            self._hold(request, reply is DRIP)
        else:
            self.answer(request, reply)
        return NOT_DONE_YET

    def answer(self, request, reply):
        if not isinstance(reply, Raw):
            reply = streamed(reply if isinstance(reply, str) else json.dumps(reply))
        request.setResponseCode(reply.status)
        for name, value in {"content-type": reply.content_type, **reply.headers}.items():
            request.setHeader(name, value)
        request.write(reply.body if isinstance(reply.body, bytes) else reply.body.encode())
        request.finish()

    def _hold(self, request, drips):
        self.open.append(request)
        request.notifyFinish().addBoth(lambda _: self.open.remove(request))
        if drips:
            drip = LoopingCall(request.write, b"\n")
            drip.start(0.01)
            request.notifyFinish().addBoth(lambda _: drip.stop())


@asynccontextmanager
async def model_service(*replies):
    service = ModelService(replies)
    async with listening(Site(service, timeout=None)) as address:
        service.url = f"http://127.0.0.1:{address.port}"
        yield service


class Counselled(DrawnRehearsal):
    """The whole bot with a model. Its waits are coroutines, so that the service can answer."""

    async def wait(self, condition, ticks=2 * MINUTE):
        for _ in range(ticks):
            if condition():
                return
            self.tick()
            await self.keep_pace(install_reactor())
        raise AssertionError(f"not within {ticks} ticks; the owner heard {self.owner.heard[-3:]}")

    async def tell(self, text, ticks=2 * MINUTE):
        """Whispers, and returns the task once it has ended and the owner has been told."""
        self.finished.clear()
        self.whisper(text)
        await self.wait(lambda: self.finished, ticks)
        self.let_it_speak()
        return self.finished[0]

    async def puzzle(self, text):
        """As `tell`, with words that the parser is taken not to know, whatever it has learned."""
        task = self.commands.obey(Intent("unknown"), text, self.owner.name)
        await self.wait(lambda: task.outcome)
        self.let_it_speak()
        return task

    def facts(self, kind):
        return [event.facts for event in self.events if event.kind == kind]


@asynccontextmanager
async def counselled(folder, *replies, drawing=(), settings=None, **options):
    async with model_service(*replies) as service:
        given = {"deepseek_base_url": service.url, "deepseek_api_key": KEY, **(settings or {})}
        with closing(mind_in(folder, **given)) as mind:
            mind.model_calls.service.backoff_s = 0
            events = []
            mind.agent.on_event.append(events.append)
            bot = Counselled(*drawing, mind=mind, **{"animals": False, **options})
            bot.service, bot.events = service, events
            yield bot
