"""One whole bot plays hours of seeded mixed orders on Normal, with upsets, on real terrain.

    python -m tests.bench.soak --hours 8 --seed 1

Any wrong makes the exit status 1. docs/benchmarks.md sums up the upsets and the wrongs.
"""

import argparse
import random
import tempfile
from pathlib import Path

from loguru import logger
from twisted.internet.task import react

from aiplayer.bridge import install_reactor
from aiplayer.releases import game_data
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import DEFAULT
from tests.bench.orders import WORLDS, spawns
from tests.bench.soak.night import night_in
from tests.bench.soak.summary import summary


def spawn_of(options):
    """Seeds take the worlds in turn."""
    listed = spawns(options.spawns)
    worlds = sorted({world for world, _ in listed})
    there = [spawn for spawn in listed if spawn[0] == worlds[options.seed % len(worlds)]]
    return random.Random(options.seed).choice(there)


async def play(options):
    world, at = spawn_of(options)
    print(f"{world}:{at[0]},{at[1]}, with the records in {options.out}")
    land = AnvilLand(WORLDS / world, game_data(DEFAULT))
    sandbox = Sandbox(DEFAULT, land, spawn=at, seed=options.seed, difficulty="normal")
    logger.remove()
    async with night_in(sandbox, options.out / "data", options.seed) as night:
        logger.configure(patcher=lambda record: record["extra"].update(tick=night.bot.ticks))
        logger.add(options.out / "soak.log", level="DEBUG", format="{extra[tick]} {message}")
        await night.play(options.hours)
        print(summary(night))
    if night.judge.wrongs:
        raise SystemExit(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spawns", default="wooded", help="to choose from, or WORLD:X,Z")
    parser.add_argument("--out", type=Path, help="an empty folder")
    options = parser.parse_args()
    options.out = options.out or Path(tempfile.mkdtemp(prefix="aiplayer-soak-"))
    if (options.out / "data").exists():
        parser.error(f"{options.out} has an earlier run's memory, which would change this one")
    react(lambda _: play(options), _reactor=install_reactor())


if __name__ == "__main__":
    main()
