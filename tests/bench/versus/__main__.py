"""aiplayer beside mineflayer, on this machine, in one run. Exits 1 if a target is missed.

    python -m tests.bench.versus [--only routes --only ore]

A group is a module of this package whose `rows()` yields `Row`s. docs/benchmarks.md has the
method.
"""

import argparse
import sys
from importlib import import_module

from loguru import logger

from tests.bench.versus.row import show

GROUPS = ("routes", "ore", "chunks", "start", "scaling", "ticks", "game_time")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=GROUPS, action="append", help="one group of rows")
    options = parser.parse_args()
    logger.remove()

    rows = []
    for group in options.only or GROUPS:
        print(f"measuring {group}", file=sys.stderr)
        rows += import_module(f"{__package__}.{group}").rows()
    return show(rows)


if __name__ == "__main__":
    sys.exit(main())
