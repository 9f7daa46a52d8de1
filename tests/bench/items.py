"""Orders many different items from empty hands on real terrain, and sums up how it went.

    python -m tests.bench.items named
    python -m tests.bench.items draw --count 60 --seed 1
    python -m tests.bench.items count

What may be drawn is decided before any run. A source is present at a spawn if the 9 by 9 chunks
around it hold 16 or more of its blocks (ripe ones, for a crop), or if it is an animal that the
sandbox puts on grass. An item may be drawn if, at some spawn, it has a plan that uses only present
sources. Every such item is as likely as any other, and it is run at one of its spawns, at random.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from itertools import product

import numpy as np

from aiplayer.capabilities import REGISTRY
from aiplayer.capabilities.farming.ripeness import ripe
from aiplayer.capabilities.farming.sources import CROPS
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.bench import orders

NAMED = (
    *(f"an iron {tool}" for tool in ("pickaxe", "axe", "shovel", "hoe", "sword")),
    "an iron helmet, an iron chestplate, iron leggings and iron boots",
    *("a bucket of water", "a wooden door", "cooked beef", "a bed", "32 torches", "glass"),
    *("a shield", "a hopper"),
)
ANIMALS = {"cow", "pig", "sheep", "chicken"}
CHUNKS_AROUND, ENOUGH_BLOCKS = 4, 16


def present(data, world, at):
    """The names of the blocks and animals that count as being at a spawn."""
    land, blocks = AnvilLand(orders.WORLDS / world, data), data.blocks
    states = np.zeros(len(blocks.type_of), np.int64)
    for dx, dz in product(range(-CHUNKS_AROUND, CHUNKS_AROUND + 1), repeat=2):
        for section in land.column((at[0] >> 4) + dx, (at[1] >> 4) + dz) or ():
            if isinstance(section, int):
                states[section] += 16**3
            else:
                states += np.bincount(section.ravel(), minlength=len(states))
    states[blocks.mask(CROPS) & ~ripe(data)] = 0
    counts = np.bincount(blocks.type_of, states)
    names = {blocks.types[kind].name for kind in np.flatnonzero(counts >= ENOUGH_BLOCKS)}
    return names | ANIMALS if "grass_block" in names else names


def draw(data, spawns, count, seed):
    """So many (order, spawn), each for another item."""
    origins = {offer.origin for offer in REGISTRY.sources(data).offers}
    places = {
        spawn: Situation(barred=frozenset(origins - present(data, *spawn))) for spawn in spawns
    }
    rng, drawn = random.Random(seed), []
    for item in rng.sample(sorted(data.items.by_name), len(data.items.by_name)):
        goals = [ItemGoal(item, 1)]
        if not resolve(REGISTRY.sources(data), goals, Situation()).feasible:
            continue
        shuffled = rng.sample(spawns, len(spawns))
        if spawn := next(
            (s for s in shuffled if resolve(REGISTRY.sources(data), goals, places[s]).feasible),
            None,
        ):
            drawn.append((f"get me 1 {item}", spawn))
        if len(drawn) == count:
            break
    return drawn


def count_plans(data):
    causes, milliseconds = Counter(), []
    for item in data.items.by_name:
        began = time.process_time()
        plan = resolve(REGISTRY.sources(data), [ItemGoal(item, 1)], Situation())
        milliseconds.append(1000 * (time.process_time() - began))
        causes[plan.cause and plan.cause.value] += 1
    print(f"Planned: {causes.pop(None)} of {len(milliseconds)}")
    print(f"Refused: {dict(causes.most_common())}")
    centiles = statistics.quantiles(milliseconds, n=100)
    print(f"Milliseconds a plan: median {centiles[49]:.1f}, 99th centile {centiles[98]:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("named", "draw", "count"))
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spawns", default="third", help="saved ones, as for tests.bench.orders")
    orders.add_conditions(parser, minutes=30)
    options = parser.parse_args()
    data = load(by_name(options.mc_version).number)
    if options.what == "count":
        count_plans(data)
        return
    spawns = orders.spawns(options.spawns)
    if options.what == "named":
        rng = random.Random(options.seed)
        errands = [(f"get me {goods}", rng.choice(spawns)) for goods in NAMED]
    else:
        errands = draw(data, spawns, options.count, options.seed)
    orders.run_all(options, errands)


if __name__ == "__main__":
    main()
