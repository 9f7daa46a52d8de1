"""A Minecraft access token that the user already has. It cannot be renewed."""

import base64
import json
import re
import unicodedata
from datetime import UTC, datetime

from aiplayer.client.auth.endpoints import Endpoints
from aiplayer.client.auth.microsoft import profile_of
from aiplayer.client.auth.store import TokenLogin
from aiplayer.client.auth.web import AuthError

MAX_LENGTH = 8192
_AGAIN = "Get a new one, and run `aiplayer login --token`."
# As it is copied from a request's header, the game's command line or its session id.
_PASTED = re.compile(
    r"(?:(?:authorization: *)?bearer +|--accessToken[ =]+|token:)?([\w.~+/=-]+)(?::[\da-f-]+)?",
    re.IGNORECASE | re.ASCII,
)
_WRAPPING = " \t\r\n\"'`“”‘’\u200b\ufeff"


def read_token(pasted: str) -> str:
    """AuthError, which never quotes it, if it cannot be one."""
    found = _PASTED.fullmatch(unicodedata.normalize("NFKC", pasted).strip(_WRAPPING))
    if found is None or len(pasted) > MAX_LENGTH:
        raise AuthError(
            "That is not an access token, which is one word of letters, digits and dots,"
            f" at most {MAX_LENGTH} long."
        )
    return found[1]


async def log_in(endpoints: Endpoints, token: str) -> TokenLogin:
    profile = await profile_of(endpoints, token)
    if profile is None:
        raise AuthError(refusal(token))
    return TokenLogin(profile=profile, access_token=token)


def expiry(token: str) -> datetime | None:
    """What the token says of itself, if it is a JSON Web Token. It is only shown to the user."""
    try:
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
        return datetime.fromtimestamp(claims["exp"], UTC).astimezone()
    except (LookupError, TypeError, ValueError, OverflowError, OSError, RecursionError):
        return None


def lifetime(token: str) -> str:
    end = expiry(token)
    when = f"expires {_shown(end)}" if end else "does not tell when it expires (usually in a day)"
    return f"The token {when}. It cannot be renewed: run this command again with a new one."


def refusal(token: str) -> str:
    end = expiry(token)
    if end and end <= datetime.now(UTC):
        return f"The access token expired {_shown(end)}. {_AGAIN}"
    return (
        "The access token was refused. It has expired or been revoked, is not Minecraft's own,"
        f" or its account may not play online. {_AGAIN}"
    )


def _shown(moment: datetime) -> str:
    return f"on {moment:%Y-%m-%d} at {moment:%H:%M}"
