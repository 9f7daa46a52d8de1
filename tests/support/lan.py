"""Worlds that announce themselves as the game's LanServerPinger does, but on loopback."""

import socket
from contextlib import contextmanager

from twisted.internet.task import LoopingCall

from aiplayer.bridge import install_reactor
from aiplayer.sandbox.tcp import Listener


def announcement(name, port):
    return f"[MOTD]{name}[/MOTD][AD]{port}[/AD]".encode()


class Lan:
    """`environment` makes a bot listen to it."""

    def __init__(self):
        with socket.socket(type=socket.SOCK_DGRAM) as free:
            free.bind(("127.0.0.1", 0))
            self._to = free.getsockname()
        self.environment = {"AIPLAYER_LAN_ADDRESS": "{}:{}".format(*self._to)}

    @contextmanager
    def announcing(self, name, port):
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            loop = LoopingCall(sender.sendto, announcement(name, port), self._to)
            loop.start(1.5)
            try:
                yield
            finally:
                loop.stop()

    @contextmanager
    def opened(self, name, sandbox):
        """Gives its port. Leaving closes the world, as its player does by quitting."""
        listener = Listener(sandbox, install_reactor())
        try:
            with self.announcing(name, listener.port):
                yield listener.port
        finally:
            for player in sandbox.level.online.keys() - {"owner"}:
                sandbox.kick(player, "Server closed")
            listener.stop()
