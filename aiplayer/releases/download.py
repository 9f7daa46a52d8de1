"""A release's server jar, by way of Mojang's version manifest. This is asyncio code."""

import asyncio
import hashlib
import io
from collections.abc import Callable
from pathlib import Path
from typing import IO, Annotated, TypeVar

import httpx
from pydantic import BaseModel, Field, ValidationError

from aiplayer.client.auth.web import host_of, secure_url, tls_context
from aiplayer.releases.report import LearningError

MAX_LIST_BYTES = 8 << 20
MAX_JAR_BYTES = 256 << 20
SILENCE_S = 30
LIST_DEADLINE_S = 120
USUAL_JAVA = 25

Shape = TypeVar("Shape", bound=BaseModel)
Sha1 = Annotated[str, Field(pattern="^[0-9a-fA-F]{40}$")]


class Unreachable(LearningError):
    """Trying again later may help."""


class _Listed(BaseModel):
    id: str
    url: str
    sha1: Sha1 | None = None  # the first form of the manifest, which mirrors serve, has none


class _Manifest(BaseModel):
    versions: list[_Listed]


class Jar(BaseModel):
    url: str
    sha1: Sha1
    size: int = Field(gt=0)


class _Downloads(BaseModel):
    server: Jar


class _Java(BaseModel):
    major: int = Field(default=USUAL_JAVA, alias="majorVersion")


class Release(BaseModel):
    downloads: _Downloads
    java: _Java = Field(default=_Java(), alias="javaVersion")


async def look_up(manifest_url: str, name: str) -> Release:
    manifest = await _read(manifest_url, None, _Manifest, "a version manifest")
    listed = next((version for version in manifest.versions if version.id == name), None)
    if listed is None:
        raise LearningError(f"{host_of(manifest_url).host} lists no release {name}.")
    release = await _read(listed.url, listed.sha1, Release, f"a description of {name}'s server")
    if release.downloads.server.size > MAX_JAR_BYTES:
        raise LearningError(f"Its server jar is above the limit of {MAX_JAR_BYTES >> 20} MiB.")
    return release


async def download(jar: Jar, path: Path, progress: Callable[[int], None]) -> None:
    """`progress` is told the bytes so far."""
    with path.open("xb") as file:
        await _fetch(jar.url, jar.sha1, jar.size, file, progress)


async def _read(url: str, sha1: str | None, shape: type[Shape], what: str) -> Shape:
    body = io.BytesIO()
    try:
        async with asyncio.timeout(LIST_DEADLINE_S):
            await _fetch(url, sha1, MAX_LIST_BYTES, body, lambda _: None)
        return shape.model_validate_json(body.getvalue().decode("utf-8-sig", "replace"))
    except TimeoutError:
        raise Unreachable(f"{host_of(url).host} did not answer in time.") from None
    except ValidationError:
        raise LearningError(f"What {host_of(url).host} sent is not {what}.") from None


async def _fetch(
    url: str, sha1: str | None, most: int, out: IO[bytes], progress: Callable[[int], None]
) -> None:
    host, digest = _checked_host(url), hashlib.sha1()

    async def check_each_hop(request: httpx.Request) -> None:
        _checked_host(str(request.url))

    try:
        async with (
            httpx.AsyncClient(
                verify=await asyncio.to_thread(tls_context),
                timeout=SILENCE_S,
                trust_env=host_of(url).public,  # a proxy cannot reach this machine
                follow_redirects=True,
                event_hooks={"request": [check_each_hop]},
            ) as http,
            http.stream("GET", url) as response,
        ):
            if not response.is_success:
                fault = Unreachable if response.is_server_error else LearningError
                raise fault(f"{host} answered with HTTP {response.status_code}.")
            async for piece in response.aiter_bytes():
                if out.tell() + len(piece) > most:
                    raise LearningError(f"{host} sent more than the {most:,} bytes expected.")
                out.write(piece)
                digest.update(piece)
                progress(out.tell())
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError) as error:
        # The last two come of a proxy in the environment that httpx cannot use.
        raise Unreachable(
            f"The download from {host} failed ({type(error).__name__}). Check your network."
        ) from None
    if sha1 and digest.hexdigest() != sha1.lower():
        raise LearningError(f"What {host} sent does not have the SHA-1 that the manifest gives.")


def _checked_host(url: str) -> str:
    """The jar is run, so nobody on the way may be able to change it, or its hash."""
    try:
        return host_of(secure_url(url)).host
    except ValueError as error:
        raise LearningError(f"The download was sent to an address where {error}.") from None
