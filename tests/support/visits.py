"""A client on a real socket, which a test steps along by what arrives."""

from twisted.internet.defer import Deferred
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol

from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.client.options import Options

PATIENCE_S = 15


class Visit:
    def __init__(self, version, account, port, **options):
        from twisted.internet import reactor

        self._reactor, self._port = reactor, port
        self._news = Deferred()
        self.seen, self.whispers, self.closings = [], [], []
        options = Options(tap=lambda frame: self._note(self.seen, frame.name), **options)
        self.client = Client(version, account, Address("127.0.0.1", port), options)
        self.client.events.whisper.append(self.whispers.append)
        self.client.events.closed.append(lambda closed: self._note(self.closings, closed))

    def connect(self):
        endpoint = TCP4ClientEndpoint(self._reactor, "127.0.0.1", self._port)
        return connectProtocol(endpoint, self.client)

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.client.tick()

    async def until(self, condition):
        while not condition():
            assert not self.closings, self.closings
            self._news = Deferred().addTimeout(PATIENCE_S, self._reactor)
            await self._news

    def _note(self, notes, item):
        notes.append(item)
        self._reactor.callLater(0, self._wake)  # once the client has applied it

    def _wake(self):
        if not self._news.called:
            self._news.callback(None)
