"""`aiplayer join` in a process of its own, over TCP and in real time."""

import json
import os
import signal
import sys
from contextlib import contextmanager

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.bridge import install_reactor
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from tests.support.loopback import refusing
from tests.support.practice import DrawnLand
from tests.support.processes import aiplayer, until
from tests.support.replay import replay

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
FOR_A_PICKAXE = {"cobblestone": 3, "stick": 2, "crafting_table": 1}


@pytest.fixture
def visit(tmp_path):
    """Starts a sandbox here, so that its books can be read, and the command against it."""

    @contextmanager
    def start(*flags, layers="", process=None, **options):
        land = DrawnLand(load(DEFAULT.number), layers, {"d": "dirt"})
        sandbox = Sandbox(DEFAULT, land, view_distance=2, **options)
        listener = Listener(sandbox, install_reactor())
        join = "join", f"127.0.0.1:{listener.port}", "--name", "Bot", *flags
        try:
            with aiplayer(*join, folder=tmp_path, **(process or {})) as bot:
                yield sandbox, bot
        finally:
            listener.stop()

    return start


def result_of(bot):
    [line] = bot.out
    assert not any("Traceback" in line for line in bot.err)
    return json.loads(line)


def online(sandbox):
    return "bot" in sandbox.level.online


@ensureDeferred
async def test_join_gets_dirt_on_the_sandbox_command(tmp_path):
    with aiplayer("sandbox", "--port", 0, "--mc-version", "1.20.1", folder=tmp_path) as sandbox:
        address = (await sandbox.says(r"127\.0\.0\.1:\d+"))[0]
        with aiplayer("join", address, "--do", "get 1 dirt", "--json", folder=tmp_path) as bot:
            assert await bot.status() == 0, bot.err
    assert result_of(bot)["inventory"]["dirt"] >= 1
    assert "(Minecraft 1.20.1)" in bot.err[0]


@ensureDeferred
async def test_an_order_that_is_done_gives_json_and_a_recording(visit, tmp_path):
    flags = "--do", "做一把石镐", "--json", "--record", "visit.gz"
    with visit(*flags, owner=None, give=FOR_A_PICKAXE) as (sandbox, bot):
        bot.end_input()
        assert await bot.status() == 0, bot.err
        report = sandbox.report("Bot")
    result = result_of(bot)
    assert result.keys() >= {"outcome", "message", "ticks", "inventory", "deaths"}
    assert (result["outcome"], result["deaths"], report.violations) == ("done", 0, [])
    assert result["inventory"] == report.inventory == {"stone_pickaxe": 1, "crafting_table": 1}
    assert "石镐" in result["message"]
    assert [client.name for client in replay(tmp_path / "visit.gz")] == ["Bot"]


@pytest.mark.parametrize(
    ("flags", "outcome", "words"),
    [
        (["--do", "get 1 bedrock"], "failed", "bedrock"),
        (["--do", "get 64 cobblestone", "--minutes", "0.01"], "timeout", "time ran out"),
    ],
)
@ensureDeferred
async def test_an_order_that_is_not_done_exits_with_1(visit, flags, outcome, words):
    with visit(*flags, "--json", give={"wooden_pickaxe": 2}) as (_, bot):
        assert await bot.status() == 1
    assert result_of(bot)["outcome"] == outcome
    assert words in result_of(bot)["message"].lower()


@ensureDeferred
async def test_the_task_goes_on_after_a_kick(visit):
    with visit("--do", "get 2 dirt", "--json", layers="d.d.d", owner=None) as (sandbox, bot):
        await until(lambda: online(sandbox) and sandbox.report("Bot").inventory)
        sandbox.kick("Bot", "Back in a moment")
        assert await bot.status() == 0, bot.err
        report = sandbox.report("Bot")
    assert (report.inventory, report.violations) == ({"dirt": 2}, [])
    assert result_of(bot)["inventory"] == {"dirt": 2}
    assert any("Back in a moment" in line for line in bot.err)


@ensureDeferred
async def test_a_ban_ends_the_visit_with_its_reason(visit):
    with visit("--owner", "Owner") as (sandbox, bot):
        await bot.says("^Joined")
        sandbox.kick("Bot", "You are banned from this server")
        assert await bot.status() == 3
    assert bot.err[-1].startswith("aiplayer: ")
    assert "banned" in bot.err[-1]


@posix_only
@ensureDeferred
async def test_typed_orders_then_pairing_after_the_end_of_input_then_ctrl_c(visit):
    with visit("--json", give={"oak_log": 1}) as (sandbox, bot):
        bot.type("")
        bot.type("make 4 oak planks")  # before it has even joined
        bot.end_input()
        await until(lambda: online(sandbox) and "oak_planks" in sandbox.report("Bot").inventory)
        code = (await bot.says(r"/msg Bot (\w+)"))[1]
        for whisper in ("backpack", code.lower(), "location"):
            sandbox.owner.whisper("Bot", whisper)
        await until(lambda: len(sandbox.owner.heard) == 2)
        assert "owner now" in sandbox.owner.heard[0]
        assert "0 64 0" in sandbox.owner.heard[1]
        bot.signal(signal.SIGINT)
        assert await bot.status() == 0, bot.err
        await until(lambda: not online(sandbox))
    assert bot.out == []


@posix_only
@ensureDeferred
async def test_ctrl_c_in_mid_order_still_gives_json(visit):
    with visit("--do", "get 64 cobblestone", "--json", give={"wooden_pickaxe": 2}) as (_, bot):
        await bot.says("^OK")
        bot.signal(signal.SIGINT)
        assert await bot.status() == 1
    assert result_of(bot)["outcome"] == "failed"
    assert result_of(bot)["inventory"]["wooden_pickaxe"] == 2


@ensureDeferred
async def test_minutes_end_an_idle_visit_whose_input_cannot_be_read(visit):
    with (
        open(os.devnull, "wb") as as_nohup_leaves_it,  # noqa: PTH123
        visit("--minutes", "0.01", process={"stdin": as_nohup_leaves_it}) as (_, bot),
    ):
        assert await bot.status() == 0
    assert not any("Traceback" in line for line in bot.err)


@ensureDeferred
async def test_the_terminal_says_how_to_leave_creative_mode_and_what_to_whisper(visit):
    with visit("--owner", "Alice", game_mode="creative") as (_, bot):
        assert (await bot.says("creative mode.* /gamemode (.+?) in"))[1] == "survival Bot"
        assert (await bot.says("orders from Alice.* /msg (.+)"))[1] == "Bot help"


@ensureDeferred
async def test_a_refused_connection_is_one_line_and_status_3(tmp_path):
    async with refusing() as address:
        with aiplayer("join", address, "--do", "get 1 dirt", "--json", folder=tmp_path) as bot:
            assert await bot.status() == 3
    [line] = bot.err
    assert str(address) in line
    assert bot.out == []


@pytest.mark.parametrize(
    ("port", "flags", "words"),
    [
        ("99999", [], "99999"),
        (None, ["--mc-version", "1.12.2"], "1.18.2"),
        (None, ["--minutes", "0"], "--minutes"),
        (None, ["--record", "missing/visit.gz"], "visit.gz"),
    ],
)
@ensureDeferred
async def test_bad_usage_is_one_line_and_status_2(tmp_path, port, flags, words):
    async with refusing() as address:
        host = f"{address.host}:{port or address.port}"
        with aiplayer("join", host, *flags, "--json", folder=tmp_path) as bot:
            assert await bot.status() == 2
    [line] = bot.err
    assert words in line
    assert bot.out == []
