"""The `aiplayer` command."""

import io
import sys
from typing import Annotated

import typer

from aiplayer.cli.demo import demo
from aiplayer.cli.doctor import doctor
from aiplayer.cli.evaluate import evaluate
from aiplayer.cli.join import join
from aiplayer.cli.languages import languages
from aiplayer.cli.login import LoginCommand, login
from aiplayer.cli.memory import memory
from aiplayer.cli.parse import parse
from aiplayer.cli.plan import plan
from aiplayer.cli.runs import ask, report, runs
from aiplayer.cli.sandbox import sandbox
from aiplayer.cli.startup import begin_loading
from aiplayer.cli.versions import versions

app = typer.Typer(
    help="A Minecraft companion that takes orders by whisper.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (join, demo, sandbox, plan, parse, doctor, evaluate, login, runs, ask, report):
    app.command(cls=LoginCommand if command is login else None)(command)
app.add_typer(versions, name="versions")
app.add_typer(languages, name="languages")
app.add_typer(memory, name="memory")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"aiplayer {version('aiplayer')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    begin_loading()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console's encoding may lack a character
            stream.reconfigure(errors="replace")
    app(prog_name="aiplayer")
