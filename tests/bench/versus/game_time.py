"""Game time for five errands, beside mineflayer with its pathfinder and collectblock.

    python -m tests.bench.versus.game_time [--out DIR] [--errand iron] [--side ours]

The peer plays in real time, and needs an idle machine. Its results are kept in `--out`, and are
not played again while they are there. Ours are played anew each time.

An errand ends when the sandbox counts the goods in the backpack, or the player within two blocks
of the point. A spawn from which the peer runs out of time or crashes is left out for both sides, so
its failures gain us nothing; only if it fails from all is it charged its time limit. A failure of
ours is always charged the limit, and misses the target.
"""

import argparse
import json
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean

from aiplayer_world.ticks import MINUTE, SECOND
from tests.bench.orders import spawns
from tests.bench.versus.errands import ERRANDS, play_ours, play_peer
from tests.bench.versus.row import Row, at_least, figure, show

SPAWNS = "wooded"
EVERY = 20  # of those: two in the forest, two on the savanna and one by the river
SIDE_BY_SIDE = 6  # peers, which mostly wait for the next tick
MEAN_TIMES, LEAST_TIMES = 2, 1.2


def play(side, name, spawn, out):
    world, (x, z) = spawn
    path = out / f"{side}_{name}_{world}_{x},{z}.json"
    if side == "peer" and path.exists():
        result = json.loads(path.read_text(encoding="utf-8"))
    else:
        result = (play_peer if side == "peer" else play_ours)(name, spawn, path.with_suffix(".log"))
        path.write_text(json.dumps(result), encoding="utf-8")
    print(side, name, f"{world}:{x},{z}", result, file=sys.stderr, flush=True)
    return result["ticks"]


def play_all(side, names, places, out, jobs):
    """For each errand, the ticks from each spawn. The longest errands are begun first."""
    runs = list(product(sorted(names, key=lambda name: -ERRANDS[name].minutes), places))
    with ProcessPoolExecutor(jobs, get_context("spawn"), max_tasks_per_child=1) as pool:
        ticks = {run: pool.submit(play, side, *run, out) for run in runs}
        return {name: [ticks[name, spawn].result() for spawn in places] for name in names}


def compare(errand, ours, peer):
    """The row, and how many times as fast we are."""
    limit = errand.minutes * MINUTE
    pairs = [(our or limit, their) for our, their in zip(ours, peer, strict=True) if their]
    pairs = pairs or [(our or limit, limit) for our in ours]
    our, their = (geometric_mean(side) for side in zip(*pairs, strict=True))
    times = their / our
    shown = f"{seconds(our, ours)} ({figure(times, 'x')})"
    holds = times >= LEAST_TIMES and all(ours)
    return Row(errand.title, shown, seconds(their, peer), f"{LEAST_TIMES} x faster", holds), times


def seconds(ticks, runs):
    failed = f", failed {runs.count(None)} of {len(runs)}" if None in runs else ""
    return figure(ticks / SECOND, "s") + failed


def rows(out=None, names=tuple(ERRANDS), places=None, side=None, jobs=None):
    out = out or Path(tempfile.mkdtemp(prefix="aiplayer-versus-"))
    out.mkdir(parents=True, exist_ok=True)
    places = places or spawns(SPAWNS)[EVERY // 2 :: EVERY]
    played = {
        each: play_all(each, names, places, out, jobs or most)
        for each, most in (("peer", SIDE_BY_SIDE), ("ours", None))
        if side in (None, each)
    }
    print(f"Records: {out}", file=sys.stderr)
    if side:
        for name, runs in played[side].items():
            errand = ERRANDS[name]
            shown = seconds(geometric_mean(each or errand.minutes * MINUTE for each in runs), runs)
            yield Row(errand.title, *((shown, "") if side == "ours" else ("", shown)), "", True)
        return
    compared = [compare(ERRANDS[n], played["ours"][n], played["peer"][n]) for n in names]
    yield from (row for row, _ in compared)
    mean = geometric_mean(times for _, times in compared)
    yield at_least("Game time, geometric mean", mean, MEAN_TIMES, "x faster")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, help="give the same folder again to reuse the peer's")
    parser.add_argument("--errand", choices=ERRANDS, action="append")
    parser.add_argument("--spawns", type=spawns, help=spawns.__doc__)
    parser.add_argument("--side", choices=("ours", "peer"), help="play only that one")
    parser.add_argument("--jobs", type=int, help="runs at a time")
    options = parser.parse_args()
    names = options.errand or tuple(ERRANDS)
    return show(list(rows(options.out, names, options.spawns, options.side, options.jobs)))


if __name__ == "__main__":
    sys.exit(main())
