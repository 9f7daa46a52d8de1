"""The product's own reconnecting code, in lockstep with a sandbox that may go down."""

from twisted.internet import error
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.net.session import Session
from aiplayer.runners.lockstep_session import LockstepSession
from aiplayer.sandbox.link import Link
from aiplayer.sandbox.server import TICKS_PER_SECOND


class Network(Clock):
    """Stands in for the reactor. Its time is the game's, and its connections are links."""

    def __init__(self, sandbox):
        super().__init__()
        self.sandbox = sandbox
        self.up = True
        self.refusals = 0
        self._links = {}  # with the server's end of each
        self._lag = 0, 0

    def connectTCP(self, host, port, factory, **_):
        self.callLater(0, self._answer, factory)

    def pump(self):
        for link in list(self._links):
            link.pump()
            if link.closed:
                del self._links[link]

    def tick(self):
        for link in self._links:
            link.advance()
        self.advance(1 / TICKS_PER_SECOND)

    def lag(self, delay, jitter):
        self._lag = delay, jitter
        for link in self._links:
            link._delay, link._jitter = self._lag

    def cut(self):
        for link in self._links:
            link.cut()

    def go_dead(self):
        """The server sees the connection end, and the client only hears nothing more."""
        while self._links:
            self._links.popitem()[1].connectionLost()

    def _answer(self, factory):
        if not self.up:
            self.refusals += 1
            factory.clientConnectionFailed(None, Failure(error.ConnectionRefusedError()))
            return
        client_end, server_end = factory.buildProtocol(None), self.sandbox.accept()
        link = Link(client_end, server_end, *self._lag)
        client_end.transport.abortConnection = link.cut
        self._links[link] = server_end


class Reconnecting(LockstepSession):
    """A lockstep session whose connections are made by a Session, as on a live server."""

    def __init__(self, network, mind):
        self.network, self.mind = network, mind
        super().__init__(network.sandbox, mind)

    @property
    def client(self):
        return self.agent.client

    @property
    def present(self):
        """Whether both ends agree that the bot is playing."""
        return self.name.lower() in self.sandbox.level.online and self.client.ready

    def connect(self):
        async def account():
            return offline(self.name)

        address, options = Address("127.0.0.1", 25565), self.mind.settings.client_options()
        self.session = Session(self.network, address, account, None, options, self.commands.attach)
        joined = Deferred.fromCoroutine(self.session.join())
        while not joined.called:
            self.tick()

    def tick(self):
        self.ticks += 1
        if self.network.up:
            self.sandbox.tick()
        self.network.pump()
        self.agent.tick()
        self.network.pump()
        self.network.tick()

    def relaunch(self, new_mind):
        """The process ends, and another joins with the same data folder."""
        ticks = self.ticks
        self.mind.close()
        self.session.leave()
        self.network.cut()
        self.__init__(self.network, new_mind())
        self.ticks += ticks
