"""`aiplayer versions`: what it speaks, and learning a release from the game's own data."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.consent import Yes, ask, has_terminal
from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import DataDir, Json, hand_down, read_settings
from aiplayer.cli.reactor import run_reactor
from aiplayer.lines import one_line

if TYPE_CHECKING:
    from aiplayer.releases import LearnedVersion
    from aiplayer.settings import Settings
    from aiplayer_protocol.versions import Version

# Besides minecraft-protocol, which has met every version that minecraft-data describes.
_TESTED_AGAINST = {
    "flying-squid": ("1.18.2", "1.19.2", "1.20.1", "1.20.4", "1.21.4"),
    "Pumpkin": ("26.1",),
    "Minestom": ("26.2",),
    "the sandbox": ("1.20.1", "1.21.4", "26.1", "26.2"),
}
_LAST_IN_MINECRAFT_PROTOCOL = 775

versions = typer.Typer(rich_markup_mode=None)


@versions.callback(invoke_without_command=True)
def _list(context: typer.Context, as_json: Json = False, data_dir: DataDir = None) -> None:
    """List the versions that it speaks, or learn another."""
    from aiplayer.releases import catalogue

    if context.invoked_subcommand:
        hand_down(context, context.invoked_subcommand)
        return
    data_dir = _settings(data_dir).data_dir
    rows = [_describe(version) for version in catalogue.known_versions(data_dir)]
    if as_json:
        typer.echo(json.dumps(rows))
    else:
        typer.echo(f"{'Version':<9}{'Protocol':<10}{'Source':<10}Tested against")
        for row in rows:
            tested = ", ".join(row["tested_against"]) or row["notice"]
            typer.echo(f"{row['name']:<9}{row['protocol']:<10}{row['source']:<10}{tested}")
        typer.echo("None has been tested against Mojang's own server.")
    for fault in catalogue.stored(data_dir).values():
        if isinstance(fault, Exception):
            typer.echo(f"aiplayer: {one_line(str(fault))}.", err=True)


@versions.command()
def add(
    mc_version: Annotated[
        str, typer.Option("--mc-version", metavar="V", help="The release, as 26.3.")
    ],
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="The `generated` folder. With none, it is fetched."),
    ] = None,
    protocol: Annotated[
        int | None, typer.Option(metavar="N", max=2**31 - 1, help="As `aiplayer doctor` shows it.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """Learn a release from its server jar, or from the folder that its data generator wrote."""
    from aiplayer.releases import catalogue, learning
    from aiplayer.releases.report import LearningError

    settings = _settings(data_dir)
    name = mc_version.strip().removesuffix(".0")
    try:
        number, guessed = learning.protocol_of(name)
        if folder is None:
            version, guessed = _fetch(name, protocol, settings, yes), False
        else:
            number = number if protocol is None else protocol
            version = learning.learn(folder.expanduser(), name, number)
            _store(version, settings.data_dir)
    except (LearningError, OSError) as error:
        fail(error, ExitStatus.USAGE)
    path = catalogue.file_of(name, settings.data_dir)

    row = _describe(version)
    if as_json:
        typer.echo(json.dumps(row))
    else:
        typer.echo(f"Learned {name} (protocol {version.number}) on top of {version.base.name}.")
        typer.echo(f"It is kept in {path}; delete that file to forget it.\n{row['notice']}")
    if lost := learning.lost_recipes(version):
        typer.echo(
            f"It has no recipe for {', '.join(lost)}, though {version.base.name} has."
            " Unless the release dropped that, run the generator and this command again.",
            err=True,
        )
    if guessed and protocol is None:
        typer.echo("The protocol number is a guess, which a server's status overrides.", err=True)


def _store(version: "LearnedVersion", data_dir: Path) -> None:
    from aiplayer.releases import catalogue

    try:
        catalogue.store(version, data_dir)
    except OSError as error:
        fail(f"Cannot save {version.name} in {data_dir}: {error.strerror}.", ExitStatus.USAGE)


def _fetch(name: str, protocol: int | None, settings: "Settings", agreed: bool) -> "LearnedVersion":
    from aiplayer.cli.terminal import start_log
    from aiplayer.client.net.errors import JoinError
    from aiplayer.runners.release_offer import NOBODY_TO_ASK, fetch, question

    async def main(_reactor: object) -> "LearnedVersion | None":
        if agreed or await ask(question(name, settings)):
            return await fetch(name, protocol, settings)
        return None

    if not (agreed or has_terminal()):
        fail(NOBODY_TO_ASK, ExitStatus.USAGE)
    start_log(verbose=False)
    try:
        return run_reactor(main) or fail("Nothing was downloaded.", ExitStatus.FAILED)
    except JoinError as error:
        fail(error, ExitStatus.FAILED)


def _settings(data_dir: Path | None) -> "Settings":
    """They may name the very version that is yet to be learned, so that one is overridden."""
    from aiplayer_protocol.versions import DEFAULT

    return read_settings(data_dir, mc_version=DEFAULT.name)


def _describe(version: "Version") -> dict[str, Any]:
    from aiplayer.releases import LearnedVersion
    from aiplayer.releases.advice import untested_notice

    learned = isinstance(version, LearnedVersion)
    peers = [peer for peer, names in _TESTED_AGAINST.items() if version.name in names]
    if version.number <= _LAST_IN_MINECRAFT_PROTOCOL:
        peers.insert(0, "minecraft-protocol")
    return {
        "name": version.name,
        "protocol": version.number,
        "releases": sorted(set(version.releases), key=lambda name: (len(name), name)),
        "source": "learned" if learned else "built in",
        "tested_against": [] if learned else peers,
        "notice": untested_notice(version.name) if learned else None,
    }
