"""`aiplayer login`: save an account for servers in online mode."""

import sys
from collections.abc import Callable, Coroutine
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from aiplayer.cli.consent import has_terminal
from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import DataDir, read_settings
from aiplayer.cli.reactor import run_reactor
from aiplayer.lines import one_line

if TYPE_CHECKING:
    from aiplayer.client.auth.store import Login
    from aiplayer.settings import Settings

LogIn = Callable[[], Coroutine[Any, Any, "Login"]]
_ASK = "-"


class LoginCommand(TyperCommand):
    """Lets `--token` stand with no value, which Typer has no way to declare."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = []
        for word, following in pairwise([*args, "--"]):
            bare = word == "--token" and following.startswith("--")
            filled.append(f"--token={_ASK}" if bare else word)
        return super().parse_args(ctx, filled)


def login(
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            metavar="[TOKEN]",
            help="Use a Minecraft access token that you have. Leave the value out to be asked.",
        ),
    ] = None,
    yggdrasil: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A third-party account service, in place of Microsoft."),
    ] = None,
    user: Annotated[str | None, typer.Option(help="The user name or e-mail there.")] = None,
    name: Annotated[
        str | None, typer.Option(help="Which character, if it has several, or which listed bot.")
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Remove the saved login.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Log in to a Microsoft or third-party account, for servers in online mode."""
    from aiplayer.bridge import from_asyncio
    from aiplayer.client.auth.store import forget_login, save_login
    from aiplayer.client.auth.token import lifetime
    from aiplayer.client.auth.web import AuthError

    settings = read_settings(data_dir, yggdrasil_url=yggdrasil, name=name)
    try:
        if forget:
            forget_login(settings.login_dir)
            typer.echo(f"No login is saved in {settings.login_dir} now.")
            return
        if token is not None:
            log_in = _with_token(settings, token)
        elif settings.yggdrasil_url:
            log_in = _with_yggdrasil(settings.yggdrasil_url, user, settings.name)
        else:
            log_in = _with_microsoft(settings)

        async def main(_reactor: object) -> "Login":
            return await from_asyncio(log_in())

        saved = run_reactor(main)
        save_login(settings.login_dir, saved)
    except AuthError as error:
        fail(error, ExitStatus.FAILED)
    typer.echo(one_line(f"Logged in as {saved.profile.name}. Saved in {settings.login_dir}."))
    if token is not None:
        typer.echo(lifetime(saved.access_token))


def _with_token(settings: "Settings", given: str) -> LogIn:
    from aiplayer.client.auth import token
    from aiplayer.client.auth.web import AuthError

    if settings.yggdrasil_url:
        fail(
            "--token is for a Microsoft account, but a third-party service is set.",
            ExitStatus.USAGE,
        )
    if given != _ASK:
        typer.echo(
            "Others on this computer can read a command line, and your shell may keep it."
            " Next time give --token alone, and paste the token when asked.",
            err=True,
        )
    elif has_terminal():
        given = typer.prompt("Access token", hide_input=True, err=True)
    else:
        given = sys.stdin.read(token.MAX_LENGTH + 1) if sys.stdin else ""
    try:
        return partial(token.log_in, settings.endpoints, token.read_token(given))
    except AuthError as error:
        fail(error, ExitStatus.USAGE)


def _with_microsoft(settings: "Settings") -> LogIn:
    from aiplayer.client.auth import microsoft

    if not settings.microsoft_client_id:
        fail(
            "A Microsoft login needs your own application's id: set microsoft_client_id in"
            " aiplayer.toml (see docs/guide/accounts.md). With none, give an access token with"
            " --token. For another service, use --yggdrasil URL.",
            ExitStatus.USAGE,
        )

    def show_code(page: str, code: str) -> None:
        typer.echo(one_line(f"Open {page} and enter the code {code}"))

    return partial(microsoft.log_in, settings.endpoints, settings.microsoft_client_id, show_code)


def _with_yggdrasil(url: str, user: str | None, player: str | None) -> LogIn:
    from aiplayer.client.auth import yggdrasil

    username = user or typer.prompt("User name or e-mail")
    # Never a flag: other users of the machine can read a command line.
    password = typer.prompt("Password", hide_input=sys.stdin.isatty())
    return partial(yggdrasil.log_in, url, username.strip(), password, player)
