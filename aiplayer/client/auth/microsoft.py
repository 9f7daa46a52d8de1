"""Microsoft's device-code login, and its way through Xbox Live to a Minecraft token."""

import asyncio
from collections.abc import Awaitable, Callable

from pydantic import BaseModel, Field

from aiplayer.client.auth.endpoints import Endpoints
from aiplayer.client.auth.store import MicrosoftLogin, Profile
from aiplayer.client.auth.web import AuthError, Reply, request

SCOPE = "XboxLive.signin offline_access"
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
SLOW_DOWN_S = 5  # RFC 8628, section 3.5

_CODE_EXPIRED = "The code was not entered in time. Run `aiplayer login` again."
_DECLINED = "The login was declined in the browser."
_BAD_CLIENT = (
    "Microsoft does not accept this client id. Check microsoft_client_id, and that the"
    " application allows personal accounts and public client flows."
)
_OAUTH_ERRORS = {
    "expired_token": _CODE_EXPIRED,
    "authorization_declined": _DECLINED,
    "access_denied": _DECLINED,
    "invalid_client": _BAD_CLIENT,
    "unauthorized_client": _BAD_CLIENT,
    "invalid_grant": "The Microsoft login has expired or was revoked. Run `aiplayer login` again.",
}
_XBOX_ERRORS = {
    "2148916227": "This account is banned from Xbox Live.",
    "2148916233": "This account has no Xbox profile. Sign in once at minecraft.net to make one.",
    "2148916235": "Xbox Live is not available in this account's region.",
    "2148916236": "This account must prove its age on the Xbox website.",
    "2148916238": "This is a child's account. An adult must add it to a Microsoft family.",
}


class _DeviceCode(BaseModel):
    device_code: str
    user_code: str
    verification_uri: str
    expires_in: float
    interval: float = Field(default=5, gt=0)


class _Token(BaseModel):
    access_token: str


class _Tokens(_Token):
    refresh_token: str


class _XboxUser(BaseModel):
    uhs: str


class _XboxClaims(BaseModel):
    xui: list[_XboxUser] = Field(min_length=1)


class _XboxToken(BaseModel):
    token: str = Field(alias="Token")
    claims: _XboxClaims = Field(alias="DisplayClaims")


async def log_in(
    endpoints: Endpoints,
    client_id: str,
    show_code: Callable[[str, str], None],
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
) -> MicrosoftLogin:
    """Call `show_code(page, code)`, and wait until the user has entered the code there."""
    reply = await _oauth(endpoints, "devicecode", client_id=client_id, scope=SCOPE)
    code = reply.read(_DeviceCode)
    show_code(code.verification_uri, code.user_code)
    tokens = await _wait_for_user(endpoints, client_id, code, sleep)
    return await _enter_minecraft(endpoints, client_id, tokens)


async def refresh(endpoints: Endpoints, login: MicrosoftLogin) -> MicrosoftLogin:
    reply = await _oauth(
        endpoints,
        "token",
        client_id=login.client_id,
        scope=SCOPE,
        grant_type="refresh_token",
        refresh_token=login.refresh_token,
    )
    return await _enter_minecraft(endpoints, login.client_id, reply.read(_Tokens))


async def profile_of(endpoints: Endpoints, access_token: str) -> Profile | None:
    """None if the token is refused."""
    reply = await request("GET", f"{endpoints.minecraft}/minecraft/profile", bearer=access_token)
    if reply.status == 404:
        raise AuthError(
            "This account has no Java Edition profile. Buy the game, or choose a name for it"
            " at minecraft.net."
        )
    return None if reply.unauthorized else reply.read(Profile)


async def _oauth(endpoints: Endpoints, path: str, **form: str) -> Reply:
    reply = await request("POST", f"{endpoints.microsoft}/{path}", data=form)
    if problem := _OAUTH_ERRORS.get(str(reply.body.get("error"))):
        raise AuthError(problem)
    return reply


async def _wait_for_user(
    endpoints: Endpoints,
    client_id: str,
    code: _DeviceCode,
    sleep: Callable[[float], Awaitable[None]],
) -> _Tokens:
    form = {"client_id": client_id, "grant_type": DEVICE_GRANT, "device_code": code.device_code}
    interval, waited = code.interval, 0.0
    while waited < code.expires_in:
        await sleep(interval)
        waited += interval
        try:
            reply = await _oauth(endpoints, "token", **form)
            if reply.body.get("error") == "slow_down":
                interval += SLOW_DOWN_S
            elif reply.body.get("error") != "authorization_pending":
                return reply.read(_Tokens)
        except AuthError as error:
            # One lost request should not cost the user the code that they are typing.
            if error.permanent:
                raise
    raise AuthError(_CODE_EXPIRED)


async def _enter_minecraft(endpoints: Endpoints, client_id: str, tokens: _Tokens) -> MicrosoftLogin:
    user = await _xbox(
        f"{endpoints.xbox_user}/user/authenticate",
        "http://auth.xboxlive.com",
        AuthMethod="RPS",
        SiteName="user.auth.xboxlive.com",
        RpsTicket=f"d={tokens.access_token}",
    )
    pass_for_minecraft = await _xbox(
        f"{endpoints.xbox_xsts}/xsts/authorize",
        "rp://api.minecraftservices.com/",
        SandboxId="RETAIL",
        UserTokens=[user.token],
    )
    access_token = await _minecraft_token(endpoints, pass_for_minecraft)
    profile = await profile_of(endpoints, access_token)
    if profile is None:
        raise AuthError("Minecraft's service refused its own token. Try again.", permanent=False)
    return MicrosoftLogin(
        profile=profile,
        access_token=access_token,
        client_id=client_id,
        refresh_token=tokens.refresh_token,
    )


async def _xbox(url: str, relying_party: str, **properties: object) -> _XboxToken:
    body = {"Properties": properties, "RelyingParty": relying_party, "TokenType": "JWT"}
    reply = await request("POST", url, json=body)
    if problem := _XBOX_ERRORS.get(str(reply.body.get("XErr"))):
        raise AuthError(problem)
    return reply.read(_XboxToken)


async def _minecraft_token(endpoints: Endpoints, xbox: _XboxToken) -> str:
    reply = await request(
        "POST",
        f"{endpoints.minecraft}/authentication/login_with_xbox",
        json={"identityToken": f"XBL3.0 x={xbox.claims.xui[0].uhs};{xbox.token}"},
    )
    if reply.status == 403:
        raise AuthError(
            "Mojang has not approved this client id for Minecraft."
            " Apply at https://aka.ms/mce-reviewappid."
        )
    return reply.read(_Token).access_token
