"""Who a player is, and the key exchange that starts encryption."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from uuid import UUID

from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.features import Features

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

# cryptography and quarry are imported where used: an offline join needs neither, and importing
# quarry installs a reactor.


def offline_uuid(name: str) -> UUID:
    """The UUID that a server in offline mode gives a name."""
    digest = hashlib.md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest()
    return UUID(bytes=digest, version=3)


@dataclass(frozen=True, slots=True)
class ChatKeys:
    """A profile's key pair, and the account service's signatures that vouch for it."""

    private: "RSAPrivateKey" = field(repr=False)
    public: bytes  # DER
    expires_ms: int
    signature: bytes  # for 1.19
    signature_v2: bytes

    def sign(self, data: bytes) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
        from cryptography.hazmat.primitives.hashes import SHA256

        return self.private.sign(data, PKCS1v15(), SHA256())


@dataclass(frozen=True, slots=True)
class KeyExchange:
    """Join the session with `server_hash`, send `reply`, and then encrypt with `secret`."""

    secret: bytes = field(repr=False)
    server_hash: str
    reply: dict[str, Any]


def new_salt() -> int:
    return secrets.randbits(63)


def login_key(keys: ChatKeys | None, features: Features) -> dict[str, Any] | None:
    """The `signature` field of login_start."""
    if keys is None or not features.key_in_login:
        return None
    vouched = keys.signature_v2 if features.chained_chat else keys.signature
    return {"timestamp": keys.expires_ms, "publicKey": keys.public, "signature": vouched}


def exchange_keys(
    request: Mapping[str, Any], keys: ChatKeys | None, features: Features
) -> KeyExchange:
    """Answers the fields of the server's encryption_begin."""
    from quarry.net import crypto

    server_key, token = request["publicKey"], request["verifyToken"]
    secret = crypto.make_shared_secret()
    reply: dict[str, Any] = {"sharedSecret": _seal(server_key, secret)}
    if keys is not None and features.key_in_login:
        salt = new_salt()
        proof = {"salt": salt, "messageSignature": keys.sign(token + salt.to_bytes(8))}
        reply |= {"hasVerifyToken": False, "crypto": proof}
    else:
        proof = {"verifyToken": _seal(server_key, token)}
        reply |= {"hasVerifyToken": True, "crypto": proof} if features.key_in_login else proof
    return KeyExchange(secret, server_hash(request["serverId"], secret, server_key), reply)


def server_hash(server_id: str, secret: bytes, server_key: bytes) -> str:
    """What client and server both tell the session service, to show that they share `secret`."""
    from quarry.net import crypto

    return str(crypto.make_digest(server_id.encode("latin-1", "replace"), secret, server_key))


def _seal(server_key: bytes, data: bytes) -> bytes:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey
    from quarry.net import crypto

    try:
        key = crypto.import_public_key(server_key)
        if not isinstance(key, RSAPublicKey):
            raise ProtocolError("the server's public key is not an RSA key")
        return bytes(crypto.encrypt_secret(key, data))
    except (ValueError, UnsupportedAlgorithm):
        raise ProtocolError("the server's public key or token is unusable") from None
