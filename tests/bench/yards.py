"""Has a wheat field or a pen made from empty hands at wooded spawns on real terrain.

python -m tests.bench.yards --spawns quick --yards wheat pen
"""

import argparse
import sys
from collections import Counter
from functools import partial

from loguru import logger

from aiplayer.capabilities.yards.jobs import BuildField, BuildPen
from aiplayer.releases import game_data
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.settings import DIFFICULTIES, TIMES
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import DEFAULT
from tests.bench.by_turns import by_turns
from tests.bench.orders import WORLDS, spawns
from tests.support.rehearsals import MINUTE, Rehearsal
from tests.support.yards import Fenced

YARDS = "crops or `pen`, taken by turns; `wheat+pen` has both made at one spawn"


def run(world, at, yards, options):
    """The game minutes that they took, those of each stage, and what was wrong."""
    land = AnvilLand(WORLDS / world, game_data(DEFAULT))
    sandbox = Sandbox(DEFAULT, land, spawn=at, difficulty=options.difficulty, time=options.time)
    rehearsal, stages = Rehearsal(sandbox, Tuning()), Counter()
    logger.configure(patcher=lambda record: record["extra"].update(tick=rehearsal.ticks))
    if options.home:
        while not (actor := rehearsal.agent.present):
            rehearsal.tick()
        actor.landmarks.places["home"] = actor.feet
    size = dict.fromkeys(("width", "length") if options.size else (), options.size)
    jobs = [
        BuildPen(**size) if yard == "pen" else BuildField(crop=yard, **size)
        for yard in yards.split("+")
    ]
    task = rehearsal.commands.perform(jobs, sender=sandbox.owner.name)
    while not task.outcome and rehearsal.advance(options.minutes * MINUTE):
        if actor := rehearsal.agent.actor:
            stages[actor.stage.name.lower()] += 1 / MINUTE
    tally = rehearsal.tally()
    faults = judge(rehearsal, task)[:3] if task.outcome == "done" else [task.message]
    faults += [f"{tally['deaths']} deaths"] * bool(tally["deaths"]) + tally["violations"][:1]
    longest = ", ".join(f"{stage} {time:.1f}" for stage, time in stages.most_common(5))
    return task.ticks / MINUTE, f"({longest})", faults


def judge(rehearsal, task):
    plots, faults = rehearsal.agent.actor.landmarks.plots.values(), []
    gates = [facts["place"] for _, facts in task.reports if "place" in facts]
    for job, gate in zip(task.jobs, gates, strict=True):
        fenced = Fenced(rehearsal.sandbox, gate)
        faults += fenced.faults(job.width * job.length)
        for plot in (plot for plot in plots if plot.cells[0] in fenced.cells):
            faults += [f"nothing grows at {bed}" for bed in fenced.barren(plot.crop, plot.cells)]
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="quick", help=spawns.__doc__)
    parser.add_argument("--yards", nargs="+", default=["wheat", "pen"], help=YARDS)
    parser.add_argument("--home", action="store_true", help="name the spawn home first")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="normal")
    parser.add_argument("--time", choices=TIMES, default="day")
    parser.add_argument("--size", type=int, help="of each side, in place of the usual")
    parser.add_argument("--minutes", type=int, default=25)
    parser.add_argument("--log", help="a level, such as TRACE")
    options = parser.parse_args()
    logger.remove()
    if options.log:
        logger.enable("aiplayer")
        logger.configure(extra={"tick": 0})
        logger.add(sys.stderr, level=options.log, format="{extra[tick]} {message}")
    by_turns(options.spawns, options.yards, partial(run, options=options))


if __name__ == "__main__":
    main()
