"""Has a house built from empty hands at spawns on real terrain, in the three sizes by turns.

python -m tests.bench.house --spawns quick
"""

import argparse
from functools import partial

from loguru import logger

from aiplayer.capabilities.building.jobs import HOUSE_SIDES, Build
from aiplayer.releases import game_data
from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import DEFAULT
from tests.bench.by_turns import by_turns
from tests.bench.orders import WORLDS, spawns
from tests.support.houses import Survey
from tests.support.rehearsals import MINUTE, Rehearsal


def run(world, at, size, options):
    """The game minutes that it took, a remark, and what was wrong."""
    land = AnvilLand(WORLDS / world, game_data(DEFAULT))
    sandbox = Sandbox(DEFAULT, land, spawn=at, difficulty=options.difficulty)
    rehearsal, survey = Rehearsal(sandbox, Tuning()), Survey(sandbox)
    task = rehearsal.commands.perform([Build(size=size)], sender=sandbox.owner.name)
    while rehearsal.advance(options.minutes * MINUTE):
        pass
    faults = survey.faults(size, sandbox.level.online[BOT.lower()].motion.position)
    if task.outcome != "done":
        faults = [task.message]
    return task.ticks / MINUTE, "", faults + rehearsal.tally()["violations"][:1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="quick", help=spawns.__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", choices=HOUSE_SIDES, default=HOUSE_SIDES)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="peaceful")
    parser.add_argument("--minutes", type=int, default=15)
    options = parser.parse_args()
    logger.remove()
    by_turns(options.spawns, options.sizes, partial(run, options=options))


if __name__ == "__main__":
    main()
