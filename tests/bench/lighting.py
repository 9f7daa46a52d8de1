"""Lighting real terrain: the torches, and the spots where the sandbox would still spawn.

    python -m tests.bench.lighting [--spawns third] [--count 10]

The bot starts with 64 torches, and is told "light up the area".
"""

import argparse
from collections import Counter

from loguru import logger

from aiplayer.skills.tuning import Sight, Tuning
from aiplayer_world.geometry import block_at
from aiplayer_world.ticks import MINUTE, clock
from tests.bench.guarding import staged
from tests.bench.orders import spawns
from tests.support.rehearsals import Rehearsal
from tests.support.spawn_spots import spawn_spots

RADIUS = 16


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="third")
    parser.add_argument("--count", type=int, default=10)
    options = parser.parse_args()
    logger.remove()
    chosen = spawns(options.spawns)
    for spawn in chosen[:: max(1, len(chosen) // options.count)][: options.count]:
        sandbox = staged(spawn, 0, give={"torch": 64}, monsters=False, view_distance=4)
        bot, middle = Rehearsal(sandbox, Tuning(Sight.VISIBLE)), block_at(sandbox.level.spawn)
        task, tally = bot.carry_out("light up the area", 10 * MINUTE), bot.tally()
        changes = Counter(
            f"{old.partition('[')[0]} > {new.partition('[')[0]}"
            for *_, old, new in tally["changes"]
        )
        left = spawn_spots(sandbox, middle, RADIUS)
        print(f"{spawn[0]} {spawn[1]}: {len(left)} spots left after {clock(task.ticks)};", end=" ")
        print(dict(changes), *tally["violations"], f"\n    {task.message}", flush=True)


if __name__ == "__main__":
    main()
