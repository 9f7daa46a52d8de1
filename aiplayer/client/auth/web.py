"""HTTP requests that carry secrets. This is asyncio code: enter it through the bridge."""

import asyncio
import json
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from aiplayer.client.address import Address

DEADLINE_S = 20.0
MAX_REPLY_BYTES = 1 << 20
USE_HTTPS = "it must use https://, unless it is on this machine or your own network"

Shape = TypeVar("Shape", bound=BaseModel)


class AuthError(Exception):
    """One line for the user. Trying again later may help only if it is not permanent."""

    def __init__(self, message: str, *, permanent: bool = True) -> None:
        super().__init__(message)
        self.permanent = permanent


@dataclass(frozen=True, slots=True)
class Reply:
    host: str
    status: int
    headers: Mapping[str, str] = field(repr=False)
    body: Mapping[str, Any] = field(repr=False)  # empty unless it was a JSON object

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def unauthorized(self) -> bool:
        return self.status in (401, 403)

    def check(self) -> None:
        """Raise unless it succeeded. The body is never quoted, as it may echo a secret."""
        if self.status == 429 or self.status >= 500:
            raise AuthError(
                f"{self.host} is busy or down (HTTP {self.status}). Try again later.",
                permanent=False,
            )
        if not self.ok:
            raise AuthError(f"{self.host} refused the request (HTTP {self.status}).")

    def read(self, shape: type[Shape]) -> Shape:
        self.check()
        try:
            return shape.model_validate(self.body)
        except ValidationError:
            raise AuthError(
                f"{self.host} did not answer like an account service.", permanent=False
            ) from None


def http_url(url: str) -> str:
    """The URL without a trailing slash; ValueError if it is not one."""
    url = url.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("it must be a URL that starts with https://")
    return url


def secure_url(url: str) -> str:
    """As `http_url`, for a service that gets passwords or tokens."""
    host = host_of(url := http_url(url))
    if urlsplit(url).scheme == "http" and (host.public or not (host.numeric or host.loopback)):
        raise ValueError(USE_HTTPS)
    return url


def host_of(url: str) -> Address:
    return Address(urlsplit(url).hostname or "")


def in_the_clear(url: str) -> bool:
    """Whether others on the internet could read a request."""
    return urlsplit(url).scheme != "https" and host_of(url).public


async def request(method: str, url: str, *, bearer: str | None = None, **content: Any) -> Reply:
    """One request, under an overall deadline. `content` is httpx's `json=` or `data=`.

    No redirect is followed: it would take the secrets to an address that nobody has checked.
    """
    import httpx

    host = host_of(url).host
    headers = {"Accept": "application/json"}
    if bearer is not None:
        headers["Authorization"] = f"Bearer {bearer}"
    try:
        async with (
            asyncio.timeout(DEADLINE_S),
            # A proxy from the environment cannot reach a service on this machine.
            httpx.AsyncClient(
                verify=tls_context(), timeout=None, trust_env=host_of(url).public
            ) as http,
            http.stream(method, url, headers=headers, **content) as response,
        ):
            body = bytearray()
            async for piece in response.aiter_bytes():
                body += piece
                if len(body) > MAX_REPLY_BYTES:
                    raise AuthError(f"{host} sent an answer above 1 MiB.", permanent=False)
    except TimeoutError:
        raise AuthError(f"{host} did not answer in time.", permanent=False) from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        # Only the kind of error: the text of some quotes the request's headers.
        raise AuthError(
            f"Cannot reach {host} ({type(error).__name__}). Check the address and your network.",
            permanent=False,
        ) from None
    return Reply(host, response.status_code, response.headers, _json_object(body))


def _json_object(body: bytearray) -> Mapping[str, Any]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


@cache
def tls_context() -> ssl.SSLContext:
    """Loading the certificates takes longer than a tick, so it is done once."""
    import httpx

    return httpx.create_ssl_context()
