"""The status ping, and the choice of version that follows from it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ValidationError
from twisted.internet.defer import Deferred

from aiplayer.client.address import Address
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.route import ServerRoute, connect
from aiplayer.releases import LearnedVersion
from aiplayer.releases.advice import how_to_learn, later_release
from aiplayer_protocol.connection import Connection, Frame, Role
from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.text import plain
from aiplayer_protocol.versions import FORESEEN, NEWEST, VERSIONS, Version, by_name, by_number
from aiplayer_protocol.wire import Wire

STATUS_TIMEOUT_S = 5
STATUS_INTENT = 1
MAX_NAME_LENGTH = 60

_ABOUT_VERSION = re.compile(r"version|outdated|incompatible|版本", re.IGNORECASE)
_RELEASE = re.compile(r"\d+(?:\.\d+)+")
# In a status, as opposed to a proxy's own version such as 3.4.0. A wildcard or a plus is a range.
_GAME_RELEASE = re.compile(r"(?<![\d.])(?:1|2[6-9]|[3-9]\d)(?:\.\d+)+(?:\.[xX*]|\+)?")


class Advertised(BaseModel):
    """The version that a server claims. The name is free text."""

    name: str = ""
    protocol: int

    def __str__(self) -> str:
        name = "".join(filter(str.isprintable, plain(self.name[:MAX_NAME_LENGTH])))
        return f"{name} (protocol {self.protocol})".lstrip()


class _Status(BaseModel):
    version: Advertised


@dataclass(frozen=True, slots=True)
class VersionChoice:
    version: Version
    doubt: str = ""  # why it is only a guess
    steps: str = ""  # how to learn the version that the server runs
    unknown: str | None = None  # the release that it runs, if that is yet to be learned
    fallback: Version | None = None  # what the status admits, where its name has said otherwise


async def ping(reactor: Any, route: ServerRoute) -> Advertised | None:
    """None if the server takes the connection but tells nothing, as servers may choose to."""
    # A server that admits many versions echoes ours, so ask with the best that is built in.
    advertised = await _ping_as(NEWEST, reactor, route)
    # One that admits a range without ours may give its oldest number, and the range as its name.
    best = advertised and _last_named(advertised.name, VERSIONS)
    if advertised and best and 1 < advertised.protocol < best.number < NEWEST.number:
        again = await _ping_as(best, reactor, route)
        if again and again.protocol == best.number:
            return again
    return advertised


async def _ping_as(version: Version, reactor: Any, route: ServerRoute) -> Advertised | None:
    wire = _Ping(version, route.target)
    await connect(reactor, route, wire)
    deadline = reactor.callLater(STATUS_TIMEOUT_S, wire.answer.callback, None)
    try:
        return await wire.answer
    finally:
        if deadline.active():
            deadline.cancel()
        wire.close()


def choose_version(
    advertised: Advertised | None, known: Sequence[Version], guess: Version = NEWEST
) -> VersionChoice:
    # Servers that are asleep or under maintenance advertise a number that no client has.
    if advertised is None or advertised.protocol <= 1:
        return VersionChoice(guess, "The server did not tell its version")
    foreseen = {number: name for name, number in FORESEEN.items()}
    release = foreseen.get(advertised.protocol) or later_release(advertised.name)
    for version in known if advertised.protocol > NEWEST.number else ():
        if isinstance(version, LearnedVersion) and release in version.releases:
            # The game's data lacks its protocol number, so the stored one may be a guess.
            return VersionChoice(replace(version, number=advertised.protocol))
    with suppress(UnsupportedVersion):
        admitted, own = by_number(advertised.protocol, known), _only_named(advertised.name, known)
        # ViaVersion echoes our number. Untranslated, the items and recipes are the server's own.
        if admitted.number == NEWEST.number and own and own.number != admitted.number:
            return VersionChoice(own, fallback=admitted)
        return VersionChoice(admitted)
    if advertised.protocol < NEWEST.number:
        raise JoinError(
            "version",
            f"The server runs {advertised}, but {_supported(known)}."
            " If it admits newer clients, name one with --mc-version.",
            permanent=True,
        )
    steps = how_to_learn(release, advertised.protocol)
    return VersionChoice(NEWEST, f"The server runs the newer {advertised}", steps, release)


def is_about_version(kick_reason: str) -> bool:
    return _ABOUT_VERSION.search(kick_reason) is not None


def version_wanted(kick_reason: str, known: Sequence[Version]) -> Version | None:
    """The version that a kick asks for. A proxy's status often differs from its server's."""
    return _last_named(kick_reason, known) if is_about_version(kick_reason) else None


def release_wanted(kick_reason: str) -> str | None:
    """The release that a kick asks for, if it is later than the built-in ones."""
    return later_release(kick_reason) if is_about_version(kick_reason) else None


def _only_named(name: str, known: Sequence[Version]) -> Version | None:
    """The server's release, as in "Paper 1.20.1". A proxy names a range instead."""
    releases = set(_GAME_RELEASE.findall(plain(name)))
    with suppress(UnsupportedVersion):
        return by_name(releases.pop(), known) if len(releases) == 1 else None
    return None


def _last_named(text: str, known: Sequence[Version]) -> Version | None:
    for release in reversed(_RELEASE.findall(text)):
        with suppress(UnsupportedVersion):
            return by_name(release, known)
    return None


def version_advice(choice: VersionChoice, reason: str, known: Sequence[Version]) -> str:
    """What to add to a failure that the version may have caused."""
    if not (choice.doubt or is_about_version(reason)):
        return ""
    tried = f"{choice.version.name} was tried"
    tried = f"{choice.doubt}, so {tried}" if choice.doubt else f"Version {tried}"
    advice = f"{tried}. {_supported(known)}"
    if choice.steps:
        return f"{advice}. {choice.steps}"
    release = later_release(reason)
    if release and not any(release in version.releases for version in known):
        return f"{advice}. {how_to_learn(release)}"
    return f"{advice}; choose one with --mc-version."


def _supported(known: Sequence[Version]) -> str:
    return f"aiplayer speaks Java Edition {known[0].name} to {known[-1].name}"


class _Ping(Wire):
    def __init__(self, version: Version, address: Address) -> None:
        super().__init__(Connection(version, Role.CLIENT))
        self._address = address
        self.answer: Deferred[Advertised | None] = Deferred()

    def connectionMade(self) -> None:
        self.send(
            "set_protocol",
            {
                "protocolVersion": self.connection.version.number,
                "serverHost": self._address.host,
                "serverPort": self._address.port,
                "nextState": STATUS_INTENT,
            },
        )
        self.send("ping_start")

    def frame_received(self, frame: Frame) -> None:
        if frame.name == "server_info":
            try:
                advertised = _Status.model_validate_json(frame.fields()["response"]).version
            except ValidationError:
                advertised = None
            self._finish(advertised)

    def closed(self, reason: str) -> None:
        self._finish(None)

    def _finish(self, advertised: Advertised | None) -> None:
        if not self.answer.called:
            self.answer.callback(advertised)
