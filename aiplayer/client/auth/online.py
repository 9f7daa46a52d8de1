"""The saved login as an Account: its chat keys, and its proof to the session service."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from loguru import logger
from twisted.internet.defer import Deferred

from aiplayer.bridge import from_asyncio
from aiplayer.client.accounts import Account
from aiplayer.client.auth import microsoft, token, yggdrasil
from aiplayer.client.auth.certificates import read_chat_keys
from aiplayer.client.auth.endpoints import Endpoints
from aiplayer.client.auth.store import (
    Login,
    MicrosoftLogin,
    TokenLogin,
    YggdrasilLogin,
    load_login,
    save_login,
)
from aiplayer.client.auth.web import AuthError, Reply, request
from aiplayer_protocol.keys import ChatKeys


class OnlineAccount:
    """Tokens are refreshed when a service refuses them, so a wrong clock does no harm."""

    def __init__(self, data_dir: Path, endpoints: Endpoints) -> None:
        self._data_dir = data_dir
        self._endpoints = endpoints

    def fetch(self) -> Deferred[Account]:
        """The account for one connection, with a fresh chat certificate if one is to be had."""
        return from_asyncio(self._fetch())

    async def _fetch(self) -> Account:
        self._load()
        keys = await self._chat_keys()
        profile = self._load().profile  # a refresh may have brought a new name
        return Account(
            profile.name,
            profile.id,
            lambda sha: from_asyncio(self._join(sha)),
            keys,
            lambda: from_asyncio(self._chat_keys()),
        )

    async def _chat_keys(self) -> ChatKeys | None:
        def ask(login: Login) -> Awaitable[Reply]:
            url = f"{self._services_url(login)}/player/certificates"
            return request("POST", url, bearer=login.access_token)

        try:
            reply = await self._with_valid_token(ask)
            # Many third-party services have no certificates, and their servers ask for none.
            return None if reply.status in (404, 405) else read_chat_keys(reply)
        except AuthError as error:
            logger.warning("Could not get a key for signed chat: {}", error)
            return None

    async def _join(self, digest: str) -> None:
        def ask(login: Login) -> Awaitable[Reply]:
            body = {
                "accessToken": login.access_token,
                "selectedProfile": login.profile.id.hex,
                "serverId": digest,
            }
            return request("POST", f"{self._session_url(login)}/session/minecraft/join", json=body)

        reply = await self._with_valid_token(ask)
        if reply.unauthorized:
            raise AuthError(
                f"{reply.host} does not let this account play online."
                " Check that it is not banned and that its settings allow multiplayer."
            )
        reply.check()

    async def _with_valid_token(self, ask: Callable[[Login], Awaitable[Reply]]) -> Reply:
        login = self._load()
        reply = await ask(login)
        if not reply.unauthorized:
            return reply
        if isinstance(login, TokenLogin):
            raise AuthError(token.refusal(login.access_token))
        if isinstance(login, MicrosoftLogin):
            login = await microsoft.refresh(self._endpoints, login)
        else:
            login = await yggdrasil.refresh(login)
        save_login(self._data_dir, login)
        return await ask(login)

    def _load(self) -> Login:
        """Read each time: another aiplayer may have refreshed the login since."""
        login = load_login(self._data_dir)
        if login is None:
            raise AuthError(f"There is no login in {self._data_dir}. Run `aiplayer login`.")
        return login

    def _services_url(self, login: Login) -> str:
        if isinstance(login, YggdrasilLogin):
            return f"{login.root}/minecraftservices"
        return self._endpoints.minecraft

    def _session_url(self, login: Login) -> str:
        if isinstance(login, YggdrasilLogin):
            return f"{login.root}/sessionserver"
        return self._endpoints.session
