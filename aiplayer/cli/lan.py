"""What the commands do when they are given no address."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.diagnosis import Diagnosis
from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.client.address import Address

if TYPE_CHECKING:
    from aiplayer.client.net.lan import LanWorld
    from aiplayer.settings import Settings

HostOrLan = Annotated[
    str | None,
    typer.Argument(
        metavar="HOST[:PORT]", help="The server's address. With none: a world opened to LAN."
    ),
]


def list_rivals(where: "Address | LanWorld") -> None:
    """If several worlds are open to LAN, end with a list of them."""
    if isinstance(where, Address) or not where.rivals:
        return
    typer.echo("Several worlds are open to LAN:", err=True)
    for world in where.rivals:
        typer.echo(f"  {world}", err=True)
    fail("Choose one with --lan and a part of its name, or its host.", ExitStatus.CANNOT_JOIN)


async def check_lan(
    reactor: Any, settings: "Settings", report: Callable[[Diagnosis], None]
) -> tuple[Address, "Settings"] | None:
    """The world that `join` would find at once, and the settings that hold there."""
    from aiplayer.client.net.errors import JoinError

    try:
        route = await settings.model_copy(update={"lan_wait_s": 0}).world_on_lan().route(reactor)
    except JoinError as error:
        report(Diagnosis("LAN", False, str(error)))
        return None
    report(Diagnosis("LAN", True, f"a world announces itself at {route}"))
    if not settings.login_servers:  # or the password would go to the first that asks
        settings = settings.model_copy(update={"login_password": None})
    return route.target, settings
