"""Has a wheat field or a pen made from empty hands at wooded spawns on real terrain.

python -m tests.bench.yards --spawns quick --yards wheat pen
"""

import argparse
import statistics
import sys
from collections import Counter
from itertools import cycle

from loguru import logger

from aiplayer.capabilities.yards.jobs import BuildField, BuildPen
from aiplayer.releases import game_data
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import DEFAULT
from tests.bench.orders import WORLDS, spawns
from tests.support.rehearsals import MINUTE, Rehearsal
from tests.support.yards import Fenced


def run(world, at, yard, options):
    """The game minutes that it took, those of each stage, and what was wrong."""
    land = AnvilLand(WORLDS / world, game_data(DEFAULT))
    sandbox = Sandbox(DEFAULT, land, spawn=at, difficulty=options.difficulty)
    rehearsal, stages = Rehearsal(sandbox, Tuning()), Counter()
    job = BuildPen() if yard == "pen" else BuildField(crop=yard)
    task = rehearsal.commands.perform([job], sender=sandbox.owner.name)
    logger.configure(patcher=lambda record: record["extra"].update(tick=rehearsal.ticks))
    while not task.outcome and rehearsal.advance(options.minutes * MINUTE):
        if actor := rehearsal.agent.actor:
            stages[actor.stage.name.lower()] += 1 / MINUTE
    tally = rehearsal.tally()
    faults = judge(rehearsal, task, job) if task.outcome == "done" else [task.message]
    faults += [f"{tally['deaths']} deaths"] * bool(tally["deaths"]) + tally["violations"][:1]
    return task.ticks / MINUTE, stages, faults


def judge(rehearsal, task, job):
    [gate] = [facts["place"] for _, facts in task.reports if "place" in facts]
    fenced = Fenced(rehearsal.sandbox, gate)
    faults = fenced.faults(job.width * job.length)
    for plot in rehearsal.agent.actor.landmarks.plots.values():
        faults += [f"nothing would grow at {bed}" for bed in fenced.barren(plot.crop, plot.cells)]
    return faults[:3]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="quick", help=spawns.__doc__)
    parser.add_argument("--yards", nargs="+", default=["wheat", "pen"], help="taken by turns")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="normal")
    parser.add_argument("--minutes", type=int, default=20)
    parser.add_argument("--log", help="a level, such as TRACE")
    options = parser.parse_args()
    logger.remove()
    if options.log:
        logger.enable("aiplayer")
        logger.configure(extra={"tick": 0})
        logger.add(sys.stderr, level=options.log, format="{extra[tick]} {message}")
    tried, times = Counter(), {yard: [] for yard in options.yards}
    for (world, at), yard in zip(spawns(options.spawns), cycle(options.yards), strict=False):
        minutes, stages, faults = run(world, at, yard, options)
        longest = ", ".join(f"{stage} {time:.1f}" for stage, time in stages.most_common(5))
        spawn = f"{world}:{at[0]},{at[1]}".ljust(32)
        print(spawn, yard.ljust(6), f"{minutes:5.2f} ({longest})", *faults, flush=True)
        tried[yard] += 1
        times[yard] += [] if faults else [minutes]
    for yard, passed in times.items():
        median = f", median {statistics.median(passed):.1f} game minutes" if passed else ""
        print(f"{yard}: {len(passed)} of {tried[yard]}{median}")


if __name__ == "__main__":
    main()
