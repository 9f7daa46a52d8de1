"""Staying on a server: one connection after another, until told to leave or refused for good."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from loguru import logger
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.error import ConnectingCancelledError
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from aiplayer.client.accounts import Account
from aiplayer.client.address import Address
from aiplayer.client.auth.web import AuthError
from aiplayer.client.client import Client
from aiplayer.client.events import Closed
from aiplayer.client.net.errors import JoinError, remedy
from aiplayer.client.net.login_throttle import LoginThrottle
from aiplayer.client.net.route import ServerRoute, connect, find_route
from aiplayer.client.net.status import (
    VersionChoice,
    choose_version,
    is_about_version,
    ping,
    release_wanted,
    version_advice,
    version_wanted,
)
from aiplayer.client.net.transport import ClientTransport
from aiplayer.client.net.watchdog import Watchdog
from aiplayer.client.options import Options
from aiplayer.releases import LearnedVersion
from aiplayer.releases.advice import untested_notice
from aiplayer_protocol.connection import Frame
from aiplayer_protocol.versions import NEWEST, Version

BACK_OFF_S = (2, 5, 10, 20, 40, 60)
# A connection that lasts this long was a success: back-off and the count of transfers start again.
STEADY_S = 60
MAX_TRANSFERS = 5
TRIES_AFTER_TRANSFER = 3
# Bukkit refuses a second login from one address within 4 s.
THROTTLE_S = 5

_LEFT = Closed("The bot left.", kicked=False, stage="leaving", permanent=True)
# What fails before a Client exists comes as a whole sentence already.
_EXPLAINED_STAGES = ("DNS", "connection", "version", "account")

# Given a release, and the protocol number if the server told one: the versions known afterwards.
Learn = Callable[[str, int | None], Awaitable[tuple[Version, ...]]]


@dataclass(slots=True)
class _Destination:
    address: Address
    version: Version | None  # None: ask the server
    transferred: bool = False
    cookies: Mapping[str, bytes] = field(default_factory=dict)
    failures: int = 0


class Session:
    """`on_client` sees each new Client before it connects. The caller ticks `client`.

    `locate` finds a server that moves, and `learn` a release that is not known. Both may wait,
    and may raise JoinError.
    """

    def __init__(
        self,
        reactor: Any,
        address: Address,
        account: Callable[[], Awaitable[Account]],
        version: Version | None,
        options: Options,
        on_client: Callable[[Client], None],
        dns_server: Address | None = None,
        login_throttle: LoginThrottle | None = None,
        locate: Callable[[], Awaitable[ServerRoute]] | None = None,
        learn: Learn | None = None,
    ) -> None:
        self.client: Client | None = None
        self.ended: Deferred[Closed] = Deferred()
        self._reactor = reactor
        self._account = account
        self._options = options
        self._on_client = on_client
        self._dns_server = dns_server
        self._login_throttle = login_throttle
        self._locate, self._learn = locate, learn
        self._home = self._destination = _Destination(address, version)
        self._route: ServerRoute | None = None
        self._choice: VersionChoice | None = None
        self._advice: str | None = None  # on why the last connection ended
        self._guess = NEWEST  # a server that is starting up again does not tell its version
        self._watchdog: Watchdog | None = None
        self._joined: Deferred[None] = Deferred(lambda _: self.leave())
        self._running: Deferred[Any] | None = None
        self._leaving = False
        self._had_second_chance = False
        self._transfers = 0

    async def join(self) -> None:
        """Return once the bot is in the world for the first time, or raise JoinError."""
        self._running = Deferred.fromCoroutine(self._stay_connected())
        self._running.addBoth(self._end)
        await self._joined

    def leave(self) -> None:
        """Leave for good, whatever is under way. `ended` fires once the connection is closed."""
        self._leaving = True
        if self._watchdog is not None:
            self._watchdog.leave(_LEFT.reason)
        elif self._running is not None:
            self._running.cancel()

    async def _stay_connected(self) -> Closed:
        while not self._leaving:
            closed = await self._session()
            if self._leaving:
                break
            if closed.transfer is not None:
                self._transfers += 1
                if self._transfers > MAX_TRANSFERS:
                    reason = f"The bot was transferred more than {MAX_TRANSFERS} times in a row."
                    return replace(closed, reason=reason, permanent=True)
                self._follow_transfer(closed.transfer, closed.cookies)
                continue
            delay = self._plan_retry(closed)
            if delay is None:
                if self._advice and self._joined.called:
                    logger.warning("{}", self._advice)
                return closed
            logger.warning("Not connected: {} (trying again in {} s)", closed.reason, delay)
            await deferLater(self._reactor, delay)
        return _LEFT

    def _follow_transfer(self, address: Address, cookies: Mapping[str, bytes]) -> None:
        assert self._choice is not None
        logger.info("The server sends the bot on to {}.", address)
        self._destination = _Destination(address, self._choice.version, True, cookies)

    def _plan_retry(self, closed: Closed) -> int | None:
        """Seconds until the next try, or None to give up."""
        destination = self._destination
        destination.failures += 1
        back_off = BACK_OFF_S[min(destination.failures, len(BACK_OFF_S)) - 1]
        if destination.transferred:
            # The new server may still count the bot as online at the old one.
            if not closed.permanent and destination.failures < TRIES_AFTER_TRANSFER:
                return back_off
            self._destination = self._home
        if self._joined.called:
            return None if closed.permanent else back_off
        return self._second_chance(closed)

    def _second_chance(self, closed: Closed) -> int | None:
        """A first join fails at once, unless the kick itself shows that another would work."""
        if self._had_second_chance or not closed.kicked:
            return None
        self._had_second_chance = True
        wanted = version_wanted(closed.reason, self._options.versions)
        if self._choice and self._choice.fallback and is_about_version(closed.reason):
            wanted = self._choice.fallback
        if self._home.version is None and wanted:
            self._home.version = wanted
            return THROTTLE_S
        # Login plugins may kick a player who has just registered, to make them log in.
        expected = self._options.password is not None or "throttled" in closed.reason.lower()
        return THROTTLE_S if expected and not closed.permanent else None

    async def _session(self) -> Closed:
        """One connection, from the look-up to its end."""
        self._route = self._choice = self._advice = None
        watchdog = Watchdog(self._reactor)
        try:
            async with self._login_throttle.turn() if self._login_throttle else nullcontext():
                transport = await self._dial(self._options_for(watchdog))
            closed = await self._play(transport, watchdog)
            self._advice = remedy(
                closed.reason, transport.client.name, transport.client.online_mode
            )
            if closed.kicked and not (self._joined.called or self._destination.version):
                await self._catch_up(release_wanted(closed.reason))
        except JoinError as error:
            return Closed(str(error), False, error.stage, error.permanent)
        except AuthError as error:
            return Closed(str(error), False, "account", error.permanent)
        return closed

    async def _dial(self, options: Options) -> ClientTransport:
        destination = self._destination
        if self._locate and not destination.transferred:
            route = self._route = await self._locate()
        else:
            route = self._route = await find_route(destination.address, self._dns_server)
        if destination.version is not None:
            self._choice = VersionChoice(destination.version)
        else:
            advertised = await ping(self._reactor, route)
            if advertised:
                unknown = choose_version(advertised, options.versions).unknown
                await self._catch_up(unknown, advertised.protocol)
            self._choice = choose_version(advertised, self._options.versions, self._guess)
        version = self._choice.version
        if isinstance(version, LearnedVersion) and not self._joined.called:
            logger.warning("{}", untested_notice(version.name))
        client = Client(version, await self._account(), route.target, options, route)
        self._on_client(client)
        client.events.spawned.append(lambda: self._spawned(version))
        await connect(self._reactor, route, transport := ClientTransport(client))
        return transport

    async def _catch_up(self, release: str | None, protocol: int | None = None) -> None:
        if release and self._learn:
            self._options = replace(self._options, versions=await self._learn(release, protocol))

    async def _play(self, transport: ClientTransport, watchdog: Watchdog) -> Closed:
        self.client, self._watchdog = transport.client, watchdog
        watchdog.start(transport.client)
        if self._leaving:  # asked for by a callback, while there was no wait to cancel
            self.leave()
        steady = self._reactor.callLater(STEADY_S, self._steady)
        try:
            return await transport.closed
        finally:
            self.client = self._watchdog = None
            watchdog.stop()
            if steady.active():
                steady.cancel()

    def _options_for(self, watchdog: Watchdog) -> Options:
        def tap(frame: Frame) -> None:
            watchdog.heard()
            if self._options.tap is not None:
                self._options.tap(frame)

        destination = self._destination
        return replace(
            self._options, tap=tap, cookies=destination.cookies, transferred=destination.transferred
        )

    def _spawned(self, version: Version) -> None:
        self._guess = version
        if not self._joined.called:
            self._joined.callback(None)

    def _steady(self) -> None:
        if self.client is not None and self.client.ready:
            self._destination.failures = self._home.failures = self._transfers = 0

    def _end(self, outcome: Closed | Failure) -> None:
        if isinstance(outcome, Closed):
            if not self._joined.called:
                self._joined.errback(self._refusal(outcome))
            self.ended.callback(outcome)
        elif self._leaving and isinstance(outcome.value, CancelledError | ConnectingCancelledError):
            self._end(_LEFT)
        else:
            (self.ended if self._joined.called else self._joined).errback(outcome)

    def _refusal(self, closed: Closed) -> JoinError:
        line = closed.reason
        if closed.stage not in _EXPLAINED_STAGES:
            where = self._route or self._home.address
            stop = "" if line.endswith(tuple("!?！？。")) else "."
            line = f"Cannot join {where} ({closed.stage}): {line.rstrip('.')}{stop}"
            if self._choice is not None:
                known = self._options.versions
                advice = self._advice or version_advice(self._choice, closed.reason, known)
                line = f"{line} {advice}".rstrip()
        return JoinError(closed.stage, line, permanent=closed.permanent)
