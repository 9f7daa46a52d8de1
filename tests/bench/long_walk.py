"""A walk of 500 blocks from each wooded spawn, with empty hands.

    python -m tests.bench.long_walk [--spawns third] [--seed 0] [--lag] [--difficulty normal]

No save is 500 blocks across, so the walk has four legs. Each ends on a seeded dry point 125 blocks
away in a straight line, whatever lies between, and the bot comes to rest there.
"""

import argparse
import math
import random
import statistics
import time

from loguru import logger

from aiplayer.sandbox.land.source import standing_y
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer.skills.failure import Failure
from aiplayer_world.ticks import MINUTE
from tests.bench.orders import spawns
from tests.bench.walks import MOST_TICKS, dry_point, land_of
from tests.support.walks import DATA, LAGGY, Walker

LEGS, LEG_BLOCKS = 4, 125
_BEARINGS_TRIED = 200


def draw_stops(land, start, rng, legs=LEGS, blocks=LEG_BLOCKS):
    """None if the save has no dry point a leg away."""
    for _ in range(_BEARINGS_TRIED if legs else 0):
        bearing = rng.uniform(0, math.tau)
        x = start[0] + round(blocks * math.cos(bearing))
        z = start[2] + round(blocks * math.sin(bearing))
        stop = dry_point(land, x, z)
        if stop and (rest := draw_stops(land, stop, rng, legs - 1, blocks)) is not None:
            return [stop, *rest]
    return None if legs else []


def walk(land, start, stops, options):
    """The ticks taken, the seconds of CPU, the food used, and what went wrong."""
    link = LAGGY if options.lag else {}
    bot = Walker(land, start, view_distance=8, difficulty=options.difficulty, **link)
    vitals, began, ticks, faults = bot.actor.world.vitals, time.process_time(), 0, {}
    fed = vitals.food + vitals.saturation
    try:
        for stop in stops:
            ticks += bot.go(stop, MOST_TICKS)
    except (Failure, TimeoutError) as failure:
        faults = {"failed": failure, "at": bot.actor.feet}
    if flags := bot.tally()["flags"]:
        faults["flags"] = flags
    eaten = fed - vitals.food - vitals.saturation
    return ticks, time.process_time() - began, eaten, faults | bot.harm


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="third", help=spawns.__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lag", action="store_true", help="a slow server, 150 to 250 ms away")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="peaceful")
    options = parser.parse_args()
    logger.remove()

    chosen, clean = spawns(options.spawns), []
    for world, (x, z) in chosen:
        land, name = land_of(world), f"{world}:{x},{z}"
        start = x, standing_y(land, DATA.blocks, x, z), z
        stops = draw_stops(land, start, random.Random(f"{options.seed}/{name}"))
        if stops is None:
            print(f"{name:34} has no dry point {LEG_BLOCKS} blocks away")
            continue
        ticks, cpu, eaten, faults = walk(land, start, stops, options)
        print(f"{name:34}{ticks / MINUTE:6.2f}", faults or "clean", flush=True)
        if not faults:
            clean.append((ticks / MINUTE, cpu, eaten))
    print(f"{len(clean)} of {len(chosen)} clean")
    if clean:
        minutes, cpu, eaten = map(statistics.median, zip(*clean, strict=True))
        print(f"medians: {minutes:.2f} game minutes, {cpu:.1f} s of CPU, {eaten:.0f} food points")


if __name__ == "__main__":
    main()
