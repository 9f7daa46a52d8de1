"""Packets to fields and back, for any version, from its schema."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any

from aiplayer_protocol.compiler import Compiler, Type
from aiplayer_protocol.errors import LocalError, ProtocolError
from aiplayer_protocol.primitives import Cursor, Layout, read_varint, write_varint
from aiplayer_protocol.versions import Version

Fields = dict[str, Any]


class State(StrEnum):
    HANDSHAKING = "handshaking"
    STATUS = "status"
    LOGIN = "login"
    CONFIGURATION = "configuration"
    PLAY = "play"


class Direction(StrEnum):
    TO_CLIENT = "toClient"
    TO_SERVER = "toServer"


_Packet = tuple[State, Direction, str]


class Codec:
    """The packets of one version. Each is compiled when it is first read or written."""

    def __init__(self, schema: Mapping[str, Any]) -> None:
        self._compiler = Compiler(schema["types"])
        self._names: dict[tuple[State, Direction, int], str] = {}
        self._packets: dict[_Packet, tuple[int, Type]] = {}
        self._layouts: dict[_Packet, Layout] = {}
        for state in State:
            for direction in Direction:
                for number, name, type_ in schema["packets"].get(state, {}).get(direction, ()):
                    self._names[state, direction, number] = name
                    self._packets[state, direction, name] = number, type_

    def name(self, state: State, direction: Direction, packet_id: int) -> str | None:
        return self._names.get((state, direction, packet_id))

    def has(self, state: State, direction: Direction, name: str) -> bool:
        return (state, direction, name) in self._packets

    def decode(self, state: State, direction: Direction, payload: bytes) -> tuple[str, Fields]:
        """The name and fields of a payload, which is a packet's id and body."""
        cursor = Cursor(payload)
        packet_id = read_varint(cursor)
        name = self.name(state, direction, packet_id)
        if name is None:
            raise ProtocolError(f"unknown {state} packet {packet_id:#04x}")
        try:
            fields = self._layout((state, direction, name)).read(cursor, None)
        except ProtocolError as error:
            raise ProtocolError(f"cannot read {name}: {error}") from None
        if cursor.left:
            raise ProtocolError(f"cannot read {name}: {cursor.left} bytes are left over")
        return name, fields or {}

    def encode(
        self, state: State, direction: Direction, name: str, fields: Mapping[str, Any]
    ) -> bytes:
        """A packet's id and body. Keys that this version does not have are ignored."""
        packet = (state, direction, name)
        if packet not in self._packets:
            raise LocalError(f"this version has no {state} packet {name} ({direction})")
        out = bytearray()
        write_varint(out, self._packets[packet][0])
        try:
            self._layout(packet).write(out, fields, None)
        except LocalError as error:
            raise LocalError(f"cannot write {name}: {error}") from error
        return bytes(out)

    def _layout(self, packet: _Packet) -> Layout:
        layout = self._layouts.get(packet)
        if layout is None:
            layout = self._layouts[packet] = self._compiler.compile(self._packets[packet][1])
        return layout


@cache
def codec(version: Version) -> Codec:
    return Codec(version.schema())
