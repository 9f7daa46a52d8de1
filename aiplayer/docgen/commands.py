"""The commands and their flags, from the Typer app."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import typer

from aiplayer.cli.main import app
from aiplayer.docgen.markdown import table

_HEAD = ("Argument or flag", "Meaning")
_COMMON = 4  # a flag that so many commands share is explained once


def text() -> str:
    commands = dict(_commands(typer.main.get_command(app), ""))
    uses = Counter(row for command in commands.values() for row in _rows(command))
    common = [row for row, count in uses.items() if count >= _COMMON]
    parts = ["## Common flags\n", table(_HEAD, common)]
    for name, command in commands.items():
        rows = _rows(command)
        parts += [f"## {name}\n", f"{command.help}\n"]
        if own := [row for row in rows if row not in common]:
            parts.append(table(_HEAD, own))
        if shared := [row[0] for row in rows if row in common]:
            parts.append(f"Common flags: {', '.join(shared)}.\n")
    return "\n".join(parts)


def _commands(group: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, command in getattr(group, "commands", {}).items():
        yield prefix + name, command
        yield from _commands(command, f"{prefix}{name} ")


def _rows(command: Any) -> list[tuple[str, str]]:
    rows = []
    for parameter in command.params:
        if not getattr(parameter, "hidden", False):
            rows.append((f"`{_spelling(parameter)}`", _meaning(parameter)))
    return rows


# Not from Typer's help lines, whose form changes between its releases.
def _spelling(parameter: Any) -> str:
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        return re.sub(r"^\[(\w+)\]", r"\1", value)
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {value}"


def _meaning(parameter: Any) -> str:
    notes = [parameter.help]
    if parameter.required:
        notes.append("Required.")
    elif parameter.secondary_opts:
        notes.append("On by default." if parameter.default else "Off by default.")
    elif parameter.default is not None and parameter.default is not False:
        notes.append(f"Default: `{parameter.default}`.")
    if parameter.multiple:
        notes.append("May be repeated.")
    return " ".join(notes)
