"""The bot's CPU time in each tick of an order, and the speed of lockstep with the sandbox.

    python -m tests.bench.versus.ticks "make me an iron pickaxe" --spawns quick

gives the same figures run by run. Each run has a new process, so no cache is warm.
"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from loguru import logger

from aiplayer.agent.assembly import BotCore
from aiplayer.cli.startup import end_loading
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.settings import load_settings
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from tests.bench.orders import WORLDS, spawns
from tests.bench.versus.row import at_least, at_most
from tests.support.rehearsals import Rehearsal

GOLD, PICKAXE = "帮我挖两块金锭", "make me an iron pickaxe"
MOST_TICKS = 20 * 1200


class Run(NamedTuple):
    tick_ms: list[float]  # the bot's, in each tick from the whisper on
    joining_ms: float  # the bot's longest tick before that
    seconds: float  # of bot and sandbox together, from the whisper on
    joining_seconds: float  # of both before that, most of it for the chunks in view

    @property
    def p99(self):
        return statistics.quantiles(self.tick_ms, n=100)[-1]


def speeds(runs):
    """Times real time: from the whisper on, and with the CPU time of the join added."""
    played, spent = sum(len(run.tick_ms) for run in runs) / 20, sum(run.seconds for run in runs)
    return played / spent, played / (spent + sum(run.joining_seconds for run in runs))


class Metered(Rehearsal):
    """Times all that the bot does: taking in packets, whispers among them, and its own tick."""

    def __init__(self, sandbox, mind):
        self.tick_ms = []
        mind.agent.tick = self._timed(mind.agent.tick)
        super().__init__(sandbox, mind)

    def tick(self):
        if not self.tick_ms:
            self.client.dataReceived = self._timed(self.client.dataReceived)
        self.tick_ms.append(0.0)
        super().tick()

    def _timed(self, work):
        def timed(*arguments):
            began = time.thread_time()
            work(*arguments)
            self.tick_ms[-1] += 1000 * (time.thread_time() - began)

        return timed


def play(order, spawn):
    logger.remove()
    end_loading()
    (world, at), data = spawn, load(DEFAULT.number)
    land = GeneratedLand(int(world), data) if world.isdigit() else AnvilLand(WORLDS / world, data)
    sandbox = Sandbox(DEFAULT, land, spawn=at)
    with tempfile.TemporaryDirectory() as folder:
        settings = load_settings(Path(folder), owners=[sandbox.owner.name])
        with closing(BotCore(settings)) as mind:
            connected = time.thread_time()
            rehearsal = Metered(sandbox, mind)
            joined, began = rehearsal.ticks, time.thread_time()
            task = rehearsal.carry_out(order, MOST_TICKS)
            seconds = time.thread_time() - began
    if task.outcome != "done" or rehearsal.tally()["violations"]:
        raise RuntimeError(f"{order} from {spawn}: {task.message} {rehearsal.tally()}")
    tick_ms = rehearsal.tick_ms
    return Run(tick_ms[joined:], max(tick_ms[:joined]), seconds, began - connected)


def runs(order, places):
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        yield from pool.map(play, [order] * len(places), places)


def rows():
    lands = {"saved": spawns("quick")[::3], "generated": spawns("seeds:3")}
    played = {
        (name, land): list(runs(order, places))
        for name, order in (("gold", GOLD), ("iron pickaxe", PICKAXE))
        for land, places in lands.items()
    }
    gold = [run for land in lands for run in played["gold", land]]
    yield at_most("CPU per tick, gold: 99th percentile", max(run.p99 for run in gold), 25, "ms")
    yield at_most("CPU per tick, gold: longest", max(max(run.tick_ms) for run in gold), 50, "ms")
    for (name, land), each in played.items():
        speed, with_join = speeds(each)
        row = at_least(f"Lockstep, {name}, {land} land", speed, 40, "x real time")
        yield replace(row, ours=f"{row.ours} ({with_join:.0f} with the join)")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("order")
    parser.add_argument("--spawns", default="quick", help=spawns.__doc__)
    options = parser.parse_args()
    places = spawns(options.spawns)
    for (world, at), run in zip(places, runs(options.order, places), strict=True):
        speed, with_join = speeds([run])
        print(
            f"{world} {at or ''}: {len(run.tick_ms)} ticks at {speed:.0f} times real time"
            f" ({with_join:.0f} with the join);"
            f" mean {statistics.mean(run.tick_ms):.2f} ms, 99% {run.p99:.1f},"
            f" longest {max(run.tick_ms):.1f}, while joining {run.joining_ms:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
