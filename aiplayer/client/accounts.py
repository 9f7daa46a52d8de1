"""Who the bot is to a server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import md5
from typing import TYPE_CHECKING
from uuid import UUID

from twisted.internet.defer import Deferred

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey


@dataclass(frozen=True, slots=True)
class ChatKeys:
    """The key pair that signs chat, as the account service certified it."""

    private: "RSAPrivateKey" = field(repr=False)
    public: bytes  # DER
    expires_ms: int  # since the epoch
    signature: bytes  # `publicKeySignature`, which only 1.19 asks for
    signature_v2: bytes


@dataclass(frozen=True, slots=True)
class Account:
    """A name, and for an online account the means to prove it.

    `join` tells the session service the server's digest. The message of its failure is shown to
    the user, and the failure ends all retrying unless it has a false `permanent` attribute.
    """

    name: str
    uuid: UUID
    join: Callable[[str], Deferred[None]] | None = field(default=None, repr=False)
    keys: ChatKeys | None = field(default=None, repr=False)


def offline(name: str) -> Account:
    """The account that a server in offline mode gives to this name."""
    digest = md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest()
    return Account(name, UUID(bytes=digest, version=3))
