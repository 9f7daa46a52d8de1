"""Seconds from the start of `aiplayer join` to the world: python -m tests.bench.joining

All is on loopback. The newer release comes from the tests' stand-ins for Mojang and for Java.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from aiplayer.cli.reactor import run_reactor
from aiplayer.releases import game_data
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import NEWEST
from tests.conftest import SHARED
from tests.support.lan import Lan
from tests.support.learned import learned
from tests.support.mojang import jar_members, launcher_java, mojang, zipped
from tests.support.practice import DrawnLand
from tests.support.processes import aiplayer


def cpu_of_children():
    return sum(os.times()[2:4])


async def timed(label, folder, environment, *arguments):
    start, cpu = time.monotonic(), cpu_of_children()
    with aiplayer("join", "--yes", *arguments, folder=folder, environment=environment) as bot:
        await bot.says("^Joined")
        wall = time.monotonic() - start
    print(*bot.err, sep="\n", file=sys.stderr)
    print(f"{label:<28}{wall:5.1f} s, {cpu_of_children() - cpu:4.1f} s of CPU", flush=True)


async def main(_reactor):
    async with mojang(zipped(jar_members(SHARED))) as service:
        for version in (NEWEST, learned(SHARED, "26.3")):
            lan, land = Lan(), DrawnLand(game_data(version))
            sandbox = Sandbox(version, land, view_distance=2)
            with TemporaryDirectory() as name, lan.opened("Owner - New World", sandbox) as port:
                folder = Path(name)
                environment = lan.environment | service.environment | launcher_java(folder)
                await timed(f"{version.name}, first time", folder, environment)
                await timed(f"{version.name}, again", folder, environment)
                await timed(f"{version.name}, by address", folder, environment, f"127.0.0.1:{port}")


if __name__ == "__main__":
    run_reactor(main)
