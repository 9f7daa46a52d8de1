"""aiplayer beside mineflayer, on this machine, in one run. Exits 1 if a target is missed.

    python -m tests.bench.versus [--only routes --only ore]

A group is a module of this package whose `rows()` yields `Row`s. docs/benchmarks.md has the
method.
"""

import argparse
import sys
from importlib import import_module

from loguru import logger
from rich import box
from rich.console import Console
from rich.table import Table

GROUPS = ("routes", "ore", "chunks", "start", "scaling", "ticks")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=GROUPS, action="append", help="one group of rows")
    options = parser.parse_args()
    logger.remove()

    rows = []
    for group in options.only or GROUPS:
        print(f"measuring {group}", file=sys.stderr)
        rows += import_module(f"{__package__}.{group}").rows()
    table = Table("Measure", "aiplayer", "mineflayer", "Target", "Holds", box=box.MARKDOWN)
    for row in rows:
        verdict = ("yes" if row.holds else "NO") if row.target else ""
        table.add_row(row.measure, row.ours, row.peer, row.target, verdict)
    Console(markup=False, width=200).print(table)
    return 0 if all(row.holds for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
