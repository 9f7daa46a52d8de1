"""Killing `aiplayer join` at seeded moments, and checking what it had promised to keep."""

import random
import re
from collections import Counter
from contextlib import closing

from twisted.internet.task import deferLater

from aiplayer.bridge import install_reactor
from aiplayer.memory.runs import Runs
from aiplayer.memory.store import Memory
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from tests.support.practice import DrawnLand
from tests.support.processes import aiplayer, until

ORDER = "get 300 cobblestone"  # longer than all the visits together
_START_UP_S, _AT_WORK_S = 1.5, 2.5


async def kill_again_and_again(folder, kills, seed=1):
    """Every fifth kill comes during start-up. Returns the counts of what was checked."""
    rng, reactor, checked = random.Random(seed), install_reactor(), Counter()
    land = DrawnLand(load(DEFAULT.number), "", None)
    sandbox = Sandbox(DEFAULT, land, view_distance=2, give={"stone_pickaxe": 3}, animals=False)
    listener, owner = Listener(sandbox, reactor), sandbox.owner
    join = "join", f"127.0.0.1:{listener.port}", "--name", "Bot", "--owner", "Owner"
    try:
        for kill in range(kills):
            with aiplayer(*join, folder=folder) as bot:
                if kill % 5 == 4:
                    await deferLater(reactor, rng.uniform(0, _START_UP_S))
                else:
                    await _take_up_the_order(bot, owner, first=kill == 0)
                    checked["resumed"] += kill > 0
                    end = reactor.seconds() + rng.uniform(0, _AT_WORK_S)
                    while reactor.seconds() < end:
                        owner.whisper("Bot", f"call this place p{rng.randrange(10**6)}")
                        await deferLater(reactor, min(0.4, max(0, end - reactor.seconds())))
                assert bot.running, bot.err
            await until(lambda: not bot.running and "bot" not in sandbox.level.online)
            assert not any("Traceback" in line for line in bot.err), bot.err
            checked["places"], checked["runs"] = _check(folder, owner.heard, bot.err)
    finally:
        listener.stop()
    return checked


async def _take_up_the_order(bot, owner, first):
    if first:
        await bot.says("Joined")
        owner.whisper("Bot", ORDER)
    await bot.says("OK: 300 cobblestone" if first else "Going on: 300 cobblestone")


def _check(folder, heard, printed):
    with closing(Memory(folder)) as memory:
        places = {entry.key for entry in memory.entries(kind="place")}
        assert [entry.value.text for entry in memory.entries(kind="order")] == [ORDER]
    promised = set(re.findall(r"as '(p\d+)'", " ".join(heard)))
    assert promised <= places, (promised - places, printed)
    runs = Runs(folder).newest()
    assert {run.state.outcome for run in runs} == {"interrupted"}
    return len(promised), len(runs)
