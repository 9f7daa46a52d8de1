"""What stands between the reactor and a client."""

from contextvars import copy_context

from loguru import logger
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from aiplayer.client.client import Client
from aiplayer.client.events import Closed


class ClientTransport(Protocol):
    """Runs the client in the context of whoever dialled, so that the log knows whose it is.

    A fault over a packet costs the connection. One over the connection's end fails `closed`.
    """

    def __init__(self, client: Client) -> None:
        self.client = client
        self.closed: Deferred[Closed] = Deferred()
        self._context = copy_context()
        client.events.closed.append(self.closed.callback)

    def makeConnection(self, transport: ITransport) -> None:
        self._context.run(self.client.makeConnection, transport)

    def dataReceived(self, data: bytes) -> None:
        self._context.run(self._receive, data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        try:
            self._context.run(self.client.connectionLost, reason)
        except Exception as error:
            self.closed.errback(error)

    def _receive(self, data: bytes) -> None:
        try:
            self.client.dataReceived(data)
        except Exception as error:
            logger.opt(exception=error).error("A fault in the program:")
            self.client.leave("A fault in the program broke the connection.")
