"""The loop of the benchmarks that build one of several things at each spawn, by turns."""

import statistics
from collections import Counter
from itertools import cycle

from tests.bench.orders import spawns


def by_turns(choice, kinds, run):
    """`run(world, at, kind)` gives the game minutes, a remark, and what was wrong."""
    tried, times = Counter(), {kind: [] for kind in kinds}
    for (world, at), kind in zip(spawns(choice), cycle(kinds), strict=False):
        minutes, remark, faults = run(world, at, kind)
        spawn = f"{world}:{at[0]},{at[1]}".ljust(34)
        print(spawn, str(kind).ljust(6), f"{minutes:5.2f}", remark, *faults, flush=True)
        tried[kind] += 1
        times[kind] += [] if faults else [minutes]
    for kind, passed in times.items():
        median = f", median {statistics.median(passed):.1f} game minutes" if passed else ""
        print(f"{kind}: {len(passed)} of {tried[kind]}{median}")
