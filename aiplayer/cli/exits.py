"""How a command ends: its exit status, and one line that says why."""

from enum import IntEnum
from typing import NoReturn

import typer

from aiplayer.lines import one_line


class ExitStatus(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    CANNOT_JOIN = 3
    INTERRUPTED = 130


def fail(message: object, status: ExitStatus) -> NoReturn:
    typer.echo(f"aiplayer: {one_line(str(message))}", err=True)
    raise typer.Exit(status)
