"""The certificate that lets an account sign chat."""

from base64 import b64decode

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_der_private_key
from pydantic import AwareDatetime, BaseModel, Field

from aiplayer.client.auth.web import AuthError, Reply
from aiplayer_protocol.keys import ChatKeys


class _KeyPair(BaseModel):
    private: str = Field(alias="privateKey")
    public: str = Field(alias="publicKey")


class _Certificate(BaseModel):
    pair: _KeyPair = Field(alias="keyPair")
    signature: str = Field(default="", alias="publicKeySignature")
    signature_v2: str = Field(alias="publicKeySignatureV2")
    expires: AwareDatetime = Field(alias="expiresAt")


def read_chat_keys(reply: Reply) -> ChatKeys:
    certificate = reply.read(_Certificate)
    expires = certificate.expires
    try:
        private = load_der_private_key(_der(certificate.pair.private), password=None)
        if not isinstance(private, RSAPrivateKey):
            raise ValueError("not an RSA key")
        return ChatKeys(
            private=private,
            public=_der(certificate.pair.public),
            # The signature covers this number, so it is cut to milliseconds, never rounded.
            expires_ms=int(expires.timestamp()) * 1000 + expires.microsecond // 1000,
            signature=b64decode(certificate.signature),
            signature_v2=b64decode(certificate.signature_v2),
        )
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise AuthError(f"{reply.host} sent a damaged chat certificate.") from None


def _der(pem: str) -> bytes:
    """The labels say RSA where the contents are PKCS#8 and X.509, so a PEM loader refuses them."""
    return b64decode("".join(line for line in pem.splitlines() if not line.startswith("-----")))
