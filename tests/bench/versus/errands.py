"""The errands that both bots play, and how each side plays one. The sandbox holds the stopwatch."""

import json
import math
import random
import resource
import subprocess
import time
from typing import NamedTuple
from unittest.mock import patch

from loguru import logger
from twisted.internet.task import LoopingCall

from aiplayer.bridge import install_reactor
from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.referee.replay import Replay
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from aiplayer_world.geometry import foot_of
from aiplayer_world.ticks import MINUTE, TICK_S
from tests.bench.long_walk import draw_stops
from tests.bench.orders import WORLDS
from tests.bench.walks import land_of
from tests.conftest import PEERS
from tests.support.rehearsals import Rehearsal

# From 1.20.5 on, the peer's data has it dig iron ore four times too slowly.
VERSION = by_name("1.20.1")
PEER = "Flayer"
WALK_BLOCKS, ARRIVED = 150, 2.0  # blocks
LOGS = tuple(f"{wood}_log" for wood in ("oak", "birch", "spruce", "acacia", "dark_oak", "jungle"))
_READY_TICKS = 2 * MINUTE


class Errand(NamedTuple):
    title: str
    minutes: float  # that either side is given
    kit: tuple[str, ...] = ()
    order: str = ""
    count: int = 0
    items: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()


_PICKAXE = ("stone_pickaxe",)
ERRANDS = {
    "walk": Errand(f"A walk of {WALK_BLOCKS} blocks", 2),
    "axe": Errand("32 logs, with a stone axe", 4, ("stone_axe",), "32 logs", 32, LOGS, LOGS),
    "hand": Errand("32 logs, from empty hands", 5.5, (), "32 logs", 32, LOGS, LOGS),
    "stone": Errand(
        "64 cobblestone, with a stone pickaxe",
        4,
        _PICKAXE,
        "64 cobblestone",
        64,
        ("cobblestone",),
        ("stone",),
    ),
    "iron": Errand(
        "8 raw iron, with a stone pickaxe",
        3,
        _PICKAXE,
        "8 raw iron",
        8,
        ("raw_iron",),
        ("iron_ore", "deepslate_iron_ore"),
    ),
}


class Trial:
    """One errand from one spawn, in a sandbox of its own."""

    def __init__(self, name, spawn, strict):
        world, at = spawn
        self.errand = ERRANDS[name]
        land, kit = AnvilLand(WORLDS / world, load(VERSION.number)), self.errand.kit
        self.sandbox = Sandbox(VERSION, land, spawn=at, give=dict.fromkeys(kit, 1), strict=strict)
        self.end = None
        if not self.errand.items:
            start, rng = (at[0], 0, at[1]), random.Random(f"versus/{spawn}")
            (self.end,) = draw_stops(land_of(world), start, rng, 1, WALK_BLOCKS)
        self._began = None

    def begin(self, name):
        order = "go to {} {} {}".format(*self.end) if self.end else self.errand.order
        self.sandbox.owner.whisper(name, order)
        self._began = self.sandbox.ticks

    @property
    def begun(self):
        return self._began is not None

    def result(self, name):
        """None while it lasts. `ticks` is None if the time ran out."""
        player, ticks = self.sandbox.player(name), self.sandbox.ticks - self._began
        if self.end:
            left = math.dist(player.motion.position, foot_of(self.end)) - ARRIVED
        else:
            held = player.backpack.counts()
            left = self.errand.count - sum(held.get(item, 0) for item in self.errand.items)
        if left > 0 and ticks < self.errand.minutes * MINUTE:
            return None
        return {
            "ticks": ticks if left <= 0 else None,
            "left": max(0, round(left)),
            "damage": round(player.damage, 1),
            "corrections": player.corrections,
        }


def play_ours(name, spawn, log):
    """In lockstep and in strict mode. A run that breaks a rule has failed."""
    trial = Trial(name, spawn, strict=True)
    bot = Rehearsal(trial.sandbox, Tuning())
    while not trial.sandbox.has_shown_all(BOT):
        bot.tick()
    logger.remove()
    logger.configure(patcher=lambda record: record["extra"].update(tick=bot.ticks))
    logger.add(log, level="TRACE", format="{extra[tick]} {message}", mode="w")
    trial.begin(BOT)
    while (result := trial.result(BOT)) is None:
        bot.tick()
    violations = bot.tally()["violations"]
    return result | {"ticks": None, "violations": violations} if violations else result


def play_peer(name, spawn, log):
    """In real time, under vanilla's checks alone. It needs a process to itself, for its reactor.

    The peer's physics is not quite the game's, and the referee's search for keys that explain each
    of its moves would stall the sandbox.
    """
    logger.remove()
    reactor, trial, results = install_reactor(), Trial(name, spawn, strict=False), []
    sandbox, errand = trial.sandbox, trial.errand
    listener = Listener(sandbox, reactor)
    told = {"to": trial.end} if trial.end else errand._asdict()
    script = PEERS / "mineflayer_works.js"
    command = ["node", script, str(listener.port), VERSION.name, json.dumps(told)]

    def direct(process):
        if process.poll() is not None or (not trial.begun and sandbox.ticks > _READY_TICKS):
            reactor.stop()
        elif trial.begun and not results and (result := trial.result(PEER)):
            results.append(result)
            reactor.stop()
        elif not trial.begun and sandbox.owner.heard and sandbox.has_shown_all(PEER):
            trial.begin(PEER)

    began = time.monotonic()
    with (
        patch.object(Replay, "follow", lambda *_: None),
        log.open("w", encoding="utf-8") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as process,
    ):
        try:
            LoopingCall(direct, process).start(TICK_S).addErrback(lambda _: reactor.stop())
            reactor.run()
        finally:
            process.kill()
    if not trial.begun:
        raise RuntimeError(f"The peer did not get ready: see {log}")
    seconds, used = time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    load = {
        "cpu_share": round((used.ru_utime + used.ru_stime) / seconds, 2),
        "ticks_a_second": round(sandbox.ticks / seconds, 1),
    }
    return (results[0] if results else {"ticks": None, "crashed": True}) | load
