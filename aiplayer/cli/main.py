"""The `aiplayer` command."""

import io
import sys

import typer

from aiplayer.cli.demo import demo
from aiplayer.cli.doctor import doctor
from aiplayer.cli.join import join
from aiplayer.cli.login import login
from aiplayer.cli.plan import parse, plan
from aiplayer.cli.sandbox import sandbox

app = typer.Typer(
    help="A Minecraft companion that takes orders by whisper.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (join, demo, sandbox, plan, parse, doctor, login):
    app.command()(command)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console's encoding may lack a character
            stream.reconfigure(errors="replace")
    app(prog_name="aiplayer")
