"""Whether a mine that is used again and again should get ladders, or a water drop.

    python -m tests.bench.mine_reuse diamond 10 [--trips 4] [--spawns quick]

Each spawn is played twice, by scan and with a diamond pickaxe. First the bot makes every trip as it
does, by a new shaft. Then it stays below and mines as much again and again, and each trip is
charged the way to and from its face at the game's best pace. That flatters the ladders: their wood
is counted, but not the crafting, the placing, a lid or a bucket.
"""

import argparse
import math
import statistics
from itertools import accumulate, pairwise

from loguru import logger

from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.tuning import Sight, Tuning
from aiplayer_pathfinding.costs import CLIMB, JUMP_UP, STEP
from aiplayer_world.ticks import MINUTE
from tests.bench.orders import spawns
from tests.bench.walks import land_of
from tests.support.rehearsals import Rehearsal
from tests.support.walks import VERSION

SLIDE, FALL = 1 / 0.15, 0.6  # ticks a level: down a ladder, and in a long fall
# Three ladders take seven sticks, and a log gives eight. The 128-log order takes 35 ticks a log.
LADDER = 7 / 3 / 8 * 35
COLUMN = 6 + 6  # stone with a diamond pickaxe, and the pause. Nobody falls where there is a ladder.
WAYS = {"ladders": (SLIDE, LADDER), "ladders and a water drop": (FALL, LADDER + COLUMN)}


def bot_at(spawn):
    world, at = spawn
    sandbox = Sandbox(VERSION, land_of(world), spawn=at, give={"diamond_pickaxe": 2})
    return Rehearsal(sandbox, Tuning(Sight.SCAN))


def ticks_for(bot, order):
    task = bot.carry_out(order, 30 * MINUTE)
    assert task.outcome == "done", task.message
    return task.ticks


def way_in(bot, home):
    """The levels of shaft between the owner and the bot, and the ticks of the rest, both ways."""
    trail = bot.agent.actor.dimension.trail.cells
    levels, ticks = 0, 2 * STEP * math.dist(home, trail[0][::2])
    for a, b in pairwise(trail):
        if a[::2] == b[::2]:
            levels += abs(a[1] - b[1])
        else:
            ticks += STEP * math.dist(a[::2], b[::2]) * 2 + (JUMP_UP - STEP) * abs(a[1] - b[1])
    return levels, ticks


def compare(spawn, item, count, trips):
    """By way of getting down, the ticks of each trip."""
    bot = bot_at(spawn)
    times = {"new shafts": [ticks_for(bot, f"get {count} {item}") for _ in range(trips)]}
    bot, before = bot_at(spawn), (0, 0.0)
    for trip in range(1, trips + 1):
        mining = ticks_for(bot, f"get yourself {trip * count} {item}")
        levels, walk = way_in(bot, spawn[1])
        walks, deeper = (before[1] + walk) / 2, max(levels - before[0], 0)
        for way, (down, making) in WAYS.items():
            shaft = down * before[0] + CLIMB * levels
            times.setdefault(way, []).append(mining + walks + shaft + making * deeper)
        before = levels, walk
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("item")
    parser.add_argument("count", type=int)
    parser.add_argument("--trips", type=int, default=4)
    parser.add_argument("--spawns", default="quick", help=spawns.__doc__)
    options = parser.parse_args()
    logger.remove()

    chosen = spawns(options.spawns)
    runs = [compare(spawn, options.item, options.count, options.trips) for spawn in chosen]
    print(f"Game minutes after each trip, the mean of {len(runs)} spawns")
    for way in runs[0]:
        means = (statistics.mean(each) for each in zip(*(run[way] for run in runs), strict=True))
        print(f"{way:26}", *(f"{ticks / MINUTE:6.2f}" for ticks in accumulate(means)))


if __name__ == "__main__":
    main()
