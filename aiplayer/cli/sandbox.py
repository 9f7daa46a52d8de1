"""`aiplayer sandbox`: the practice server alone, in real time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import (
    BehindVia,
    DataDir,
    Difficulty,
    EndDir,
    Flat,
    Gifts,
    McVersion,
    NetherDir,
    Seed,
    Spawn,
    Strict,
    TimeOfDay,
    WorldDir,
    open_land,
    open_other_lands,
    read_items,
    read_settings,
    read_spawn,
)
from aiplayer.cli.reactor import run_reactor

if TYPE_CHECKING:
    from aiplayer.sandbox.server import Sandbox
    from aiplayer_protocol.versions import Version

_OWNER_ASIDE = 6


def open_sandbox(
    version: "Version",
    saves: tuple[Path | None, Path | None, Path | None],
    *,
    seed: int | None,
    flat: bool,
    spawn: str | None,
    give: list[str] | None,
    difficulty: str,
    time: str,
    via: bool,
    **rules: Any,
) -> "Sandbox":
    """From the flags that `demo` shares. The `saves` are of the three dimensions."""
    from aiplayer.releases import game_data
    from aiplayer.sandbox.plugins.via import Via
    from aiplayer.sandbox.server import Sandbox, check_version

    check_version(version)
    data, (world, nether, end) = game_data(version), saves
    land = open_land(data, world, seed, flat)
    at, gifts = read_spawn(spawn), read_items(data, give)
    try:
        return Sandbox(
            version,
            land,
            other_lands=open_other_lands(data, nether, end),
            spawn=at,
            seed=seed or 0,
            give=gifts,
            difficulty=difficulty.lower(),
            time=time.lower(),
            animals=not flat,
            plugins=[Via()] if via else [],
            **rules,
        )
    except ValueError as error:
        fail(error, ExitStatus.USAGE)


@contextmanager
def sandbox_errors() -> Iterator[None]:
    """A damaged world may show only when play reaches the damaged part."""
    from aiplayer.sandbox.land.source import LandError
    from aiplayer_protocol.errors import UnsupportedVersion

    try:
        yield
    except (LandError, UnsupportedVersion) as error:
        fail(error, ExitStatus.USAGE)
    except ConnectionError as error:
        fail(error, ExitStatus.CANNOT_JOIN)


def sandbox(
    port: Annotated[
        int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")
    ] = 25565,
    world: WorldDir = None,
    nether: NetherDir = None,
    end: EndDir = None,
    flat: Flat = False,
    seed: Seed = None,
    spawn: Spawn = None,
    give: Gifts = None,
    difficulty: Difficulty = "peaceful",
    time: TimeOfDay = "day",
    mc_version: McVersion = None,
    via: BehindVia = False,
    strict: Strict = False,
    data_dir: DataDir = None,
) -> None:
    """Serve the practice world on this machine, until Ctrl-C."""
    from twisted.internet.error import CannotListenError

    from aiplayer.sandbox.tcp import Listener
    from aiplayer_protocol.versions import DEFAULT

    version = read_settings(data_dir, mc_version=mc_version).version or DEFAULT
    listeners: list[Listener] = []

    async def serve(reactor: Any) -> None:
        listeners.append(listener := Listener(server, reactor, port))
        typer.echo(f"Minecraft {version.name} sandbox listening on 127.0.0.1:{listener.port}")
        await listener.done

    with sandbox_errors():
        server = open_sandbox(
            version,
            (world, nether, end),
            seed=seed,
            flat=flat,
            spawn=spawn,
            give=give,
            difficulty=difficulty,
            time=time,
            via=via,
            strict=strict,
        )
        # At the spawn it would pick up whatever is thrown to a player who has just joined.
        x, y, z = server.level.spawn
        server.owner.walk_to((x + _OWNER_ASIDE, y, z))
        try:
            run_reactor(serve, lambda: listeners[0].stop())
        except CannotListenError as error:
            fail(f"Cannot listen on port {port}: {error.socketError.strerror}.", ExitStatus.USAGE)
