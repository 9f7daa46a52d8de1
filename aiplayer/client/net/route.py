"""From the address that the user gave to an open TCP connection."""

import asyncio
import socket
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from twisted.internet import error
from twisted.internet.endpoints import TCP4ClientEndpoint, TCP6ClientEndpoint, connectProtocol
from twisted.internet.protocol import Protocol

from aiplayer.bridge import from_asyncio
from aiplayer.client.address import DEFAULT_PORT, Address, AddressError, parse_address
from aiplayer.client.net.errors import JoinError

if TYPE_CHECKING:
    from dns.asyncresolver import Resolver

SRV_TIMEOUT_S = 2.0
LOOKUP_TIMEOUT_S = 10.0
CONNECT_TIMEOUT_S = 8
MAX_IPS_TRIED = 3


@dataclass(frozen=True, slots=True)
class ServerRoute:
    asked: Address
    target: Address  # where the SRV record points, if there is one; the handshake names this
    ips: tuple[str, ...]
    announced: bool = False  # a world opened to LAN: `asked` is where it was first heard

    def __str__(self) -> str:
        return str(self.target) if self.announced else _describe(self.asked, self.target)

    @property
    def private(self) -> bool:
        return self.announced or all(Address(ip).private for ip in self.ips)


async def find_route(address: Address, dns_server: Address | None = None) -> ServerRoute:
    """Look the address up, at `dns_server` or else as the system does."""
    if address.numeric:
        return ServerRoute(address, address, (address.host,))
    return await from_asyncio(_look_up(address, dns_server))


async def connect(reactor: Any, route: ServerRoute, protocol: Protocol) -> None:
    """Connect the protocol to the first of the route's IP addresses that answers."""
    failures = []
    for ip in route.ips:
        endpoint = TCP6ClientEndpoint if ":" in ip else TCP4ClientEndpoint
        try:
            await connectProtocol(  # type: ignore[no-untyped-call]
                endpoint(reactor, ip, route.target.port, CONNECT_TIMEOUT_S), protocol
            )
        except error.ConnectError as failure:
            failures.append(failure)
        else:
            return
    raise JoinError("connection", f"Cannot reach {route}: {_explain(failures[0])}.")


def _explain(failure: error.ConnectError) -> str:
    if isinstance(failure, error.ConnectionRefusedError):
        return (
            "the connection was refused. Check that the server is running and the port is right"
            " (a world opened to LAN has a new one each time, and is found with no address)"
        )
    if isinstance(failure, error.TimeoutError | error.TCPTimedOutError):
        return "there was no answer. Check the address, and any firewall on the way"
    return f"{str(failure).rstrip('.')}. Check the address and your network"


def _describe(asked: Address, target: Address) -> str:
    return str(target) if target == asked else f"{target} (the SRV record of {asked.host})"


async def _look_up(address: Address, dns_server: Address | None) -> ServerRoute:
    target = address
    # As in the game, it does not matter whether the usual port was written out.
    # A name without a dot is this machine or a neighbour, which public DNS does not know.
    if address.port == DEFAULT_PORT and "." in address.host:
        target = await _follow_srv(address.host, dns_server) or address
    ips = await _ips_of(target, dns_server)
    if not ips:
        raise JoinError(
            "DNS",
            f"Cannot find {_describe(address, target)} in DNS."
            " Check the spelling and your network.",
        )
    # Like the game, prefer IPv4: many servers have an IPv6 address but do not listen on it.
    ipv4_first = sorted(dict.fromkeys(ips), key=lambda ip: ":" in ip)
    return ServerRoute(address, target, tuple(ipv4_first[:MAX_IPS_TRIED]))


async def _follow_srv(host: str, dns_server: Address | None) -> Address | None:
    from dns.exception import DNSException

    try:
        resolver = _resolver(dns_server)  # its import may take seconds, which are not the server's
        async with asyncio.timeout(SRV_TIMEOUT_S):
            answer = await resolver.resolve(f"_minecraft._tcp.{host}.", "SRV")
        best = min(answer, key=lambda record: (record.priority, -record.weight))
        return parse_address(f"{best.target}:{best.port}")
    except (DNSException, OSError, AddressError):
        return None


async def _ips_of(target: Address, dns_server: Address | None) -> list[str]:
    from dns.exception import DNSException

    if target.numeric:
        return [target.host]
    try:
        async with asyncio.timeout(LOOKUP_TIMEOUT_S):
            if dns_server is not None and target.host != "localhost":
                answers = await _resolver(dns_server).resolve_name(f"{target.host}.")
                return list(answers.addresses())
            loop = asyncio.get_running_loop()
            found = await loop.getaddrinfo(target.host, None, type=socket.SOCK_STREAM)
            return [str(socket_address[0]) for *_, socket_address in found]
    except (DNSException, OSError):
        return []


def _resolver(dns_server: Address | None) -> "Resolver":
    from dns.asyncresolver import Resolver

    resolver = Resolver(configure=dns_server is None)
    if dns_server is not None:
        resolver.nameservers = [dns_server.host]
        resolver.port = dns_server.port
    return resolver
