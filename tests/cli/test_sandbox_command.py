"""`aiplayer sandbox`, on a real port."""

import signal
import socket
import sys

import pytest
import pytest_twisted

from tests.support.commands import assert_refused
from tests.support.processes import aiplayer


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
@pytest_twisted.ensureDeferred
async def test_it_serves_the_version_asked_for_until_ctrl_c(tmp_path):
    with aiplayer("sandbox", "--port=0", "--mc-version=1.21.4", folder=tmp_path) as server:
        address = (await server.says(r"127\.0\.0\.1:\d+"))[0]
        with aiplayer("join", address, "--do=location", folder=tmp_path) as bot:
            await bot.says(r"Minecraft 1\.21\.4")
            assert await bot.status() == 0
        server.signal(signal.SIGINT)
        assert (await server.status(), server.err) == (0, [])


@pytest_twisted.ensureDeferred
async def test_goods_reach_a_player_who_stays_at_the_spawn(tmp_path):
    with aiplayer("sandbox", "--port=0", folder=tmp_path) as server:
        address = (await server.says(r"127\.0\.0\.1:\d+"))[0]
        with aiplayer("join", address, "--name=Alice", folder=tmp_path) as alice:
            await alice.says("Joined")
            order = "--owner=Alice", "--do=get 1 dirt"
            with aiplayer("join", address, *order, folder=tmp_path) as bot:
                assert await bot.status() == 0, bot.err
            alice.type("backpack")
            assert (await alice.says(r"(\d+) dirt"))[1] == "1"


def test_a_port_in_use_gets_one_line(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(command("sandbox", "--port", port), f"Cannot listen on port {port}")


@pytest_twisted.ensureDeferred
async def test_on_flat_land_a_player_starts_at_0_64_0(tmp_path):
    with aiplayer("sandbox", "--port=0", "--flat", folder=tmp_path) as server:
        address = (await server.says(r"127\.0\.0\.1:\d+"))[0]
        with aiplayer("join", address, "--do=location", folder=tmp_path) as bot:
            assert await bot.status() == 0
        assert any(" 0 64 0" in line for line in bot.err)
