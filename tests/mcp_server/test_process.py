"""Real `--mcp` processes, started as the docs say, under the SDK's own client."""

import io
import json
import signal
import sys
from base64 import b64decode

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image
from pytest_twisted import ensureDeferred

from aiplayer.bridge import from_asyncio
from aiplayer.capabilities import REGISTRY
from tests.support.commands import assert_refused, run
from tests.support.manuals import DOCS, examples
from tests.support.processes import aiplayer, until

JOIN, DEMO, RESULT = map(json.loads, examples("reference/mcp.md"))
CHEATS = [
    ("order", {"text": "teleport to me"}, "rules:"),
    ("order", {"text": "/give @s diamond 64"}, "rules:"),
    ("order", {"text": "give me a command block"}, "cannot be had in survival"),
    ("make_item", {"item": "command_block"}, "cannot be had in survival"),
    ("teleport", {"at": [0, 200, 0]}, "there is no action 'teleport'"),
    ("make_item", {"item": "diamond", "instantly": True}, "instantly"),
    ("attack", {"mob": "Owner"}, "players are never attacked"),
]


def client_for(configuration, folder, address=None):
    server = configuration["mcpServers"]["minecraft"]
    words = [address if word == "localhost:25565" else word for word in server["args"]]
    arguments = ["-m", server["command"], *words, "--data-dir", str(folder)]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, cwd=folder))


@ensureDeferred
async def test_a_demo_refuses_cheats_and_makes_a_stone_pickaxe(tmp_path):
    reports = []

    async def progress(number, total, message):
        reports.append((number, message))

    async def session():
        async with client_for(DEMO, tmp_path) as client:
            pages = [DOCS / "reference/mcp.md", *DOCS.glob("reference/capabilities/*.md")]
            manual = "".join(page.read_text(encoding="utf-8") for page in pages)
            tools = (await client.list_tools()).tools
            assert len(tools) == 7 + len(REGISTRY.jobs)
            assert all(f"`{tool.name}`" in manual for tool in tools)

            for name, arguments, reason in CHEATS:
                refused = await client.call_tool(name, arguments)
                assert refused.is_error and reason in refused.content[0].text, (name, refused)
            idle = (await client.call_tool("status")).structured_content
            assert (idle["tasks"], idle["last"]) == ([], None)

            order = {"text": RESULT["order"], "wait": 600}
            made = await client.call_tool("order", order, progress_callback=progress)
            varies = {"message": "", "game_seconds": 0}
            assert not made.is_error and made.structured_content | varies == RESULT | varies

            asked = await client.call_tool("ask", {"question": "what did you do?"})
            assert "stone pickaxe" in asked.structured_content["answer"]
            for view in ("above", "cut"):
                png = (await client.call_tool("map", {"view": view})).content[0]
                assert Image.open(io.BytesIO(b64decode(png.data))).format == "PNG"

    await from_asyncio(session())
    numbers = [number for number, _ in reports]
    assert numbers == sorted(set(numbers))
    # At full speed, steps go by while a report is being sent, so no given one need be told.
    assert any("(gather " in said or "(craft " in said for _, said in reports)


@ensureDeferred
async def test_join_serves_an_action_on_the_sandbox_command(tmp_path):
    async def session(address):
        async with client_for(JOIN, tmp_path, address) as client:
            got = await client.call_tool("make_item", {"item": "dirt", "wait": 120})
            assert got.structured_content["outcome"] == "done"
            return (await client.call_tool("snapshot")).structured_content

    with aiplayer("sandbox", "--port", 0, folder=tmp_path) as sandbox:
        snapshot = await from_asyncio(session((await sandbox.says(r"127\.0\.0\.1:\d+"))[0]))
    assert snapshot["inventory"]["dirt"] >= 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("client_stays", [False, True])
@ensureDeferred
async def test_only_a_signal_ends_the_bot_and_only_mcp_is_on_its_output(tmp_path, client_stays):
    def send(**message):
        bot.type(json.dumps({"jsonrpc": "2.0", **message}))

    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    order = {
        "name": "order",
        "arguments": {"text": "给我一把钻石镐" if client_stays else "给我两根木棍"},
    }
    with aiplayer("demo", "--mcp", "--realtime", "--give=stick:2", folder=tmp_path) as bot:
        bot.type("get 5 dirt")
        send(
            id=1, method="initialize", params=hello | {"clientInfo": {"name": "t", "version": "1"}}
        )
        await until(lambda: any('"id":1' in line for line in bot.out))
        send(method="notifications/initialized")
        send(id=2, method="tools/call", params=order)
        await bot.says("^好的")
        if not client_stays:
            bot.end_input()
            await bot.says("^木棍×2已交给你")
        assert bot.running
        bot.signal(signal.SIGINT)
        assert await bot.status() == 0, bot.err
    assert all(json.loads(line)["jsonrpc"] == "2.0" for line in bot.out)
    assert not any("Traceback" in line or "OK: 5 dirt" in line for line in bot.err), bot.err
    if client_stays:
        assert json.loads(bot.out[-1])["result"]["structuredContent"]["outcome"] == "interrupted"


@pytest.mark.parametrize("command", [["demo"], ["join", "127.0.0.1:0"]])
def test_json_and_mcp_cannot_share_the_output(tmp_path, command):
    assert_refused(run(tmp_path, *command, "--mcp", "--json"), "--json or --mcp")
