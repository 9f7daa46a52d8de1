"""`aiplayer parse`: the local parser, with no server."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from aiplayer.cli.languages import read_languages
from aiplayer.cli.options import DataDir, Json, McVersion, read_settings
from aiplayer.lines import one_line


def parse(
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help="Omit it to read one order a line.")
    ] = None,
    mc_version: McVersion = None,
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """Show how an order is understood."""
    from aiplayer.capabilities import REGISTRY
    from aiplayer.planning.parser import parse as parser
    from aiplayer.releases import game_data
    from aiplayer_protocol.versions import DEFAULT

    settings = read_settings(data_dir, mc_version=mc_version)
    data = game_data(settings.version or DEFAULT)
    context = parser.ParseContext(foreign=read_languages(settings.data_dir))
    for line in _piped_lines() if text is None else [text]:
        intent = parser.parse(line.strip(), data, REGISTRY, context)
        words = [intent.intent, *(f"{goal.item}:{goal.count}" for goal in intent.goals)]
        if intent.problem:
            words.append(f"({one_line(intent.problem)})")
        typer.echo(json.dumps(intent.to_json()) if as_json else " ".join(words))


def _piped_lines() -> Iterator[str]:
    for number, line in enumerate(sys.stdin or (), 1):
        if "\N{REPLACEMENT CHARACTER}" in line:
            typer.echo(
                f"aiplayer: Line {number} is not {sys.stdin.encoding} text."
                " Save it as UTF-8, and set PYTHONIOENCODING=utf-8.",
                err=True,
            )
        yield line
