"""Breaks in on each kind of transfer at every tick, for many seeds: `--seeds 1 2 3`."""

import argparse
import tempfile
import time
from itertools import product
from pathlib import Path

from loguru import logger

from tests.support.broken_transfers import KINDS, UPSETS, sweep


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--upsets", nargs="+", choices=UPSETS, default=UPSETS)
    options = parser.parse_args()
    logger.remove()
    trials = wrong = 0
    for seed, kind, upset in product(options.seeds, options.kinds, options.upsets):
        began = time.process_time()
        with tempfile.TemporaryDirectory() as folder:
            ticks, faults = sweep(kind, upset, seed, Path(folder))
        trials, wrong = trials + ticks, wrong + len(faults)
        seconds = time.process_time() - began
        print(f"seed {seed}, {kind}, {upset}: {len(faults)} of {ticks} wrong ({seconds:.0f} s)")
        for tick, found in list(faults.items())[:3]:
            print(f"  tick {tick}: {'; '.join(found)}", flush=True)
    print(f"{wrong} of {trials} trials went wrong")
    return bool(wrong)


if __name__ == "__main__":
    raise SystemExit(main())
