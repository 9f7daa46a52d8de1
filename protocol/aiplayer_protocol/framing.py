"""A stream of bytes as payloads: length prefixes, compression and the cipher, all bounded."""

import zlib
from typing import TYPE_CHECKING

from aiplayer_protocol.errors import LocalError, ProtocolError
from aiplayer_protocol.primitives import Cursor, read_varint, write_varint

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers import CipherContext

# A frame's length is a varint of three bytes at most, so it stays under 2 MiB.
LENGTH_BYTES = 3
MAX_FRAME = (1 << 7 * LENGTH_BYTES) - 1
MAX_INFLATED = 8 << 20


class Framing:
    """Both directions of one connection."""

    def __init__(self) -> None:
        self.threshold = -1  # the least size that is compressed; negative while compression is off
        self._received = bytearray()
        self._encryptor: CipherContext | None = None
        self._decryptor: CipherContext | None = None

    def encrypt(self, secret: bytes) -> None:
        """Turns the cipher on, for the bytes that are already waiting too."""
        # Imported here because an offline join never needs it.
        from cryptography.hazmat.decrepit.ciphers.modes import CFB8
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

        cipher = Cipher(algorithms.AES128(secret), CFB8(secret))
        self._encryptor, self._decryptor = cipher.encryptor(), cipher.decryptor()
        self._received = bytearray(self._decryptor.update(self._received))

    def feed(self, data: bytes) -> None:
        self._received += self._decryptor.update(data) if self._decryptor else data

    def next_payload(self) -> bytes | None:
        """The payload of the next frame, or None until all of it is here."""
        received = self._received
        if not received:
            return None
        length, start = received[0] & 0x7F, 1
        while received[start - 1] >= 0x80:
            if start == LENGTH_BYTES:
                raise ProtocolError("a frame is 2 MiB or longer")
            if start == len(received):
                return None
            length |= (received[start] & 0x7F) << 7 * start
            start += 1
        if len(received) < start + length:
            return None
        frame = bytes(received[start : start + length])
        del received[: start + length]
        return frame if self.threshold < 0 else _inflate(frame)

    def frame(self, payload: bytes) -> bytes:
        """What goes on the wire for one payload."""
        body = payload if self.threshold < 0 else _deflate(payload, self.threshold)
        if len(body) > MAX_FRAME or len(payload) > MAX_INFLATED:
            raise LocalError(f"a packet of {len(payload)} bytes is too long to send")
        out = bytearray()
        write_varint(out, len(body))
        out += body
        return self._encryptor.update(out) if self._encryptor else bytes(out)


def _deflate(payload: bytes, threshold: int) -> bytes:
    if len(payload) < threshold:
        return b"\0" + payload
    size = bytearray()
    write_varint(size, len(payload))
    return bytes(size) + zlib.compress(payload, zlib.Z_BEST_SPEED)


def _inflate(frame: bytes) -> bytes:
    cursor = Cursor(frame)
    size = read_varint(cursor)
    body = cursor.take(cursor.left)
    if size == 0:
        return body
    if not 0 < size <= MAX_INFLATED:
        raise ProtocolError(f"a frame says that it inflates to {size} bytes; the limit is 8 MiB")
    try:
        payload = zlib.decompressobj().decompress(body, size + 1)
    except zlib.error as error:
        raise ProtocolError(f"a frame does not inflate: {error}") from None
    if len(payload) != size:
        raise ProtocolError(f"a frame does not inflate to the {size} bytes that it says")
    return payload
