"""A panel on loopback, and a caller that can send what no browser would."""

import asyncio
import json
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from twisted.internet.task import deferLater

from aiplayer.bridge import from_asyncio, install_reactor
from aiplayer.panel import serve


class StillReactor:
    """The real one, but its time moves only when `now` is set."""

    now = 1000.0

    def seconds(self):
        return self.now

    def __getattr__(self, name):
        return getattr(install_reactor(), name)


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        assert self.status == 200, self.body
        return json.loads(self.body)


class Caller:
    def __init__(self, panel, reactor):
        self.panel, self.reactor = panel, reactor
        url = urlsplit(panel.url)
        self.port, self.token = url.port, parse_qs(url.query)["token"][0]

    async def ask(self, path, body=None, **headers):
        """A header that is None is left out. `body` is sent as it is."""
        usual = {"Host": f"127.0.0.1:{self.port}", "Authorization": f"Bearer {self.token}"}
        usual |= {"Connection": "close", "Content_Length": None if body is None else len(body)}
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1"] + [
            f"{name.replace('_', '-')}: {value}"
            for name, value in (usual | headers).items()
            if value is not None
        ]
        sent = "\r\n".join([*lines, "", ""]).encode() + (body or b"")
        head, _, body = (await from_asyncio(self._exchange(sent))).partition(b"\r\n\r\n")
        status, *fields = head.decode().split("\r\n")
        pairs = (field.split(": ", 1) for field in fields)
        return Reply(int(status.split()[1]), {name.lower(): value for name, value in pairs}, body)

    async def do(self, do, **fields):
        return await self.ask("/api/do", json.dumps({"do": do, **fields}).encode())

    async def get(self, call):
        return (await self.ask(f"/api/{call}")).json

    async def _exchange(self, sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with closing(writer):
            writer.write(sent)
            return await asyncio.wait_for(reader.read(), 30)


@asynccontextmanager
async def panel_of(mind):
    reactor = StillReactor()
    with closing(serve(reactor, mind, 0)) as panel:
        yield Caller(panel, reactor)
    await deferLater(reactor, 0)  # the port closes in the reactor's next turn
