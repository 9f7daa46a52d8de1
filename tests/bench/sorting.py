"""Sorts twelve chests of seeded clutter, undisturbed and broken in on: `--seeds 1 2 3`."""

import argparse
import random
import statistics
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import product
from pathlib import Path

from loguru import logger

from tests.support.storerooms import ROOMS, Storeroom

UPSETS = ("none", "cut", "restart", "stop")


def trial(seed, room, upset, options):
    """The ticks, the chests of mixed kinds, and what is wrong."""
    chance = random.Random(f"{seed} {room} {upset}")
    times = {"none": 0, "stop": 1}.get(upset, options.cuts)
    upsets = [(chance.randint(30, 250), upset) for _ in range(times)]
    with tempfile.TemporaryDirectory() as folder:
        how = {"lag": (options.lag, 0), "version": options.version}
        with closing(Storeroom(seed, room, Path(folder), options.fullness, **how)) as store:
            ticks = store.sort(upsets)
            faults = store.losses()
            if upset != "stop":
                last = store.bot.finished[-1]
                faults += store.disorder() + [last.message] * (last.outcome != "done")
            return ticks, store.mixed(), faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=ROOMS)
    parser.add_argument("--upsets", nargs="+", choices=UPSETS, default=UPSETS)
    parser.add_argument("--cuts", type=int, default=6, help="in one sort, at most")
    parser.add_argument("--fullness", type=float, default=0.65, help="of each chest's slots")
    parser.add_argument("--lag", type=int, default=0, help="ticks each way")
    parser.add_argument("--version", default="26.1")
    options = parser.parse_args()
    logger.remove()
    trials, wrong, seconds = 0, 0, defaultdict(list)
    for seed, room, upset in product(options.seeds, options.rooms, options.upsets):
        ticks, mixed, faults = trial(seed, room, upset, options)
        trials, wrong = trials + 1, wrong + bool(faults)
        seconds[room] += [ticks / 20] * (upset == "none")
        print(f"seed {seed}, {room}, {upset}: {ticks / 20:.1f} s, {mixed} mixed", flush=True)
        for fault in faults[:3]:
            print(f"  {fault}")
    for room, times in seconds.items():
        if times:
            print(f"{room}: median {statistics.median(times):.1f} s of game time, undisturbed")
    print(f"{wrong} of {trials} trials went wrong")
    return bool(wrong)


if __name__ == "__main__":
    raise SystemExit(main())
