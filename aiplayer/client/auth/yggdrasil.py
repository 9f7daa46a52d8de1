"""Third-party account services that follow authlib-injector's Yggdrasil API."""

from urllib.parse import urljoin
from uuid import uuid4

from pydantic import BaseModel, Field

from aiplayer.client.auth.store import Profile, YggdrasilLogin
from aiplayer.client.auth.web import AuthError, request, secure_url

API_LOCATION_HEADER = "X-Authlib-Injector-API-Location"


class _Grant(BaseModel):
    access_token: str = Field(alias="accessToken")
    selected: Profile | None = Field(default=None, alias="selectedProfile")
    available: list[Profile] = Field(default=[], alias="availableProfiles")


async def log_in(url: str, username: str, password: str, player: str | None) -> YggdrasilLogin:
    """`player` picks one of the account's characters. The password is not kept."""
    root = await _find_root(url)
    client_token = uuid4().hex
    reply = await request(
        "POST",
        f"{root}/authserver/authenticate",
        json={
            "agent": {"name": "Minecraft", "version": 1},
            "username": username,
            "password": password,
            "clientToken": client_token,
        },
    )
    if reply.unauthorized:
        raise AuthError(f"{reply.host} refused the user name or password, or too many tries.")
    if reply.status in (404, 405):
        raise AuthError(f"{root} is not a Yggdrasil API. Use the address that launchers are given.")
    grant = reply.read(_Grant)
    login = YggdrasilLogin(
        profile=_choose([grant.selected] if grant.selected else grant.available, player),
        access_token=grant.access_token,
        root=root,
        client_token=client_token,
    )
    return login if grant.selected else await refresh(login, bind=True)


async def refresh(login: YggdrasilLogin, *, bind: bool = False) -> YggdrasilLogin:
    """Trade the token for a new one. `bind` ties a token with no character to the login's."""
    body: dict[str, object] = {"accessToken": login.access_token, "clientToken": login.client_token}
    if bind:
        body["selectedProfile"] = {"id": login.profile.id.hex, "name": login.profile.name}
    reply = await request("POST", f"{login.root}/authserver/refresh", json=body)
    if reply.unauthorized:
        raise AuthError(f"The login at {reply.host} has expired. Run `aiplayer login` again.")
    grant = reply.read(_Grant)
    return login.model_copy(
        update={"access_token": grant.access_token, "profile": grant.selected or login.profile}
    )


async def _find_root(url: str) -> str:
    """A service's home page may name its API in a header, so that users need only the site."""
    reply = await request("GET", f"{url}/")
    try:
        return secure_url(urljoin(f"{url}/", reply.headers.get(API_LOCATION_HEADER, "")))
    except ValueError as error:
        raise AuthError(f"The API that {reply.host} names cannot be used: {error}.") from None


def _choose(profiles: list[Profile], player: str | None) -> Profile:
    if not profiles:
        raise AuthError("This account has no character yet. Make one on the service's website.")
    fitting = [one for one in profiles if player is None or one.name.lower() == player.lower()]
    if len(fitting) != 1:
        names = ", ".join(one.name for one in profiles)
        raise AuthError(f"Choose one of this account's characters with --name: {names}.")
    return fitting[0]
