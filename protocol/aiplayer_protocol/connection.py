"""One end of a connection, with no I/O: bytes in, frames out, and the states that they imply."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from aiplayer_protocol.codec import Codec, Direction, Fields, State, codec
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.framing import Framing
from aiplayer_protocol.primitives import Cursor, read_varint
from aiplayer_protocol.versions import Version


class Role(Enum):
    """An end, as the directions in which it sends and receives."""

    CLIENT = (Direction.TO_SERVER, Direction.TO_CLIENT)
    SERVER = (Direction.TO_CLIENT, Direction.TO_SERVER)


# The packet that ends a state in its own direction, and the state that follows. Each direction
# changes by itself, so what was under way when a proxy switched servers is still read as play.
_NEXT_STATE = {
    (State.LOGIN, "success"): State.CONFIGURATION,
    (State.LOGIN, "login_acknowledged"): State.CONFIGURATION,
    (State.CONFIGURATION, "finish_configuration"): State.PLAY,
    (State.PLAY, "start_configuration"): State.CONFIGURATION,
    (State.PLAY, "configuration_acknowledged"): State.CONFIGURATION,
}
# What a handshake asks for. A transfer is a login.
_INTENTS = {1: State.STATUS, 2: State.LOGIN, 3: State.LOGIN}
# The names of all packets that can change how the stream goes on.
_TURNING = frozenset({"set_protocol", "compress", *(name for _, name in _NEXT_STATE)})


@dataclass(slots=True)  # not frozen, which takes four times as long to make
class Frame:
    """A packet that has not been decoded. `name` is None if this version has no such id."""

    state: State
    name: str | None
    payload: bytes
    direction: Direction
    codec: Codec = field(repr=False, compare=False)

    def fields(self) -> Fields:
        """Decodes the packet. A ProtocolError from here costs this packet only."""
        return self.codec.decode(self.state, self.direction, self.payload)[1]


class Connection:
    """Follows the packets of both directions, so a caller never sets a state."""

    def __init__(self, version: Version, role: Role) -> None:
        self.version = version
        self._outgoing, self._incoming = role.value
        self._states = dict.fromkeys(Direction, State.HANDSHAKING)
        self._framing = Framing()

    @property
    def version(self) -> Version:
        """A server sets this once it has read the handshake."""
        return self._version

    @version.setter
    def version(self, version: Version) -> None:
        self._version = version
        self._codec = codec(version)

    @property
    def state(self) -> State:
        """The state that both ends have agreed on: the client is the last to change."""
        return self._states[Direction.TO_SERVER]

    def encrypt(self, secret: bytes) -> None:
        """Encrypts all that follows the last frame sent and the last one taken."""
        self._framing.encrypt(secret)

    def feed(self, data: bytes) -> None:
        self._framing.feed(data)

    def frames(self) -> Iterator[Frame]:
        """The whole frames received so far. After a ProtocolError the stream is lost.

        Each is cut only when asked for, since the one before may turn on the cipher.
        """
        while (payload := self._framing.next_payload()) is not None:
            frame = self._frame(self._incoming, payload)
            if frame.name in _TURNING:
                self._follow(frame)
            yield frame

    def send(self, name: str, fields: Mapping[str, Any] | None = None) -> bytes:
        """The bytes to write for a packet of the current state."""
        state = self._states[self._outgoing]
        payload = self._codec.encode(state, self._outgoing, name, fields or {})
        return self.send_payload(payload) if name in _TURNING else self._framing.frame(payload)

    def send_payload(self, payload: bytes) -> bytes:
        """The bytes to write for a packet that is already encoded."""
        data = self._framing.frame(payload)
        self._follow(self._frame(self._outgoing, payload))
        return data

    def _frame(self, direction: Direction, payload: bytes) -> Frame:
        state = self._states[direction]
        number = payload[0] if payload and payload[0] < 0x80 else read_varint(Cursor(payload))
        return Frame(
            state, self._codec.name(state, direction, number), payload, direction, self._codec
        )

    def _follow(self, frame: Frame) -> None:
        packet = (frame.state, frame.name or "")
        if packet == (State.HANDSHAKING, "set_protocol"):
            intent = frame.fields()["nextState"]
            if intent not in _INTENTS:
                raise ProtocolError(f"the handshake asks for the unknown state {intent}")
            self._states = dict.fromkeys(Direction, _INTENTS[intent])
        elif packet == (State.LOGIN, "compress"):
            self._framing.threshold = frame.fields()["threshold"]
        elif packet in _NEXT_STATE:
            if self._version.features.has_configuration:
                self._states[frame.direction] = _NEXT_STATE[packet]
            else:
                self._states = dict.fromkeys(Direction, State.PLAY)
