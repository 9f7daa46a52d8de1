"""The panel's HTTP: the guards, the page's files, and the way to each of its calls."""

# Much of twisted.web has no annotations.
# mypy: allow-untyped-calls

import json
from http import HTTPStatus
from importlib.resources import files
from typing import Any

from loguru import logger
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.protocols.policies import WrappingFactory
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Request, Site

from aiplayer.agent.assembly import BotCore
from aiplayer.panel.auth import Allowance, PanelAuth, RequestRefused
from aiplayer.panel.controls import PanelControls
from aiplayer.panel.history import History
from aiplayer.panel.map_renderer import MapRenderer
from aiplayer.panel.state import PanelState

MOST_BYTES = 4096  # of a request's body
MOST_CONNECTIONS = 64
_IDLE_S = 30
_HIGHEST_PORT = 65535
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "aiplayer",
}
# The same for every bot, and asked for by the browser itself, which has no token to send.
_PUBLIC = {
    "/panel.css": "text/css; charset=utf-8",
    "/panel.js": "text/javascript; charset=utf-8",
    "/words.js": "text/javascript; charset=utf-8",
    "/icon.svg": "image/svg+xml",
}

_Reply = tuple[str, bytes]  # the type and the body


class PanelError(Exception):
    """One line that says why the panel cannot be served."""


class Panel:
    def __init__(self, reactor: Any, core: BotCore, port: int) -> None:
        site = _Site(Resource(), _BoundedRequest, timeout=_IDLE_S, reactor=reactor)
        self._factory = _ConnectionLimit(site)
        self._port = reactor.listenTCP(port, self._factory, interface="127.0.0.1")
        port = self._port.getHost().port
        auth = PanelAuth(port)
        self._state = PanelState(core)
        site.resource = _Root(reactor, core, auth, self._state)
        self.url = f"http://127.0.0.1:{port}/?token={auth.token}"

    def close(self) -> None:
        self._state.close()
        self._port.stopListening()
        for connection in list(self._factory.protocols):
            connection.transport.abortConnection()


def serve(reactor: Any, core: BotCore, port: int) -> Panel:
    """Port 0 picks a free one. The URL holds the token: show it, but never log it."""
    if not 0 <= port <= _HIGHEST_PORT:
        raise PanelError(f"The panel's port must be from 0 to {_HIGHEST_PORT}.")
    try:
        return Panel(reactor, core, port)
    except CannotListenError as error:
        raise PanelError(
            f"The panel cannot use port {port} ({error.socketError.strerror}). "
            "Choose another, or 0 for any free one."
        ) from None


class _ConnectionLimit(WrappingFactory):
    def buildProtocol(self, addr: Any) -> Any:
        return super().buildProtocol(addr) if len(self.protocols) < MOST_CONNECTIONS else None


class _Site(Site):
    def log(self, request: Any) -> None:
        """Nothing: the page's address holds the token."""


class _BoundedRequest(Request):
    """Twisted would store a body of any size before anyone could refuse it."""

    _size = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        if length is not None and length > MOST_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self._size + len(data) <= MOST_BYTES:
            self._size += len(data)
            super().handleContentChunk(data)
        elif self._size <= MOST_BYTES:
            self._refuse()

    def process(self) -> None:
        if self._size <= MOST_BYTES:
            super().process()

    def _refuse(self) -> None:
        self._size = MOST_BYTES + 1
        transport: Any = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        )
        self.channel.loseConnection()


class _Root(Resource):
    isLeaf = True

    def __init__(self, reactor: Any, core: BotCore, auth: PanelAuth, state: PanelState) -> None:
        super().__init__()
        self._auth = auth
        self._state, self._history = state, History(core)
        self._renderer = MapRenderer(reactor, core.agent)
        self._controls = PanelControls(reactor.seconds, core, auth.token)
        # Apart, so that a caller with no token cannot use up the owner's.
        self._reads = Allowance(reactor.seconds, burst=100, per_second=40)
        self._downloads = Allowance(reactor.seconds, burst=100, per_second=40)

    def render(self, request: Request) -> int:
        for name, value in _HEADERS.items():
            request.setHeader(name, value)
        Deferred.fromCoroutine(self._send(request))
        return NOT_DONE_YET

    async def _send(self, request: Request) -> None:
        hung_up: list[object] = []
        request.notifyFinish().addErrback(hung_up.append)
        kind, body = await self._answer(request)
        if not hung_up:
            request.setHeader("Content-Type", kind)
            request.setHeader("Content-Length", str(len(body)))
            request.write(body)
            request.finish()

    async def _answer(self, request: Request) -> _Reply:
        try:
            return await self._route(request)
        except RequestRefused as error:
            refusal = error
        except Exception as error:
            logger.opt(exception=error).error("A fault in the panel:")
            refusal = RequestRefused(
                HTTPStatus.INTERNAL_SERVER_ERROR, "fault", "A fault in the program."
            )
        request.setResponseCode(refusal.status)
        request.setHeader("X-Refusal", refusal.code)
        return "text/plain; charset=utf-8", f"{refusal}\n".encode()

    async def _route(self, request: Request) -> _Reply:
        self._auth.check_source(_header(request, b"Host") or "", _header(request, b"Origin"))
        call = request.method.decode("latin-1"), request.path.decode("latin-1")
        query = {
            name.decode("latin-1"): values[0].decode("latin-1")
            for name, values in (request.args or {}).items()
        }
        match call:
            case "GET", path if path in _PUBLIC:
                self._downloads.spend()
                return _PUBLIC[path], _file(path[1:])
            case "GET", "/":
                self._auth.check_token(query.get("token", "").encode())
                self._reads.spend()
                return "text/html; charset=utf-8", _file("index.html")
        bearer = (_header(request, b"Authorization") or "").removeprefix("Bearer ")
        self._auth.check_token(bearer.encode())
        if call == ("POST", "/api/do"):
            assert request.content is not None
            return _json(self._controls.obey(request.content.read()))
        self._reads.spend()
        return await self._read(call, query)

    async def _read(self, call: tuple[str, str], query: dict[str, str]) -> _Reply:
        language = "zh" if query.get("language") == "zh" else "en"
        match call:
            case "GET", "/api/state":
                return _json(self._state.state(language, _number(query.get("after", "0"))))
            case "GET", "/api/history":
                return _json(self._history.summary(language))
            case "GET", "/api/why":
                return _json(self._history.why(_number(query.get("run", "")), language))
            case "GET", "/api/above.png":
                return "image/png", await self._renderer.draw("above")
            case "GET", "/api/cut.png":
                return "image/png", await self._renderer.draw("cut")
        raise RequestRefused(HTTPStatus.NOT_FOUND, "path", "The panel has no such call.")


def _json(facts: dict[str, Any]) -> _Reply:
    return "application/json", json.dumps(facts).encode()


def _header(request: Request, name: bytes) -> str | None:
    """Given twice, it matches nothing."""
    values = request.requestHeaders.getRawHeaders(name)
    return b",".join(values).decode("latin-1") if values else None


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 16):
        raise RequestRefused(HTTPStatus.BAD_REQUEST, "request", "A whole number was expected.")
    return int(text)


def _file(name: str) -> bytes:
    return files("aiplayer.panel").joinpath("page", name).read_bytes()
