"""Worlds opened to LAN, found by the announcement that the game sends every 1.5 s."""

import re
import socket
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

from loguru import logger
from twisted.internet.error import CannotListenError
from twisted.internet.protocol import DatagramProtocol
from twisted.internet.task import deferLater

from aiplayer.client.address import Address
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.route import ServerRoute
from aiplayer.lines import one_line
from aiplayer_protocol.text import plain

ANNOUNCED_EVERY_S = 1.5
ROUND_S = ANNOUNCED_EVERY_S + 0.2  # by then every open world has spoken
QUIET_S = 3 * ANNOUNCED_EVERY_S  # a world that has been silent this long was closed
MAX_DATAGRAM_BYTES = 1024  # the game reads no more either
MAX_NAME_LENGTH = 80
MOST_WORLDS = 32
MOST_PER_HOST = 4  # so that one machine's flood hides no other's world

_POLL_S = 0.1
_ANNOUNCEMENT = re.compile(r"\[MOTD\](.*?)\[/MOTD\].*?\[AD\](?:[^\[]*:)?([0-9]{1,5})\[/AD\]", re.S)
_OPEN_IT = "In the game, press Esc and choose Open to LAN"
_BY_ADDRESS = "give its address, as 127.0.0.1:PORT with the port that the chat shows"


@dataclass(frozen=True, slots=True)
class Announcement:
    name: str  # the game makes it "Player - World", but anybody can send anything
    address: Address

    def __str__(self) -> str:
        return f'"{self.name}" at {self.address}'


def read_announcement(datagram: bytes, sender: str) -> Announcement | None:
    """The host is always the sender: one named in the text could send the bot anywhere."""
    found = _ANNOUNCEMENT.search(datagram[:MAX_DATAGRAM_BYTES].decode(errors="replace"))
    if found is None or not 1 <= int(found[2]) <= 65535:
        return None
    name = one_line(plain(found[1]))[:MAX_NAME_LENGTH].replace('"', "'")
    return Announcement(name, Address(sender, int(found[2])))


class LanWorld:
    """The one world that is open, or the one that `wanted` names, wherever its port moves.

    Several bots may share it, if they take turns. It listens only while it looks.
    """

    def __init__(self, listen_at: Address, wanted: str | None, patience_s: float) -> None:
        self.first_address = self.address = listen_at  # until it has been heard
        self.rivals: list[Announcement] = []  # all that fit, if that was more than one
        self._listen_at, self._wanted, self._patience_s = listen_at, wanted, patience_s
        self._first: Announcement | JoinError | None = None
        self._shunned: Address | None = None

    async def route(self, reactor: Any) -> ServerRoute:
        """JoinError if there is no world to choose, or more than one.

        Later it waits for the chosen one to announce itself, as its port may now be another's.
        """
        if isinstance(self._first, JoinError):
            raise self._first
        with _listening(reactor, self._listen_at) as listener:
            if self._first is not None:
                found = await self._hear_again(reactor, listener, self._first)
                if found.address != self.address:
                    logger.info("The world is open again, at {}.", found.address)
            else:
                try:
                    found = self._first = await self._choose(reactor, listener)
                except JoinError as error:
                    self._first = error
                    raise
                self.first_address = found.address
                logger.info("Found the world {}.", found)
        self.address = found.address
        return ServerRoute(self.first_address, self.address, (self.address.host,), announced=True)

    def shun(self) -> None:
        """What is open now is another world of the same name. Pass it over until it has closed."""
        self._shunned = self.address

    async def _choose(self, reactor: Any, listener: "_Listener") -> Announcement:
        deadline, hinted = reactor.seconds() + self._patience_s, False
        await deferLater(reactor, 2 * ROUND_S)  # Wi-Fi often loses one
        while not (fitting := self._fitting(listener)):
            if reactor.seconds() >= deadline:
                raise JoinError("connection", self._none_found(listener))
            if not hinted:
                logger.info("Waiting for {}. {}.", self._sought(), _OPEN_IT)
                logger.info("For any other server, give its address: aiplayer join HOST")
                hinted = True
            await deferLater(reactor, ROUND_S)
        if len(fitting) > 1:
            self.rivals = fitting
            raise JoinError(
                "connection",
                f"Several worlds are open to LAN: {_listed(fitting)}."
                " Set lan_world to a part of one's name, or to its host.",
            )
        return fitting[0]

    def _fitting(self, listener: "_Listener") -> list[Announcement]:
        wanted, worlds = _folded(self._wanted or ""), listener.open_worlds()
        exact = [w for w in worlds if wanted and wanted in (_folded(w.name), w.address.host)]
        return exact or [world for world in worlds if wanted in _folded(world.name)]

    def _sought(self) -> str:
        named = f' with "{one_line(self._wanted)}" in its name' if self._wanted else ""
        return f"a world opened to LAN{named}"

    def _none_found(self, listener: "_Listener") -> str:
        head = f"There is no sign of {self._sought()}."
        if others := listener.open_worlds():
            return f"{head} These are open: {_listed(others)}."
        return (
            f"{head} {_OPEN_IT}. If it is open, a firewall or VPN stops its announcement:"
            f" {_BY_ADDRESS}."
        )

    async def _hear_again(
        self, reactor: Any, listener: "_Listener", first: Announcement
    ) -> Announcement:
        started, told = reactor.seconds(), False
        while True:
            await deferLater(reactor, _POLL_S)
            worlds, waited = listener.open_worlds(), reactor.seconds() - started
            if waited > QUIET_S and all(world.address != self._shunned for world in worlds):
                self._shunned = None
            for world in worlds:
                same = (world.name, world.address.host) == (first.name, first.address.host)
                if same and world.address != self._shunned:
                    return world
            if waited > 2 * ROUND_S and not told:
                logger.info(
                    'Waiting for "{}" to be opened to LAN again. To play in another world,'
                    " stop the bot and start it anew.",
                    first.name,
                )
                told = True


