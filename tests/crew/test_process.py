"""`aiplayer join` with a list, in a process of its own, over TCP and in real time."""

import json
import signal
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.threads import deferToThread

from aiplayer.bridge import install_reactor
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import DEFAULT
from tests.support.crews import LIST
from tests.support.processes import Process, aiplayer, until
from tests.support.woods import land_with

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
def server(tmp_path):
    (tmp_path / "aiplayer.toml").write_text(f"join_gap_s = 0.2\n{LIST}", encoding="utf-8")
    sandbox = Sandbox(DEFAULT, land_with({}), view_distance=2, give={"dirt": 3})
    listener = Listener(sandbox, install_reactor())
    yield sandbox, f"127.0.0.1:{listener.port}"
    listener.stop()


def order_by_panel(address, token, text):
    body = json.dumps({"do": "order", "text": text}).encode()
    request = Request(f"{address}/api/do", body, {"Authorization": f"Bearer {token}"})
    with build_opener(ProxyHandler({})).open(request) as reply:
        return reply.status


@ensureDeferred
async def test_two_bots_take_typed_and_panel_orders_and_a_ban_ends_only_one(server, tmp_path):
    sandbox, address = server
    with aiplayer("join", address, "--panel", 0, folder=tmp_path) as bots:
        bots.type("get 1 dirt")
        bots.type("ben：get 2 dirt")
        await bots.says("^Write NAME: ORDER, where NAME is Ann, Ben or all")
        await bots.says(r"^\[Ben\] Delivered 2 dirt")
        sandbox.kick("Ben", "You are banned")
        await bots.says(r"^\[Ben\] Out for good: You are banned")
        panel = await bots.says(r"^\[Ann\] Panel: (http://[^/]+)/\?token=(\S+)")
        assert await deferToThread(order_by_panel, *panel.groups(), "swordfish get 1 dirt") == 200
        await bots.says(r"^\[Ann\] Delivered 1 dirt")
        bots.signal(signal.SIGTERM)
        assert await bots.status() == 3
    assert sandbox.owner.holds() == {"dirt": 3}
    assert bots.err[-1] == "aiplayer: Of 2 bots, these ended on an error: Ben."
    logs = {
        name: "".join(log.read_text(encoding="utf-8") for log in tmp_path.glob(f"logs/{name}/*"))
        for name in ("Ann", "Ben")
    }
    for line, name in (("as Ann", "Ann"), ("as Ben", "Ben"), ("2 dirt", "Ben"), ("banned", "Ben")):
        assert [bot for bot, log in logs.items() if line in log] == [name]
    assert "swordfish" not in "".join([*bots.err, *logs.values()])


@ensureDeferred
async def test_a_fault_that_ends_a_lone_bot_is_exit_status_1(server, tmp_path):
    program = (
        "from aiplayer.runners.live_session import LiveSession;"
        "LiveSession._take_orders = lambda _: 1 / 0;"
        "from aiplayer.cli.main import main; main()"
    )
    join = "join", server[1], "--name", "Ann", "--data-dir", tmp_path
    with Process(sys.executable, "-c", program, *join, cwd=tmp_path) as bot:
        assert await bot.status() == 1
    assert bot.err[-1] == "ZeroDivisionError: division by zero"


@ensureDeferred
async def test_one_picked_bot_has_a_panel_and_ends_cleanly_on_sigterm(server, tmp_path):
    sandbox, address = server
    with aiplayer("join", address, "--name", "ben", "--panel", 0, folder=tmp_path) as bot:
        panel = await bot.says(r"^Panel: (http://[^/]+)/\?token=(\S+)")
        await bot.says("^Joined .* as Ben")
        joined = sandbox.ticks
        await until(lambda: sandbox.ticks > joined + 10)
        assert await deferToThread(order_by_panel, *panel.groups(), "get 1 dirt") == 200
        await bot.says("^Delivered 1 dirt")
        assert list(sandbox.level.online) == ["owner", "ben"]
        bot.signal(signal.SIGTERM)
        assert await bot.status() == 0
