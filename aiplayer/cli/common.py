"""What the commands share: exit statuses, one-line errors, options and the reactor's life."""

import signal
from collections.abc import Callable, Coroutine
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeVar

import typer

from aiplayer.cli.startup import end_loading
from aiplayer.client.address import Address, AddressError, parse_address

if TYPE_CHECKING:
    from aiplayer.settings import Settings

T = TypeVar("T")


class Status(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    CANNOT_JOIN = 3
    INTERRUPTED = 130


DataDir = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="Folder for settings, accounts and records."),
]
Json = Annotated[bool, typer.Option("--json", help="Write only JSON to standard output.")]
Host = Annotated[str, typer.Argument(metavar="HOST[:PORT]", help="The server's address.")]
Name = Annotated[str | None, typer.Option("--name", help="The bot's name, with no account.")]
McVersion = Annotated[
    str | None, typer.Option("--mc-version", metavar="V", help="Minecraft version, as 1.21.4.")
]


def one_line(text: str) -> str:
    """Text that may quote a server, without its line breaks and terminal escapes."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def fail(message: object, status: Status) -> NoReturn:
    typer.echo(f"aiplayer: {one_line(str(message))}", err=True)
    raise typer.Exit(status)


def hand_down(group: typer.Context, subcommand: str) -> None:
    """Options that were typed before a subcommand count as its own."""
    group.default_map = {subcommand: group.params}


def read_address(text: str) -> Address:
    try:
        return parse_address(text)
    except AddressError as error:
        fail(error, Status.USAGE)


def read_settings(data_dir: Path | None, **flags: object) -> "Settings":
    # Imported here because pydantic is slow to load, and not every command has settings.
    from aiplayer.settings import SettingsError, load_settings

    try:
        return load_settings(data_dir, **flags)
    except SettingsError as error:
        fail(error, Status.USAGE)


def run_reactor(
    main: Callable[[Any], Coroutine[Any, Any, T]],
    on_interrupt: Callable[[], object] | None = None,
) -> T:
    """Run `main(reactor)` to its end, and return or raise what it does.

    The first Ctrl-C or SIGTERM calls `on_interrupt`, which should make `main` return. A second
    one, or the first if there is no `on_interrupt`, cancels `main` and exits with INTERRUPTED.
    """
    from twisted.internet.defer import Deferred
    from twisted.python.failure import Failure

    from aiplayer.bridge import cancel_tasks, install_reactor

    reactor = install_reactor()
    outcome: list[T | Failure] = []
    running: Deferred[Any] = Deferred()
    cancelled = False

    def interrupt() -> None:
        nonlocal on_interrupt, cancelled
        gently, on_interrupt = on_interrupt, None
        if gently is not None:
            gently()
        else:
            cancelled = True
            running.cancel()

    running.addCallback(lambda _: Deferred.fromCoroutine(main(reactor))).addBoth(outcome.append)
    running.addCallback(lambda _: cancel_tasks()).addBoth(lambda _: reactor.stop())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: reactor.callFromThread(interrupt))
    reactor.callLater(0, running.callback, None)
    end_loading()
    reactor.run(installSignalHandlers=False)

    if cancelled:
        raise typer.Exit(Status.INTERRUPTED)
    if isinstance(outcome[0], Failure):
        outcome[0].raiseException()
    return outcome[0]
