"""The one adapter between a Connection and a Twisted transport."""

from collections.abc import Mapping
from typing import Any

from loguru import logger
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import ITCPTransport, ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from aiplayer_protocol.connection import Connection, Frame
from aiplayer_protocol.errors import ProtocolError


class Wire(Protocol):
    """Subclasses override `connectionMade`, `frame_received`, `frame_failed` and `closed`."""

    transport: Any  # mypy cannot read Twisted's zope interfaces

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._close_reason: str | None = None
        self._unreadable: set[str | None] = set()

    def frame_received(self, frame: Frame) -> None:
        """A packet has arrived."""

    def frame_failed(self, frame: Frame, error: ProtocolError) -> None:
        """`frame_received` could not use a packet. Logs that, once for each kind of packet."""
        if frame.name not in self._unreadable:
            self._unreadable.add(frame.name)
            logger.warning("Skipped a packet: {}", error)

    def closed(self, reason: str) -> None:
        """The connection is gone, whichever end closed it."""

    def send(self, name: str, fields: Mapping[str, Any] | None = None) -> None:
        """Sends a packet, unless the connection is closing."""
        if self._close_reason is None:
            self.transport.write(self.connection.send(name, fields))

    def send_payload(self, payload: bytes) -> None:
        """Sends a packet that is already encoded, unless the connection is closing."""
        if self._close_reason is None:
            self.transport.write(self.connection.send_payload(payload))

    def close(self, reason: str = "the connection was closed from this end") -> None:
        """Takes no more packets, and closes once all that was sent has gone out."""
        if self._close_reason is None:
            self._close_reason = reason
            self.transport.loseConnection()

    def makeConnection(self, transport: ITransport) -> None:
        if ITCPTransport.providedBy(transport):
            # Otherwise a tick's small packets wait for the acknowledgement of the tick before.
            transport.setTcpNoDelay(True)
        super().makeConnection(transport)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        if self._close_reason is not None:
            return
        self.connection.feed(data)
        try:
            for frame in self.connection.frames():
                self._deliver(frame)
                if self._close_reason is not None:
                    break
        except ProtocolError as error:
            self.close(f"the other end broke the protocol: {error}")

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._close_reason is None:
            how = "closed by the other end" if isinstance(reason.value, ConnectionDone) else "lost"
            self._close_reason = f"the connection was {how}"
        self.closed(self._close_reason)

    def _deliver(self, frame: Frame) -> None:
        try:
            self.frame_received(frame)
        except ProtocolError as error:
            self.frame_failed(frame, error)
