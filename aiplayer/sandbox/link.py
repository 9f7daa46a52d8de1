"""An in-memory pipe of bytes between a client and the sandbox, with optional lag."""

import random
from collections import deque
from collections.abc import Iterable

from twisted.internet.protocol import Protocol, connectionDone


class Pipe:
    """One end of a link: the transport of the protocol at that end."""

    def __init__(self, link: "Link") -> None:
        self._link = link
        self.disconnecting = False
        # The link's tick at which the far end wrote the bytes now being delivered here.
        self.sent_at = 0
        # Tick due, tick written, and the bytes; None is the end of the stream.
        self.outgoing: deque[tuple[int, int, bytes | None]] = deque()

    def write(self, data: bytes) -> None:
        if not self.disconnecting:
            self.outgoing.append((self._link.due(), self._link.ticks, data))

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        if not self.disconnecting:
            self.disconnecting = True
            self.outgoing.append((self._link.due(), self._link.ticks, None))


class Link:
    """Joins two protocols. Each write is late by the delay plus up to the jitter, in order."""

    def __init__(
        self,
        client: Protocol,
        server: Protocol,
        delay_ticks: int = 0,
        jitter_ticks: int = 0,
        seed: int = 0,
    ) -> None:
        self.ticks = 0
        self.closed = False
        self._delay, self._jitter = delay_ticks, jitter_ticks
        self._rng = random.Random(seed)
        self._client, self._server = client, server
        self._client_end, self._server_end = Pipe(self), Pipe(self)
        # A pipe has the part of Twisted's transport interface that needs no socket.
        server.makeConnection(self._server_end)  # type: ignore[no-untyped-call]
        client.makeConnection(self._client_end)  # type: ignore[no-untyped-call]

    def due(self) -> int:
        """The tick at which something written now arrives."""
        jitter = self._rng.randint(0, self._jitter) if self._jitter else 0
        return self.ticks + self._delay + jitter

    def advance(self) -> None:
        self.ticks += 1

    def pump(self) -> None:
        """Delivers all that is due, answers included."""
        while True:
            up = self._deliver(self._client_end, self._server_end, self._server)
            down = self._deliver(self._server_end, self._client_end, self._client)
            if not (up or down):
                return

    def cut(self) -> None:
        """Ends the connection at once. What was under way is lost."""
        if not self.closed:
            self.closed = self._client_end.disconnecting = self._server_end.disconnecting = True
            for protocol in (self._server, self._client):
                protocol.connectionLost(connectionDone)

    def _deliver(self, source: Pipe, sink: Pipe, receiver: Protocol) -> bool:
        delivered = False
        while not self.closed and source.outgoing and source.outgoing[0][0] <= self.ticks:
            _, sink.sent_at, data = source.outgoing.popleft()
            delivered = True
            if data is None:
                self.cut()
            elif not sink.disconnecting:
                receiver.dataReceived(data)
        return delivered
