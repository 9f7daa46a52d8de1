"""`aiplayer languages`: item names in further languages, from the game's own language files."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import DataDir, Json, hand_down, read_settings
from aiplayer.lines import one_line

if TYPE_CHECKING:
    from aiplayer.planning.parser.words.foreign import Foreign

languages = typer.Typer(rich_markup_mode=None)


@languages.callback(invoke_without_command=True)
def _list(context: typer.Context, as_json: Json = False, data_dir: DataDir = None) -> None:
    """List the languages in which items can be named, or add another."""
    from aiplayer.planning.parser.words import foreign

    if context.invoked_subcommand:
        hand_down(context, context.invoked_subcommand)
        return
    rows = [_describe(path) for path in foreign.stored(read_settings(data_dir).data_dir)]
    if as_json:
        typer.echo(json.dumps(rows))
        return
    typer.echo("English and Chinese are built in.")
    for row in rows:
        typer.echo(one_line(f"{row['name']}: {row['names']:,} names, in {row['path']}"))


@languages.command()
def add(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As de_de.json.")],
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """Learn the names of items from a Minecraft language file."""
    from aiplayer.planning.parser.words import foreign

    settings = read_settings(data_dir)
    try:
        row = _describe(foreign.add(file.expanduser(), settings.data_dir))
    except foreign.LanguageError as error:
        fail(error, ExitStatus.USAGE)
    if as_json:
        typer.echo(json.dumps(row))
    else:
        typer.echo(one_line(f"Learned {row['names']:,} names from {row['name']}."))
        typer.echo(one_line(f"They are kept in {row['path']}; delete that file to forget them."))


def read_languages(data_dir: Path) -> "Foreign | None":
    from aiplayer.planning.parser.words import foreign

    try:
        return foreign.read_folder(data_dir)
    except foreign.LanguageError as error:
        fail(error, ExitStatus.USAGE)


def _describe(path: Path) -> dict[str, Any]:
    from aiplayer.planning.parser.words import foreign

    try:
        return {"name": path.stem, "names": len(foreign.read_file(path)), "path": str(path)}
    except foreign.LanguageError as error:
        fail(error, ExitStatus.USAGE)
