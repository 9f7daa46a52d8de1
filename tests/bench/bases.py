"""Ten gathering orders beside each of twenty bases of natural blocks, on Normal.

    python -m tests.bench.bases --first 0 --bases 20

The seeds take turns at flat land, generated land and two of the game's own.
"""

import argparse
import tempfile
import time
from pathlib import Path

from loguru import logger

from aiplayer.cli.startup import end_loading
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from tests.bench.orders import WORLDS, spawns
from tests.support.bases import ORDERS, Base, work_beside
from tests.support.rehearsals import MINUTE, mind_in


def base_for(seed):
    data = load(DEFAULT.number)
    if seed % 4 == 0:
        return "flat", Base(seed, FlatLand(data), data)
    if seed % 4 == 1:
        land = GeneratedLand(seed, data)
        return "generated", Base(seed, land, data, land.spawn())
    starts = [*spawns("wooded"), *spawns("barren")]
    world, at = starts[seed * 37 % len(starts)]
    return world, Base(seed, AnvilLand(WORLDS / world, data), data, at)


class Stopwatch:
    """The CPU time of the bot's longest tick."""

    longest = 0.0

    def __call__(self, run):
        tick = run.agent.tick

        def timed():
            began = time.thread_time()
            tick()
            self.longest = max(self.longest, time.thread_time() - began)

        run.agent.tick = timed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--bases", type=int, default=20)
    parser.add_argument("-v", "--verbose", action="store_true", help="with the bot's log")
    options = parser.parse_args()
    if not options.verbose:
        logger.remove()
    verdicts, watch, blocks, animals = [], Stopwatch(), 0, 0
    for seed in range(options.first, options.first + options.bases):
        land, base = base_for(seed)
        end_loading()  # or a full collection would walk the drawing
        with tempfile.TemporaryDirectory() as folder:
            mind = mind_in(Path(folder), model_advice=False)
            verdicts.append(verdict := work_beside(base, mind, each_tick=watch))
            mind.close()
        blocks += sum(len(structure.blocks) for structure in base.structures)
        animals += len(base.herds)
        faults = {k: v[:4] if isinstance(v, list) else v for k, v in verdict.faults.items()}
        where = f"{seed} {land}{', home' * base.home}, {len(base.structures)} structures"
        print(f"{where}: {verdict.ticks / MINUTE:.1f} min", faults or "", flush=True)

    def total(name):
        counts = (getattr(verdict, name) for verdict in verdicts)
        return sum(count if isinstance(count, int) else len(count) for count in counts)

    orders = ORDERS * len(verdicts)
    print(f"Delivered: {orders - total('undelivered')} of {orders}; deaths: {total('deaths')}")
    print(f"Of {blocks} blocks: {total('dug')} changed by the bot, {total('lost')} lost in all")
    print(f"Of {animals} animals: {total('hurt')} hurt; broken near a home: {total('too_near')}")
    print(f"Violations: {total('violations')}; longest tick: {1000 * watch.longest:.0f} ms of CPU")


if __name__ == "__main__":
    main()
