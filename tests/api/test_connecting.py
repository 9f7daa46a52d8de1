"""The API over TCP, and the manual's examples as programs of their own."""

import asyncio
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from pytest_twisted import ensureDeferred

import aiplayer
from aiplayer.bridge import from_asyncio, install_reactor
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import DEFAULT
from tests.support.loopback import refusing
from tests.support.manuals import examples
from tests.support.processes import Process, until
from tests.support.woods import land_with


@contextmanager
def served():
    sandbox = Sandbox(DEFAULT, land_with({}), view_distance=2, give={"oak_log": 1})
    listener = Listener(sandbox, install_reactor())
    try:
        yield sandbox, f"127.0.0.1:{listener.port}"
    finally:
        listener.stop()


@pytest.mark.parametrize("example", examples("reference/api.md"), ids=["order", "events", "skill"])
@ensureDeferred
async def test_an_example_prints_what_it_says_and_nothing_else(example, tmp_path):
    with (
        served() as (_, address),
        Process(sys.executable, "-c", example, address, cwd=tmp_path) as program,
    ):
        assert (await program.status(), program.err) == (0, [])
    assert program.out == re.findall("^# (.*)", example, re.MULTILINE)


def test_importing_the_package_loads_nothing_and_its_names_install_no_reactor():
    check = (
        "import sys, aiplayer; assert not {'twisted', 'pydantic', 'asyncio'} & set(sys.modules);"
        "from aiplayer import *; assert not {'twisted.internet.reactor', 'mcp'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@ensureDeferred
async def test_an_owner_whispers_a_skill_and_a_ban_ends_the_stay():
    async def greet(hands):
        return f"Hello, {hands.words}."

    async def main():
        async with aiplayer.connect(address, name="Bot", owners=["Owner"]) as bot:
            bot.add_skill("greet", greet)
            events = bot.events()
            sandbox.owner.whisper("Bot", "greet Alex")
            last = [event async for event in events][-1]
            with pytest.raises(aiplayer.Gone, match="banned"):
                await bot.snapshot()
            return last

    with served() as (sandbox, address):
        staying = from_asyncio(main())
        await until(lambda: "Hello, Alex." in sandbox.owner.heard)
        sandbox.kick("Bot", "You are banned from this server")
        assert await staying == aiplayer.Event("finished", 1, "Owner", "Hello, Alex.")


@ensureDeferred
async def test_a_server_that_cannot_be_joined_is_named():
    async def main(host):
        async with asyncio.timeout(60), aiplayer.connect(host):
            pass

    async with refusing() as address:
        with pytest.raises(aiplayer.CannotJoin, match=str(address)):
            await from_asyncio(main(str(address)))
        with pytest.raises(aiplayer.SetupError, match="99999"):
            await from_asyncio(main(f"{address.host}:99999"))


@ensureDeferred
async def test_the_same_bot_is_refused_a_second_time_until_the_first_has_left(tmp_path):
    async def start_twice(address):
        async with aiplayer.connect(address, name="Bot", data_dir=tmp_path) as first:
            with pytest.raises(aiplayer.CannotJoin, match="bot already plays on localhost:"):
                again = address.replace("127.0.0.1", "localhost")
                await aiplayer.connect(again, name="bot", data_dir=tmp_path).__aenter__()
            async with aiplayer.connect(address, name="Other", data_dir=tmp_path):
                assert (await first.order("status")).outcome == "done"
        async with aiplayer.connect(address, name="Bot", data_dir=tmp_path) as second:
            return (await second.order("status")).outcome

    with served() as (_, address):
        assert await from_asyncio(start_twice(address)) == "done"
