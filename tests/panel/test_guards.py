"""What the panel refuses."""

import asyncio
import socket
from contextlib import ExitStack, closing

import pytest
from pytest_twisted import ensureDeferred
from twisted.logger import formatEvent, globalLogPublisher

from aiplayer.bridge import from_asyncio, install_reactor
from aiplayer.panel import PanelError, serve
from tests.support.panels import panel_of
from tests.support.rehearsals import DrawnRehearsal

READS = ["/api/state", "/api/history", "/api/why?run=1", "/api/above.png", "/api/cut.png"]
ORDER = b'{"do": "order", "text": "get 3 cobblestone"}'


@pytest.fixture
def mind(minds):
    mind = minds()
    DrawnRehearsal(mind=mind, margin=8)
    return mind


@ensureDeferred
async def test_nothing_is_shown_or_done_without_the_token(mind):
    async with panel_of(mind) as caller:
        token = caller.token
        for wrong in (None, "Bearer", f"Bearer {token[:-1]}", f"Bearer {token}x", "Bearer 密"):
            for path in READS:
                assert (await caller.ask(path, Authorization=wrong)).status == 401
            assert (await caller.ask("/api/do", ORDER, Authorization=wrong)).status == 401
        assert (await caller.ask(f"/api/state?token={token}", Authorization=None)).status == 401
        for path in ("/", "/?token=", "/?token=%ff", "/index.html", "/../server.py"):
            assert (await caller.ask(path, Authorization=None)).status == 401
        assert not mind.agent.tasks
        assert (await caller.ask(f"/?token={token}", Authorization=None)).status == 200
        assert (await caller.ask("/api/do", ORDER)).json["task"] == mind.agent.task.id


@ensureDeferred
async def test_another_host_or_origin_is_refused_even_with_the_token(mind):
    async with panel_of(mind) as caller:
        port = caller.port
        for host in (None, "127.0.0.1", f"shop.example:{port}", f"localhost.example:{port}"):
            assert (await caller.ask("/api/state", Host=host)).status == 403
            assert (await caller.ask("/panel.js", Host=host)).status == 403
        for origin in ("null", "", "http://shop.example", f"http://127.0.0.1:{port + 1}"):
            assert (await caller.ask("/api/do", ORDER, Origin=origin)).status == 403
        assert not mind.agent.tasks
        own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
        assert (await caller.ask("/api/do", ORDER, **own)).status == 200


@ensureDeferred
async def test_every_reply_forbids_outside_content_and_framing(mind):
    async with panel_of(mind) as caller:
        for path in (f"/?token={caller.token}", "/panel.js", "/api/state", "/", "/nothing"):
            headers = (await caller.ask(path)).headers
            policy = dict(
                each.split(" ", 1) for each in headers["content-security-policy"].split("; ")
            )
            assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
            assert policy["script-src"] == policy["connect-src"] == "'self'"
            assert (headers["cache-control"], headers["referrer-policy"]) == (
                "no-store",
                "no-referrer",
            )
            assert "access-control-allow-origin" not in headers


@ensureDeferred
async def test_a_large_body_is_refused_before_it_has_come(mind):
    async with panel_of(mind) as caller:
        assert (await caller.ask("/api/do", b"", Content_Length=10**9)).status == 413
        assert (await caller.ask("/api/do", ORDER.ljust(4097))).status == 413
        chunks = b"".join(b"%x\r\n%b\r\n" % (len(c), c) for c in (ORDER, b" " * 4096, b" ", b""))
        chunked = {"Content_Length": None, "Transfer_Encoding": "chunked"}
        assert (await caller.ask("/api/do", chunks, **chunked)).status == 413
        assert not mind.agent.tasks
        assert (await caller.ask("/api/do", ORDER.ljust(4096))).status == 200


@ensureDeferred
async def test_bad_requests_are_refused_with_their_cause(mind):
    async with panel_of(mind) as caller:
        for body in (b"", b"\xff", b"[" * 4000, b'{"do": "fly"}', b'{"do": "order", "text": 1}'):
            assert (await caller.ask("/api/do", body)).status == 400
        for fields, cause in (
            ({"do": "order", "text": " \n"}, b"1 to 256"),
            ({"do": "order", "text": "a" * 257}, b"1 to 256"),
            ({"do": "give", "item": "dirt", "count": 0}, b"count"),
            ({"do": "give", "item": "/op Bot", "count": 1}, b"no such item"),
            ({"do": "stop", "language": "xx"}, b"language"),
        ):
            reply = await caller.do(**fields)
            assert reply.status == 400 and cause in reply.body
        for path in ("/api/why?run=../1", "/api/why", "/api/state?after=-1"):
            assert (await caller.ask(path)).status == 400
        assert (await caller.ask("/api/why?run=7")).status == 404
        assert (await caller.ask("/api/do")).status == 404


@ensureDeferred
async def test_orders_are_rationed_but_work_can_always_be_stopped(mind):
    async with panel_of(mind) as caller:
        statuses = [(await caller.ask("/api/do", ORDER)).status for _ in range(12)]
        assert statuses == [200] * 10 + [429] * 2
        assert (await caller.do("stop")).status == 200
        assert not mind.agent.tasks
        caller.reactor.now += 1
        assert [(await caller.do("status")).status for _ in range(3)] == [200, 200, 429]


@ensureDeferred
async def test_reads_are_rationed_apart_from_those_with_no_token(mind):
    async with panel_of(mind) as caller:
        for path, token in (("/icon.svg", {"Authorization": None}), ("/api/state", {})):
            statuses = [(await caller.ask(path, **token)).status for _ in range(101)]
            assert statuses == [200] * 100 + [429]


@ensureDeferred
async def test_connections_are_limited_and_end_with_the_panel(mind):
    async def crowd(caller):
        with ExitStack() as stack:
            readers = []
            for _ in range(65):
                reader, writer = await asyncio.open_connection("127.0.0.1", caller.port)
                stack.enter_context(closing(writer))
                readers.append(reader)
            assert await readers.pop().read() == b""
            assert not any(reader.at_eof() for reader in readers)
            caller.panel.close()
            with pytest.raises(ConnectionResetError):
                await readers[0].read()

    async with panel_of(mind) as caller:
        await from_asyncio(asyncio.wait_for(crowd(caller), 20))


@ensureDeferred
async def test_secrets_reach_no_page_log_or_record(minds, tmp_path):
    mind, logged = minds(passphrase="swordfish", login_password="hunter2x"), []
    bot = DrawnRehearsal(mind=mind, margin=8)
    globalLogPublisher.addObserver(observer := lambda event: logged.append(formatEvent(event)))
    try:
        async with panel_of(mind) as caller:
            await caller.ask(f"/?token={caller.token}")
            await caller.do("order", text=f"hunter2x swordfish {caller.panel.url}")
            bot.run(5)
            shown = (await caller.ask("/api/state")).body.decode()
    finally:
        globalLogPublisher.removeObserver(observer)
    assert "127.0.0.1" in shown
    assert not any(secret in shown for secret in ("swordfish", "hunter2x", caller.token))
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert caller.token.encode() not in written + "".join(logged).encode()


def test_a_port_in_use_is_one_clear_line(minds):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(PanelError, match=rf"^The panel cannot use port {port} \(.+\)\. Choose"):
            serve(install_reactor(), minds(), port)
