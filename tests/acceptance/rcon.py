"""A server's remote console."""

import itertools
import re
import select
import socket
import struct

_HEADER = struct.Struct("<ii")  # the request's id, and the kind of packet
_COMMAND, _LOGIN = 2, 3
_LONGEST_PACKET = 1 << 20
_TIMEOUT_S, _SILENCE_S = 30, 2
_COLOURS = re.compile(r"§.|\x1b\[[0-9;]*m")


class RconError(Exception):
    """One line for the user."""


class Rcon:
    def __init__(self, address, password):
        self._address = address
        self._ids = itertools.count(1)
        try:
            self._socket = socket.create_connection((address.host, address.port), _TIMEOUT_S)
        except OSError as error:
            raise self._error(error) from None
        try:
            login = self._send(_LOGIN, password)
            if self._receive()[0] != login:
                raise self._error("the password was refused")
        except RconError:
            self.close()
            raise

    def close(self):
        self._socket.close()

    def run(self, command):
        """The whole answer, as plain text."""
        request = self._send(_COMMAND, command)
        # Nothing marks the end of an answer, except that the next answer follows it. The next
        # request has to wait, as vanilla hangs up on two that arrive together, but not for ever:
        # Pumpkin sends nothing for an empty answer.
        select.select([self._socket], [], [], _SILENCE_S)
        marker, answer = self._send(_COMMAND, "list"), b""
        while (packet := self._receive())[0] != marker:
            answer += packet[1] if packet[0] == request else b""
        return _COLOURS.sub("", answer.decode("utf-8", "replace"))

    def _send(self, kind, text):
        request = next(self._ids)
        packet = _HEADER.pack(request, kind) + text.encode() + b"\0\0"
        try:
            self._socket.sendall(len(packet).to_bytes(4, "little") + packet)
        except OSError as error:
            raise self._error(error) from None
        return request

    def _receive(self):
        size = int.from_bytes(self._read(4), "little")
        if not _HEADER.size + 2 <= size <= _LONGEST_PACKET:
            raise self._error("what answers there is not RCON")
        packet = self._read(size)
        return _HEADER.unpack_from(packet)[0], packet[_HEADER.size : -2]

    def _read(self, size):
        data = b""
        while len(data) < size:
            try:
                piece = self._socket.recv(size - len(data))
            except OSError as error:
                raise self._error(error) from None
            if not piece:
                raise self._error("the server hung up")
            data += piece
        return data

    def _error(self, cause):
        return RconError(f"RCON at {self._address}: {getattr(cause, 'strerror', None) or cause}.")
