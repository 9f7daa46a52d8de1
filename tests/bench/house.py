"""Has a house built from empty hands at spawns on real terrain, in the three sizes by turns.

python -m tests.bench.house --spawns quick
"""

import argparse
import statistics
from collections import Counter
from itertools import cycle

from loguru import logger

from aiplayer.capabilities.building.jobs import HOUSE_SIDES, Build
from aiplayer.releases import game_data
from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import DEFAULT
from tests.bench.orders import WORLDS, spawns
from tests.support.houses import Survey
from tests.support.rehearsals import MINUTE, Rehearsal


def run(world, at, size, options):
    """The game minutes that it took, and what was wrong."""
    land = AnvilLand(WORLDS / world, game_data(DEFAULT))
    sandbox = Sandbox(DEFAULT, land, spawn=at, difficulty=options.difficulty)
    rehearsal, survey = Rehearsal(sandbox, Tuning()), Survey(sandbox)
    task = rehearsal.commands.perform([Build(size=size)], sender=sandbox.owner.name)
    while rehearsal.advance(options.minutes * MINUTE):
        pass
    faults = survey.faults(size, sandbox.level.online[BOT.lower()].motion.position)
    if task.outcome != "done":
        faults = [task.message]
    return task.ticks / MINUTE, faults + rehearsal.tally()["violations"][:1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="quick", help=spawns.__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", choices=HOUSE_SIDES, default=HOUSE_SIDES)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="peaceful")
    parser.add_argument("--minutes", type=int, default=15)
    options = parser.parse_args()
    logger.remove()
    tried, times = Counter(), {size: [] for size in options.sizes}
    for (world, at), size in zip(spawns(options.spawns), cycle(options.sizes), strict=False):
        minutes, faults = run(world, at, size, options)
        print(f"{world}:{at[0]},{at[1]}".ljust(34), size, f"{minutes:5.2f}", *faults, flush=True)
        tried[size] += 1
        times[size] += [] if faults else [minutes]
    for size, passed in times.items():
        median = f", median {statistics.median(passed):.1f} game minutes" if passed else ""
        print(f"{size} a side: {len(passed)} of {tried[size]}{median}")


if __name__ == "__main__":
    main()
