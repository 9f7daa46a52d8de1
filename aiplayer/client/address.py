"""Server addresses, as people paste them."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass, field

DEFAULT_PORT = 25565
MAX_HOST_LENGTH = 253
_MAX_PASTED_LENGTH = 1000

_SCHEME = re.compile(r"^(minecraft|mc|tcp|https?)://", re.IGNORECASE)
_BRACKETED = re.compile(r"\[(?P<host>[^\]]*)\](:(?P<port>.*))?")
_IP_CHARACTERS = re.compile(r"[\w:.]+(%[\w.-]+)?", re.ASCII)
_LABEL = re.compile(r"[a-z0-9_]([a-z0-9_-]*[a-z0-9_])?")
_SPACE_AROUND_COLON = re.compile(r"\s*:\s*")
_WRAPPING = " \t\r\n\"'`<>“”‘’\u200b\ufeff"
_HOME_ROUTER = ipaddress.ip_network("192.168.0.0/16")
# Not `is_private`, which also takes in 198.18.0.0/15: with that range, proxies such as Clash stand
# in for every public name.
_INNER_NETWORKS = tuple(
    map(
        ipaddress.ip_network,
        # The last is that of Tailscale and other home VPNs.
        ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "100.64.0.0/10"),
    )
)
# A name with no dot, unless it is an IP address written as one number, or with a reserved ending.
_INNER_NAME = re.compile(r"(?!\d)[\w-]+|.+\.(localhost|local|lan|internal|home\.arpa)")


class AddressError(ValueError):
    """The text is not a server address. The message says why."""


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int = DEFAULT_PORT
    port_given: bool = field(default=True, compare=False)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def numeric(self) -> bool:
        return _as_ip(self.host) is not None

    @property
    def loopback(self) -> bool:
        """Whether this is the same machine. Here and below, names are not looked up."""
        ip = self._ip
        return self.host == "localhost" if ip is None else ip.is_loopback or ip.is_unspecified

    @property
    def private(self) -> bool:
        """This machine, or one behind the same home router. A VPN also leads to other people's."""
        return self.loopback or (self._ip is not None and self._ip in _HOME_ROUTER)

    @property
    def public(self) -> bool:
        """Whether what is sent there crosses the internet as it is."""
        if (ip := self._ip) is None:
            return not _INNER_NAME.fullmatch(self.host)
        return not (self.loopback or ip.is_link_local or any(ip in net for net in _INNER_NETWORKS))

    @property
    def canonical(self) -> "Address":
        """The same however this machine was named."""
        here = self.host in ("127.0.0.1", "::1", "0.0.0.0")
        return Address("localhost" if here else self.host.lower(), self.port)

    @property
    def _ip(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
        ip = _as_ip(self.host)
        return getattr(ip, "ipv4_mapped", None) or ip


def parse_address(text: str) -> Address:
    """Read HOST, HOST:PORT, [IPV6]:PORT or a bare IPv6 address."""
    if len(text) > _MAX_PASTED_LENGTH:
        raise AddressError("That is too long to be a server address.")
    # NFKC turns the full-width colons, dots and digits of Chinese keyboards into plain ones.
    tidy = unicodedata.normalize("NFKC", text).replace("。", ".").strip(_WRAPPING)
    tidy = _SPACE_AROUND_COLON.sub(":", _SCHEME.sub("", tidy).rstrip("/"))
    try:
        host, port = _split(tidy)
        if port is None:
            return Address(_checked_host(host), port_given=False)
        return Address(_checked_host(host), _checked_port(port))
    except AddressError as error:
        raise AddressError(
            f"{text!r} is not a server address: {error}. Write HOST or HOST:PORT."
        ) from None


def _split(text: str) -> tuple[str, str | None]:
    if bracketed := _BRACKETED.fullmatch(text):
        return bracketed["host"], bracketed["port"]
    if text.count(":") == 1:
        host, port = text.split(":")
        return host, port
    return text, None


def _checked_port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 65535):
        raise AddressError("the port must be a number from 1 to 65535")
    return int(text)


def _checked_host(text: str) -> str:
    # `ipaddress` takes any text at all as an IPv6 zone.
    if _IP_CHARACTERS.fullmatch(text) and (ip := _as_ip(text)):
        return str(ip)
    if not text:
        raise AddressError("the host is missing")
    if re.fullmatch(r"[\d.]+", text):
        hint = f"; for a port on this machine use localhost:{text}" if text.isdigit() else ""
        raise AddressError(f"an IPv4 address is four numbers from 0 to 255{hint}")
    try:
        host = text.removesuffix(".").encode("idna").decode("ascii").lower()
    except UnicodeError:
        raise AddressError("a part of the host name is empty, too long or not text") from None
    if len(host) > MAX_HOST_LENGTH or not all(map(_LABEL.fullmatch, host.split("."))):
        raise AddressError("the host is neither a name nor an IP address")
    return host


def _as_ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None
