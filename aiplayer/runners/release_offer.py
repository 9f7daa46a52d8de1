"""Offering to learn the release of a server that is newer than the bundle."""

from collections.abc import Awaitable, Callable

from loguru import logger
from twisted.internet.defer import DeferredLock

from aiplayer.bridge import from_asyncio
from aiplayer.client.auth.web import host_of
from aiplayer.client.net.errors import JoinError
from aiplayer.releases import LearnedVersion
from aiplayer.releases.advice import manual_steps
from aiplayer.settings import Settings
from aiplayer_protocol.versions import Version

NOBODY_TO_ASK = "Nothing is downloaded, as nobody can be asked at a terminal. --yes allows it."
_SNAPSHOT = 1 << 30  # the bit of a protocol number that marks one


def question(release: str, settings: Settings) -> str:
    return (
        f"To learn Minecraft {release}, aiplayer downloads its server jar by way of"
        f" {host_of(settings.version_manifest_url).host} and runs its data generator once."
        " That starts no server. Go ahead?"
    )


async def fetch(release: str, protocol: int | None, settings: Settings) -> LearnedVersion:
    """JoinError says which stage failed, and how to do it by hand."""
    from aiplayer.releases.download import Unreachable
    from aiplayer.releases.fetching import fetch_release
    from aiplayer.releases.report import LearningError

    url, folder = settings.version_manifest_url, settings.data_dir
    try:
        return await from_asyncio(fetch_release(release, protocol, url, folder))
    except LearningError as error:
        line = f"Could not learn {release}. {error} {manual_steps(release, protocol)}"
        raise JoinError("version", line, permanent=not isinstance(error, Unreachable)) from None


class ReleaseOffer:
    """Unless the user has `agreed`, `ask` puts the question, once for each release.

    Several bots may share it.
    """

    def __init__(
        self,
        settings: Settings,
        agreed: bool = False,
        ask: Callable[[str], Awaitable[bool]] | None = None,
    ) -> None:
        self._settings, self._agreed, self._ask = settings, agreed, ask
        self._answers: dict[str, bool] = {}
        self._one_at_a_time = DeferredLock()

    async def learn(self, release: str, protocol: int | None) -> tuple[Version, ...]:
        """The versions that are known afterwards. JoinError if learning was tried and failed."""
        async with self._one_at_a_time:
            known = any(release in version.releases for version in self._settings.versions)
            if not known and await self._is_wanted(release, protocol):
                await fetch(release, protocol, self._settings)
                logger.info("Learned {}.", release)
        return self._settings.versions

    def stop_asking(self) -> None:
        """From now on, what is typed at the terminal is an order."""
        self._ask = None

    async def _is_wanted(self, release: str, protocol: int | None) -> bool:
        if (protocol or 0) & _SNAPSHOT:
            logger.warning("The server runs a snapshot of {}. Only releases are fetched.", release)
            return False
        if release not in self._answers:
            logger.info("The server runs Minecraft {}, which is new to aiplayer.", release)
            self._answers[release] = self._agreed or await self._consent(release)
        return self._answers[release]

    async def _consent(self, release: str) -> bool:
        if self._ask is None:
            logger.warning(NOBODY_TO_ASK)
            return False
        return await self._ask(question(release, self._settings))
