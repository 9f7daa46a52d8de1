"""Runs one order on real terrain, lets the bot do its chores, and judges the land that is left.

    python -m tests.bench.tidiness "32 logs" --spawns quick

The judge reads only the sandbox's record of changes. It looks at the hand-over and at the end.
"""

import argparse
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from aiplayer.runners.lockstep_session import BOT
from aiplayer_world.ticks import MINUTE, SECOND
from tests.bench import orders
from tests.support.untidiness import FAULTS, untidiness

MOST_CHORE_TICKS = 40 * MINUTE


def run(options, spawn):
    rehearsal, _ = orders.rehearse(options, spawn, orders.record_of(options, spawn))
    sandbox = rehearsal.sandbox
    task = rehearsal.carry_out(options.order, round(options.minutes * MINUTE))
    before, heard = untidiness(sandbox), len(sandbox.owner.heard)
    if rehearsal.agent.world.night:  # chores wait for the day
        sandbox.set_time(0)
        for _ in range(3 * SECOND):
            rehearsal.tick()
    began, damage = rehearsal.ticks, sandbox.report(BOT).damage
    while rehearsal.agent.has_chores and rehearsal.ticks < began + MOST_CHORE_TICKS:
        rehearsal.tick()
    ticks = rehearsal.ticks - began
    rehearsal.let_it_speak()
    report = sandbox.report(BOT)
    return {
        "spawn": "{}:{},{}".format(spawn[0], *spawn[1] or (0, 0)),
        "outcome": task.outcome,
        "before": before,
        "after": untidiness(sandbox),
        "ticks": ticks,
        "said": sandbox.owner.heard[heard + 1 :],
        "damage": report.damage - damage,
        "violations": [violation.rule for violation in report.violations],
    }


def counts(found):
    return Counter({fault: len(places) for fault, places in found.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("order")
    parser.add_argument("--spawns", default="quick", help=orders.spawns.__doc__)
    orders.add_conditions(parser, minutes=20)
    options = parser.parse_args()
    options = orders.for_order(options, options.order)
    results = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for each in pool.map(partial(run, options), orders.spawns(options.spawns)):
            results.append(each)
            left = {fault: places[:4] for fault, places in each["after"].items() if places}
            notes = [f"{key} {each[key]}" for key in ("damage", "violations") if each[key]]
            line = f"{each['spawn']:34}{each['outcome']}{each['ticks'] / MINUTE:6.2f}"
            print(line, left or "tidy", *notes, *each["said"], flush=True)
    before, after = (
        sum((counts(each[when]) for each in results), Counter()) for when in ("before", "after")
    )
    for fault in FAULTS:
        print(f"{fault}: {before[fault]} at the hand-over, {after[fault]} at the end")
    untidy = [each for each in results if any(each["after"].values())]
    minutes = [each["ticks"] / MINUTE for each in results]
    print(
        f"Tidy: {len(results) - len(untidy)} of {len(results)}; "
        f"untidy and not told: {sum(not each['said'] for each in untidy)}",
        f"Game minutes of chores: median {statistics.median(minutes):.2f}, "
        f"longest {max(minutes):.2f}",
        f"Records: {options.out}",
        sep="\n",
    )


if __name__ == "__main__":
    main()
