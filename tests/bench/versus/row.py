"""One line of the table, and the ways in which a target is put."""

import math
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    peer: str
    """Empty where the target is not a comparison."""
    target: str
    holds: bool


def figure(amount, unit):
    """Three significant digits, and never an exponent."""
    decimals = max(0, 2 - math.floor(math.log10(amount))) if 0 < amount < math.inf else 0
    return f"{amount:,.{decimals}f} {unit}".strip()


def faster(measure, ours, peer, times):
    """Of two times in seconds, the peer's must be at least `times` ours."""
    shown = f"{figure(ours * 1000, 'ms')} ({figure(peer / ours, 'x')})"
    target = "no slower" if times == 1 else f"{times} x faster"
    return Row(measure, shown, figure(peer * 1000, "ms"), target, peer >= times * ours)


def at_most(measure, ours, limit, unit):
    return Row(measure, figure(ours, unit), "", f"at most {limit:g} {unit}", ours <= limit)


def at_least(measure, ours, limit, unit):
    return Row(measure, figure(ours, unit), "", f"at least {limit:g} {unit}", ours >= limit)


def show(rows):
    """Prints the table, and returns the exit code."""
    table = Table("Measure", "aiplayer", "mineflayer", "Target", "Holds", box=box.MARKDOWN)
    for row in rows:
        verdict = ("yes" if row.holds else "NO") if row.target else ""
        table.add_row(row.measure, row.ours, row.peer, row.target, verdict)
    Console(markup=False, width=200).print(table)
    return 0 if all(row.holds for row in rows) else 1
