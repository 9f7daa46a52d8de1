"""`aiplayer memory`: what the bot remembers. A bot that is playing heeds a change at once."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import DataDir, Json, hand_down, read_settings
from aiplayer.lines import one_line

if TYPE_CHECKING:
    from aiplayer.memory.store import Entry, Memory

_VALUE_LENGTH = 200

memory = typer.Typer(help="List, correct or delete what the bot remembers.", rich_markup_mode=None)


@memory.callback(invoke_without_command=True)
def _group(context: typer.Context, as_json: Json = False, data_dir: DataDir = None) -> None:
    if context.invoked_subcommand:
        hand_down(context, context.invoked_subcommand)
    else:
        list_entries(None, as_json, data_dir)


@memory.command("list")
def list_entries(
    kind: Annotated[str | None, typer.Argument(metavar="[KIND]", help="As place or zone.")] = None,
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """Show the entries, each with its number."""
    from aiplayer.memory.editing import brief
    from aiplayer.memory.kinds import SHAPES

    if kind and (kind := kind.lower().removesuffix("s")) not in SHAPES:
        fail(f"The kinds are {', '.join(SHAPES)}.", ExitStatus.USAGE)
    with _opened(data_dir) as store:
        entries = store.entries(kind=kind)
    if as_json:
        typer.echo(json.dumps([entry.to_json() for entry in entries]))
        return
    for scope in dict.fromkeys(entry.scope for entry in entries):
        typer.echo(one_line(scope))
        for entry in (entry for entry in entries if entry.scope == scope):
            typer.echo(f"  {one_line(brief(entry, _VALUE_LENGTH))}")
    if not entries:
        typer.echo("Nothing is remembered.")


@memory.command()
def forget(
    numbers: Annotated[list[str], typer.Argument(metavar="NUMBER...", help="Of the entries.")],
    data_dir: DataDir = None,
) -> None:
    """Delete entries."""
    with _opened(data_dir) as store:
        addresses = {_entry(store, number).address for number in numbers}
        store.write({}, addresses)
    typer.echo(f"Entries deleted: {len(addresses)}.")


@memory.command("set", context_settings={"ignore_unknown_options": True})  # -12 is a value
def set_value(
    number: Annotated[str, typer.Argument(metavar="NUMBER", help="Of the entry.")],
    value: Annotated[list[str], typer.Argument(metavar="VALUE", help="Numbers, a word or JSON.")],
    data_dir: DataDir = None,
) -> None:
    """Correct an entry."""
    from aiplayer.memory.editing import brief, corrected

    with _opened(data_dir) as store:
        entry = _entry(store, number)
        try:
            entry = entry._replace(value=corrected(entry, " ".join(value)))
        except ValueError as error:
            fail(f"That is no value for the {entry.kind} #{entry.id}: {error}.", ExitStatus.USAGE)
        store.write({entry.address: entry.value})
    typer.echo(one_line(brief(entry, _VALUE_LENGTH)))


@contextmanager
def _opened(data_dir: Path | None) -> Iterator["Memory"]:
    from aiplayer.memory.store import FILE_NAME, Memory, MemoryFault

    folder = read_settings(data_dir).data_dir
    try:
        with closing(Memory(folder if (folder / FILE_NAME).exists() else None)) as store:
            yield store
    except MemoryFault as fault:
        fail(fault, ExitStatus.USAGE)


def _entry(store: "Memory", number: str) -> "Entry":
    digits = number.lstrip("#")
    entry = store.entry(int(digits)) if digits.isdecimal() and len(digits) < 20 else None
    if entry is None:
        fail(f"There is no entry {number[:20]}. See `aiplayer memory`.", ExitStatus.USAGE)
    return entry
