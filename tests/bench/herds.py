"""Has the bot build a pen on real terrain, lead wild cows in and breed them.

    python -m tests.bench.herds --spawns quick

It is given the wheat. The herd is counted by the sandbox, after each order.
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from loguru import logger

from aiplayer.capabilities.hunting.breeding_stock import is_in
from aiplayer_world.ticks import MINUTE
from tests.bench import orders

ORDERS = ("build a pen", "lead 4 cows into the pen", "breed the cows")


def run(options, spawn):
    rehearsal, _ = orders.rehearse(options, spawn, orders.record_of(options, spawn))
    rehearsal.agent.on_said.append(partial(logger.info, "SAID {}"))
    sandbox, tasks, counts = rehearsal.sandbox, [], []
    for order in ORDERS:
        tasks.append(rehearsal.carry_out(order, round(options.minutes * MINUTE)))
        pens = rehearsal.agent.actor.landmarks.pens.values()
        cows = (mob for mob in sandbox.mobs() if mob.kind == "cow")
        counts.append(sum(is_in(pen, cow.position) for cow in cows for pen in pens))
    return {
        "spawn": "{}:{},{}".format(spawn[0], *spawn[1] or (0, 0)),
        "minutes": [round(task.ticks / MINUTE, 1) for task in tasks],
        "counts": counts,
        "trouble": [task.message for task in tasks if task.outcome != "done"],
        **{key: rehearsal.tally()[key] for key in ("born", "deaths", "violations")},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="quick", help=orders.spawns.__doc__)
    orders.add_conditions(parser, minutes=20)
    parser.set_defaults(difficulty="normal", give=["wheat:8"])
    options, results = orders.for_order(parser.parse_args(), "herds"), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for each in pool.map(partial(run, options), orders.spawns(options.spawns)):
            results.append(each)
            notes = [f"{key} {each[key]}" for key in ("deaths", "violations") if each[key]]
            line = f"{each['spawn']:34}minutes {each['minutes']}, cows {each['counts']}"
            print(line, *notes, *each["trouble"], flush=True)
    led = [each["minutes"][1] for each in results if each["counts"][1] >= 4]
    print(
        f"Four led in: {len(led)} of {len(results)}; "
        f"game minutes: median {statistics.median(led or [0])}, longest {max(led, default=0)}",
        f"Bred: {sum(bool(each['born']) for each in results)}",
        f"Records: {options.out}",
        sep="\n",
    )


if __name__ == "__main__":
    main()
