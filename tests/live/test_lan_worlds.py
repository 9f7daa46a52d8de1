"""`aiplayer join` and `connect` with no address, over UDP and TCP on loopback."""

import signal
import sys

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import DEFAULT
from tests.support.lan import Lan
from tests.support.processes import Process, aiplayer, until
from tests.support.woods import land_with

NAME = "Owner - New World"
PROGRAM = """
import asyncio, aiplayer
async def main():
    async with aiplayer.connect(lan_world="new") as bot:
        print((await bot.snapshot()).inventory)
asyncio.run(main())
"""


def world(**options):
    blocks = {(2, 64, 2): "chest", (-6, 64, 0): "dirt", (-6, 64, 4): "dirt", (-6, 64, 8): "dirt"}
    return Sandbox(DEFAULT, land_with(blocks), view_distance=2, animals=False, **options)


def join(lan, folder, *flags):
    return aiplayer("join", *flags, folder=folder, environment=lan.environment)


@ensureDeferred
async def test_an_order_and_a_chest_outlast_a_new_port_and_reach_no_other_world(tmp_path):
    lan, home, namesake, strangers = Lan(), world(), world(seed=1), world(seed=2)
    with join(lan, tmp_path, "--name", "Bot", "--owner", "Owner") as bot:
        with lan.opened(NAME, home) as first_port:
            await bot.says("Ore sight: scan")
            home.owner.whisper("Bot", "chest allow 2 64 2")
            await until(lambda: home.owner.heard)
            home.owner.whisper("Bot", "get 3 dirt and put it in the chest")
            await until(lambda: home.report("Bot").inventory)
        with lan.opened("Eve - Pit", strangers):
            with lan.opened(NAME, namesake):
                await bot.says("another world of the same name")
            with lan.opened(NAME, home) as second_port:
                await until(lambda: home.level.containers.census() == {(2, 64, 2): {"dirt": 3}})
    assert f'Found the world "{NAME}" at 127.0.0.1:{first_port}.' in bot.err
    assert f"The world is open again, at 127.0.0.1:{second_port}." in bot.err
    assert not (namesake.report("Bot").inventory or namesake.owner.heard)
    with pytest.raises(LookupError):
        strangers.report("Bot")


@ensureDeferred
async def test_several_are_listed_and_a_program_can_choose_one(tmp_path, monkeypatch):
    lan = Lan()
    monkeypatch.setenv(*next(iter(lan.environment.items())))
    with (
        lan.opened(NAME, world(give={"stick": 2})) as port,
        lan.opened("§cEve - Pit", world()) as other,
    ):
        with join(lan, tmp_path) as bot:
            assert await bot.status() == 3
        with Process(sys.executable, "-c", PROGRAM, cwd=tmp_path) as program:
            assert await program.status() == 0, program.err
    assert bot.err[1:3] == [
        f'  "Eve - Pit" at 127.0.0.1:{other}',
        f'  "{NAME}" at 127.0.0.1:{port}',
    ]
    assert "--lan" in bot.err[3]
    assert program.out == ["{'stick': 2}"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@ensureDeferred
async def test_ctrl_c_ends_the_wait_for_a_world(tmp_path):
    with join(Lan(), tmp_path) as bot:
        await bot.says("Waiting for a world opened to LAN")
        bot.signal(signal.SIGINT)
        assert await bot.status() == 130
    assert not any("Traceback" in line for line in bot.err)
