"""Fetches wood and stone from starts in a village, and counts the built blocks that change.

python -m tests.bench.village --runs 12
"""

import argparse
from itertools import cycle

from loguru import logger

from aiplayer.runners.lockstep_session import BOT
from tests.bench.orders import WORLDS
from tests.support.rehearsals import MINUTE
from tests.support.village import STARTS, Village

ORDERS = ("get 8 logs", "get 16 cobblestone")
MOST_TICKS = 6 * MINUTE


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=12)
    parser.add_argument("--only", type=int, help="one run, with its log")
    options = parser.parse_args()
    if options.only is None:
        logger.remove()
    village, delivered, harmed, runs = Village(WORLDS), 0, 0, 0
    for seed, kind in zip(range(options.runs), cycle(STARTS)):
        if options.only not in (None, seed):
            continue
        run = village.visit(kind, seed)
        tasks = [run.carry_out(order, MOST_TICKS) for order in ORDERS]
        report, harm = run.sandbox.report(BOT), village.harm(run)
        logs = sum(count for item, count in report.delivered.items() if item.endswith("_log"))
        delivered += (logs, report.delivered.get("cobblestone")) == (8, 16)
        harmed += len(harm)
        runs += 1
        notes = [task.message for task in tasks if task.outcome != "done"]
        minutes = sum(task.ticks for task in tasks) / MINUTE
        notes = *harm, *notes, *report.violations[:1]
        print(seed, kind, village.start(kind, seed), f"{minutes:.2f}", *notes, flush=True)
    print(f"Delivered: {delivered} of {runs}; blocks changed in or against a build: {harmed}")


if __name__ == "__main__":
    main()
