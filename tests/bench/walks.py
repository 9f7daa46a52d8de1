"""Walks between seeded pairs of dry surface points on the real Overworld saves.

    python -m tests.bench.walks [--pairs 200] [--seed 0] [--only 17 --only 42] [--lag]

A pair is any two dry points 50 to 200 blocks apart, whatever lies between them. The bot starts
with empty hands. A walk is clean if it arrives with no damage, correction or violation.
"""

import argparse
import math
import random
import statistics
import sys
from copy import copy
from functools import cache, lru_cache

from loguru import logger

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.source import LandError, standing_y
from aiplayer.skills.failure import Failure
from tests.conftest import SHARED
from tests.support.lands import block_array
from tests.support.walks import DATA, LAGGY, Walker

WORLDS = (
    *("forest-taiga-1.18.1", "savanna-coast-1.20.1", "birch-river-1.19.4"),
    *("desert-1.20.1", "ice-spikes-1.21.11"),
)
HARMFUL = ("cactus", "magma_block", "fire", "sweet_berry_bush", "powder_snow", "pointed_dripstone")
UNFIT = DATA.blocks.mask(HARMFUL) | (DATA.blocks.fluid != 0)
MOST_TICKS = 6000


class RememberedLand(AnvilLand):
    """Reading a chunk takes longer than walking across it, so each is read once."""

    def __init__(self, world):
        super().__init__(SHARED / "worlds" / world, DATA)
        self._read = cache(super().column)

    def column(self, cx, cz):
        sections = self._read(cx, cz)
        return sections and [copy(section) for section in sections]


land_of = lru_cache(maxsize=1)(RememberedLand)


def dry_point(land, x, z):
    """The feet of a player on the ground at x, z, or None if it is wet, harmful or unsaved."""
    try:
        y = standing_y(land, DATA.blocks, x, z)
    except LandError:
        return None
    level = y - land.min_y
    around = block_array(land, x >> 4, z >> 4)[level - 1 : level + 2, z & 15, x & 15]
    return None if UNFIT[around].any() else (x, y, z)


def draw_pair(land, rng):
    middle_x, middle_z = land.spawn()
    while True:
        x, z = middle_x + rng.randint(-512, 512), middle_z + rng.randint(-512, 512)
        length, bearing = rng.uniform(51, 199), rng.uniform(0, math.tau)
        far = x + round(length * math.cos(bearing)), z + round(length * math.sin(bearing))
        if (start := dry_point(land, x, z)) and (end := dry_point(land, *far)):
            return start, end


def walk(land, start, end, lag):
    """The ticks taken, and what went wrong."""
    bot = Walker(land, start, view_distance=8, **(LAGGY if lag else {}))
    try:
        ticks = bot.go(end, MOST_TICKS)
    except (Failure, TimeoutError) as failure:
        return bot.ticks, {"failed": failure, "at": bot.actor.feet, **bot.harm}
    x, y, z = bot.report.position
    astray = math.hypot(x - end[0] - 0.5, z - end[2] - 0.5) > 0.7 or abs(y - end[1]) >= 1
    return ticks, bot.harm | ({"astray": (x, y, z)} if astray else {})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", type=int, action="append", help="one pair, with the bot's log")
    parser.add_argument("--lag", action="store_true", help="a slow server, 150 to 250 ms away")
    options = parser.parse_args()
    logger.remove()
    if options.only:
        logger.enable("aiplayer")
        logger.add(sys.stdout, level="TRACE", format="  {message}")

    numbers, paces = options.only or range(options.pairs), []
    for number in sorted(numbers, key=lambda number: number % len(WORLDS)):
        world = WORLDS[number % len(WORLDS)]
        start, end = draw_pair(land_of(world), random.Random(f"{options.seed}/{number}"))
        ticks, faults = walk(land_of(world), start, end, options.lag)
        pace = ticks / math.hypot(end[0] - start[0], end[2] - start[2])
        print(number, world, start, end, f"{ticks} ticks, {pace:.1f} a block", faults or "clean")
        sys.stdout.flush()
        if not faults:
            paces.append(pace)
    print(f"{len(paces)} of {len(numbers)} clean")
    if paces:
        print(f"median {statistics.median(paces):.2f} ticks a block of straight-line distance")


if __name__ == "__main__":
    main()
