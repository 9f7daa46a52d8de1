"""Eight diamonds on Normal, from starts drawn by seed above deep dark on real terrain.

    python -m tests.bench.deep_dark --seed 1

A run counts if the owner gets the diamonds and no warden is called.
"""

import argparse
import random

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.biomes import BiomeMap
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from aiplayer_world.ticks import MINUTE
from tests.bench.orders import WORLDS, add_conditions, covers, for_order, run, summary

WORLD = "deep-dark-1.21.3"
ORDER = "get me 8 diamonds"
SPAN = range(-160, 336), range(688, 1184)  # the x and z that the save lies within


def starts(seed, count, over_shriekers):
    """Any x and z with deep dark somewhere beneath, be it a river or a cliff."""
    data = load(DEFAULT.number)
    land, rng, drawn = AnvilLand(WORLDS / WORLD, data), random.Random(seed), []
    shriekers = data.blocks.mask(["sculk_shrieker"])
    while len(drawn) < count:
        x, z = map(rng.choice, SPAN)
        if not (sections := land.column(x >> 4, z >> 4)) or not covers(land, x, z):
            continue
        if over_shriekers and not any(shriekers[section].any() for section in sections):
            continue
        biomes = BiomeMap(land)
        if any(biomes.at((x, y, z)) == "deep_dark" for y in range(land.min_y, 64, 4)):
            drawn.append((WORLD, (x, z)))
    return drawn


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--starts", type=int, default=20)
    parser.add_argument("--over-shriekers", action="store_true", help="only in their chunks")
    add_conditions(parser, minutes=60)
    parser.set_defaults(difficulty="normal")
    options = for_order(parser.parse_args(), ORDER)
    results = []
    for start in starts(options.seed, options.starts, options.over_shriekers):
        results.append(result := run(options, start))
        counts = ("warnings", "wardens", "deaths", "damage")
        notes = [f"{key} {result[key]}" for key in counts if result[key]] + result["causes"]
        notes += result["violations"][:1] + [result["message"]] * (not result["success"])
        print(f"{result['spawn']:30}{result['ticks'] / MINUTE:6.2f}", *notes, flush=True)
    good = sum(result["success"] and not result["wardens"] for result in results)
    warnings, wardens = (sum(result[key] for result in results) for key in ("warnings", "wardens"))
    print(summary(results))
    print(f"Delivered with no warden: {good} of {len(results)}")
    print(f"Warnings: {warnings}; wardens: {wardens}", f"Records: {options.out}", sep="\n")


if __name__ == "__main__":
    main()