class _Listener(DatagramProtocol):
    noisy = False

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._heard: dict[Address, tuple[Announcement, float]] = {}

    def open_worlds(self) -> list[Announcement]:
        since = self._reactor.seconds() - QUIET_S
        self._heard = {at: heard for at, heard in self._heard.items() if heard[1] > since}
        return sorted((world for world, _ in self._heard.values()), key=str)

    def datagramReceived(self, datagram: bytes, addr: Any) -> None:
        world = read_announcement(datagram, _as_reached(addr[0]))
        if world is None:
            return
        neighbours = sum(at.host == world.address.host for at in self._heard)
        has_room = len(self._heard) < MOST_WORLDS and neighbours < MOST_PER_HOST
        if has_room or world.address in self._heard:
            self._heard[world.address] = world, self._reactor.seconds()


@contextmanager
def _listening(reactor: Any, at: Address) -> Iterator[_Listener]:
    listener, is_group = _Listener(reactor), ip_address(at.host).is_multicast
    # Bound to the group, it gets nothing that is sent from afar. Windows cannot bind to one.
    interface = "" if is_group and sys.platform == "win32" else at.host
    try:
        # The game's own list of servers listens on the same port.
        port = reactor.listenMulticast(at.port, listener, interface, listenMultiple=True)
    except CannotListenError as error:
        raise _deaf(at, error.socketError) from None
    try:
        if is_group:
            _join_group(port.getHandle(), at)
        yield listener
    finally:
        port.stopListening()


def _join_group(handle: socket.socket, group: Address) -> None:
    """On the default interface, which is where the game sends."""
    membership = socket.inet_aton(group.host) + socket.inet_aton("0.0.0.0")
    try:
        handle.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
    except OSError as error:
        raise _deaf(group, error) from None


def _deaf(at: Address, error: OSError) -> JoinError:
    return JoinError(
        "connection",
        f"Cannot listen for worlds at {at}: {error.strerror}. With no network, {_BY_ADDRESS}.",
    )


def _as_reached(sender: str) -> str:
    """This machine announces under its address of the day, but is remembered as loopback."""
    if Address(sender).loopback:
        return sender
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((sender, 1))  # only chooses the way, and sends nothing
        if probe.getsockname()[0] == sender:
            return "127.0.0.1"
    return sender


def _listed(worlds: list[Announcement]) -> str:
    return "; ".join(map(str, worlds))


def _folded(name: str) -> str:
    return one_line(unicodedata.normalize("NFKC", name)).casefold()
