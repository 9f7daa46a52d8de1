"""Which account to play as."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from aiplayer.client.accounts import Account, offline
from aiplayer.client.auth.endpoints import Endpoints
from aiplayer.client.auth.store import load_login
from aiplayer.client.auth.web import AuthError

DEFAULT_NAME = "AIPlayer"

AccountChoice = Literal["auto", "offline", "online"]


async def find_account(
    choice: AccountChoice, name: str | None, data_dir: Path, endpoints: Endpoints
) -> Account:
    """`auto` takes the saved login, unless there is none or `name` is somebody else's."""
    if choice == "online" or (choice == "auto" and _saved_login_fits(name, data_dir)):
        from aiplayer.client.auth.online import OnlineAccount

        return await OnlineAccount(data_dir, endpoints).fetch()
    return offline(name or DEFAULT_NAME)


async def find_named_account(
    choice: AccountChoice, name: str, folders: Iterable[Path], endpoints: Endpoints
) -> Account:
    """Never another player's login: two bots that shared one would throw each other out."""
    for folder in () if choice == "offline" else folders:
        if _saved_login_fits(name, folder):
            return await find_account("online", name, folder, endpoints)
    if choice == "online":
        raise AuthError(f"No saved login plays as {name}. Run `aiplayer login --name {name}`.")
    return offline(name)


def _saved_login_fits(name: str | None, data_dir: Path) -> bool:
    login = load_login(data_dir)
    return login is not None and (name is None or name.lower() == login.profile.name.lower())
