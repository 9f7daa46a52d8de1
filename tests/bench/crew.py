"""Ten bots at work in one `aiplayer join` process on one core, in real time.

    python -m tests.bench.crew

The sandbox runs in this process, on another core, and counts the ticks that each bot sends. A bot
gets its next order as soon as it has answered the last. Linux only. Exits with 1 on a miss.
"""

import argparse
import os
import re
import signal
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import cycle, islice, pairwise
from pathlib import Path

from loguru import logger
from twisted.internet.task import deferLater

from aiplayer.cli.reactor import run_reactor
from aiplayer.memory.runs import Runs
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from tests.bench.orders import WORLDS, spawns
from tests.support.processes import aiplayer, until

ORDERS = (
    "make me an iron pickaxe",
    "get 8 logs",
    "get 16 cobblestone",
    "帮我挖一块铁锭",
    "make a stone pickaxe",
    "get two gold ingots",
    "get 5 coal",
    "make a furnace",
    "make a chest",
    "make a stone sword",
)
LEAST_TICKS_A_SECOND = 19.5
TIME_FOR_ORDERS_S = 240  # a run this long must see as many done as there are bots


class CountingSandbox(Sandbox):
    """Notes when each tick of each player ends."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.tick_ends = defaultdict(list)

    def accept(self, seconds):
        session = super().accept(seconds)
        receive = session.frame_received

        def count(frame):
            if frame.name == "tick_end" and session.play:
                self.tick_ends[session.play.seat.player.name].append(seconds())
            receive(frame)

        session.frame_received = count
        return session


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_mib(pid):
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


async def keep_busy(reactor, sandbox, folder, names, seconds):
    """Returns the orders that each bot ended, by outcome. The run records tell when one has."""
    orders = {name: islice(cycle(ORDERS), n, None) for n, name in enumerate(names)}
    given, runs, end = Counter(), Runs(folder), reactor.seconds() + seconds
    while True:
        ended = defaultdict(Counter)
        for run in runs.newest():
            if run.state.outcome:
                ended[run.manifest.bot][run.state.outcome] += 1
        if reactor.seconds() >= end:
            return ended
        for name in names:
            if ended[name].total() == given[name] and name.lower() in sandbox.level.online:
                sandbox.owner.whisper(name, next(orders[name]))
                given[name] += 1
        sandbox.owner.backpack.slots[:] = [None] * len(sandbox.owner.backpack.slots)  # room
        await deferLater(reactor, min(2, end - reactor.seconds()))


async def measure(reactor, options, folder):
    data, names = load(DEFAULT.number), [f"Bot{n}" for n in range(options.bots)]
    ((world, at),) = spawns(options.spawn)
    land = AnvilLand(WORLDS / world, data) if at else GeneratedLand(int(world), data)
    sandbox = CountingSandbox(DEFAULT, land, spawn=at, difficulty=options.difficulty)
    listener = Listener(sandbox, reactor)
    listed = "".join(f'[[bots]]\nname = "{name}"\n' for name in names)
    settings = f'owners = ["Owner"]\njoin_gap_s = 1\n{listed}'
    (folder / "aiplayer.toml").write_text(settings, encoding="utf-8")

    *_, sandbox_core, bots_core = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {bots_core})  # which the child inherits
    with aiplayer("join", f"127.0.0.1:{listener.port}", folder=folder) as bots:
        os.sched_setaffinity(0, {sandbox_core})
        for name in names:
            await bots.says(rf"^\[{name}\] Joined")
        joined = sandbox.ticks
        await until(lambda: sandbox.ticks > joined + 40)
        began, first = reactor.seconds(), sandbox.ticks
        cpu, own_cpu = cpu_seconds(bots.pid), cpu_seconds(os.getpid())
        ended = await keep_busy(reactor, sandbox, folder, names, options.seconds)
        seconds = reactor.seconds() - began
        print(
            f"{len(names)} bots for {seconds:.0f} s: "
            f"{(cpu_seconds(bots.pid) - cpu) / seconds:.0%} of one core, "
            f"{peak_mib(bots.pid):.0f} MiB at most. "
            f"Sandbox: {(sandbox.ticks - first) / seconds:.1f} ticks a second, "
            f"{(cpu_seconds(os.getpid()) - own_cpu) / seconds:.0%} of another."
        )
        misses = [m for name in names for m in judge(sandbox, name, ended[name], began, seconds)]
        if seconds >= TIME_FOR_ORDERS_S and sum(n["done"] for n in ended.values()) < len(names):
            misses.append("too few orders were done")
        bots.signal(signal.SIGTERM)
        if status := await bots.status():
            misses.append(f"exit status {status}")
    listener.stop()
    return misses + [
        line for line in bots.err if re.search("A fault|Not connected|I could not", line)
    ]


def judge(sandbox, name, ended, began, seconds):
    times = [time for time in sandbox.tick_ends[name] if time >= began]
    rate, violations = len(times) / seconds, sandbox.report(name).violations
    dropped = max(0, round(20 * seconds) - len(times))
    gap = max((later - earlier for earlier, later in pairwise(times)), default=seconds)
    print(
        f"{name:6} {rate:5.2f} ticks a second, {dropped:3} dropped,"
        f" longest gap {1000 * gap:4.0f} ms, orders done {ended['done']} of {ended.total()},"
        f" violations {len(violations)}"
    )
    if rate < LEAST_TICKS_A_SECOND:
        yield f"{name} ticked {rate:.2f} times a second"
    if failed := ended["failed"]:
        yield f"{name} failed {failed} orders"
    yield from (f"{name}: {violation.rule}: {violation.detail}" for violation in violations)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=270)
    parser.add_argument("--spawn", default="forest-taiga-1.18.1:87,94", help="or seeds:1")
    parser.add_argument("--difficulty", default="peaceful")
    options = parser.parse_args()
    logger.remove()
    with tempfile.TemporaryDirectory() as folder:
        misses = run_reactor(lambda reactor: measure(reactor, options, Path(folder)))
    for miss in misses:
        print("MISS", miss)
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
