"""What a plain offline join loads, which decides how soon it spawns and how large it is."""

from pytest_twisted import ensureDeferred

from aiplayer.bridge import install_reactor
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from tests.support.practice import DrawnLand
from tests.support.processes import aiplayer

NEVER_NEEDED = {
    *("PIL", "cryptography", "dns", "httpx", "mcp", "quarry"),
    *(f"aiplayer.{part}" for part in ("api", "datagen", "maps", "mcp", "panel", "sandbox")),
}
NEEDED_FOR_ORDERS = {"opencc", "pypinyin", "rapidfuzz"}


def imported(lines):
    return {line.rpartition("|")[2].strip() for line in lines if line.startswith("import time:")}


@ensureDeferred
async def test_an_offline_join_leaves_the_heavy_modules_unimported(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    sandbox = Sandbox(DEFAULT, DrawnLand(load(DEFAULT.number), "", {}), view_distance=2)
    listener = Listener(sandbox, install_reactor())
    try:
        with aiplayer(
            "join", f"127.0.0.1:{listener.port}", "--do", "status", folder=tmp_path
        ) as bot:
            assert await bot.status() == 0, bot.err[-20:]
    finally:
        listener.stop()
    spawn = next(number for number, line in enumerate(bot.err) if line.startswith("Joined"))
    assert {"numpy", "twisted"} <= imported(bot.err[:spawn])
    assert not NEEDED_FOR_ORDERS & imported(bot.err[:spawn])
    assert not NEVER_NEEDED & imported(bot.err)
