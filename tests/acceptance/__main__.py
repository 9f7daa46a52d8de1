"""Acceptance scenarios on a server of your own: python -m tests.acceptance --help"""

import json
import os
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from twisted.internet.task import deferLater

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import (
    Host,
    McVersion,
    OreSight,
    Verbose,
    read_address,
    read_items,
    read_minutes,
    read_settings,
)
from aiplayer.cli.reactor import run_reactor
from aiplayer.cli.terminal import start_log
from aiplayer.client.address import Address
from aiplayer.client.net.errors import JoinError
from aiplayer.releases import game_data
from aiplayer.sandbox.scenario.steps import ScenarioError, read_file
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.versions import DEFAULT, by_name
from tests.acceptance import files
from tests.acceptance.live_file import play_file
from tests.acceptance.owner import Owner
from tests.acceptance.rcon import Rcon, RconError
from tests.acceptance.scenarios import SCENARIOS, Stage, rounds, stayed
from tests.support.processes import aiplayer

# Their inventories are cleared, so they are names that no real player is likely to have.
BOT, OWNER = "aiplayer_bot", "aiplayer_owner"


def accept(
    host: Host,
    scenarios: Annotated[
        list[str] | None, typer.Argument(help=f"Any of {', '.join(SCENARIOS)}. Default: all.")
    ] = None,
    scenario: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play an .mcfunction file instead.")
    ] = None,
    flat: Annotated[
        int | None,
        typer.Option(metavar="R", min=1, max=80, help="For a file: level R blocks round 0, 0."),
    ] = None,
    difficulty: Annotated[str, typer.Option(metavar="D", help="For a file.")] = "peaceful",
    rcon_port: Annotated[int, typer.Option(min=1, max=65535)] = 25575,
    give: Annotated[
        list[str] | None, typer.Option(metavar="ITEM:N", help="A head start in each scenario.")
    ] = None,
    minutes: Annotated[
        float, typer.Option(min=0, help="Repeat for this long. For a file, the limit: 60.")
    ] = 0,
    mc_version: McVersion = None,
    ore_sight: OreSight = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE")] = None,
    verbose: Verbose = False,
):
    """Play scenarios on an offline-mode server. RCON_PASSWORD holds its RCON password."""
    address, names = read_address(host), scenarios or list(SCENARIOS)
    if unknown := [name for name in names if name not in SCENARIOS]:
        fail(
            f"There is no scenario {unknown[0]!r}. Choose from {', '.join(SCENARIOS)}.",
            ExitStatus.USAGE,
        )
    if scenario and (scenarios or give or record):
        fail("--scenario goes with no names, --give or --record.", ExitStatus.USAGE)
    if difficulty not in DIFFICULTIES:
        fail(f"--difficulty is one of {', '.join(DIFFICULTIES)}.", ExitStatus.USAGE)
    if not (password := os.environ.get("RCON_PASSWORD")):
        fail("Set RCON_PASSWORD to the server's rcon.password.", ExitStatus.USAGE)
    try:
        version = by_name(mc_version) if mc_version else None
    except UnsupportedVersion as error:
        fail(error, ExitStatus.USAGE)
    gifts = read_items(game_data(version or DEFAULT), give).items()
    passed_on = {
        "mc-version": mc_version,
        "ore-sight": ore_sight,
        "record": record and record.resolve(),
    }
    flags = [f"--{flag}={value}" for flag, value in passed_on.items() if value] + ["-v"] * verbose

    async def play_the_file(reactor):
        start_log(verbose)
        flags = {"mc_version": mc_version, "ore_sight": ore_sight}
        settings = read_settings(Path(folder), name=files.BOT, owners=[files.OWNER], **flags)
        setting = {"flat": flat, "difficulty": difficulty, "limit": read_minutes(minutes or 60)}
        result = await play_file(reactor, address, rcon, text, settings, **setting)
        typer.echo(json.dumps(result))
        return [result["outcome"] == "done"]

    async def play(reactor):
        join = "join", address, "--name", BOT, "--owner", OWNER, *flags
        async with Owner(reactor, address, OWNER, version) as owner:
            with aiplayer(*join, folder=folder, on_line=_show) as bot:
                await bot.says("^Joined")
                stage = Stage(rcon, owner, BOT, lambda seconds: deferLater(reactor, seconds))
                began = reactor.seconds()
                turns = rounds(names, lambda: reactor.seconds() - began < 60 * minutes)
                try:
                    verdicts = [await _judge(reactor, stage, name, gifts) for name in turns]
                finally:
                    await stage.yard.remove()
                passed, seen = stayed(bot)
                _tell(passed, "staying connected", reactor.seconds() - began, seen)
                return [*verdicts, passed]

    try:
        if scenario:
            files.steps_for(text := read_file(scenario), version or DEFAULT, files.FLAT_SPAWN)
        with (
            closing(Rcon(Address(address.host, rcon_port), password)) as rcon,
            TemporaryDirectory() as folder,
        ):
            verdicts = run_reactor(play_the_file if scenario else play)
    except ScenarioError as error:
        fail(f"{scenario}: {error}", ExitStatus.USAGE)
    except (RconError, JoinError, UnsupportedVersion, OSError, ValueError) as error:
        fail(error, ExitStatus.CANNOT_JOIN)
    raise typer.Exit(ExitStatus.DONE if all(verdicts) else ExitStatus.FAILED)


async def _judge(reactor, stage, name, gifts):
    began = reactor.seconds()
    passed, seen = await stage.play(SCENARIOS[name], gifts)
    _tell(passed, name, reactor.seconds() - began, seen)
    return passed


def _tell(passed, name, seconds, seen):
    typer.echo(f"{'PASS' if passed else 'FAIL'} {name} ({seconds:.0f} s): {seen}")


def _show(line):
    print(f"  {line}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    typer.run(accept)
