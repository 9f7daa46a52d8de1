"""Serves a sandbox on loopback, in real time."""

from typing import Any

from twisted.internet.protocol import Factory
from twisted.internet.task import LoopingCall

from aiplayer.sandbox.server import TICKS_PER_SECOND, Sandbox


class Listener:
    """Listens and ticks until stopped. Port 0 takes a free one; `port` says which."""

    def __init__(self, sandbox: Sandbox, reactor: Any, port: int = 0) -> None:
        factory = Factory.forProtocol(lambda: sandbox.accept(reactor.seconds))
        self._socket = reactor.listenTCP(port, factory, interface="127.0.0.1")
        self.port: int = self._socket.getHost().port
        self._loop = LoopingCall(sandbox.tick)
        self._loop.clock = reactor
        # Fires on `stop`, or fails with the error of a tick, such as a damaged region file.
        self.done = self._loop.start(1 / TICKS_PER_SECOND)

    def stop(self) -> None:
        if self._loop.running:
            self._loop.stop()
        self._socket.stopListening()
