"""The sandbox with plugins, for a client that has settings: in lockstep, or over TCP."""

from contextlib import contextmanager

from aiplayer.bridge import install_reactor
from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.client.options import Options
from aiplayer.releases import game_data
from aiplayer.sandbox.link import Link
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import by_name
from tests.support.practice import DrawnLand


def sandbox_with(*plugins, version="26.1", **options):
    version = by_name(version)
    land = DrawnLand(game_data(version))
    return Sandbox(version, land, view_distance=2, plugins=plugins, **options)


@contextmanager
def serving(sandbox):
    listener = Listener(sandbox, install_reactor())
    try:
        yield f"127.0.0.1:{listener.port}"
    finally:
        listener.stop()


class Caller:
    """`Bot`, from its first packet on. Keywords are the client's options."""

    def __init__(self, sandbox, lag=0, **options):
        self.sandbox, address = sandbox, Address("127.0.0.1", 25565)
        self.client = Client(sandbox.version, offline("Bot"), address, Options(**options))
        self.whispers, self.closings = [], []
        self.client.events.whisper.append(self.whispers.append)
        self.client.events.closed.append(self.closings.append)
        self._link = Link(self.client, sandbox.accept(), lag)

    def run(self, ticks=1):
        for _ in range(ticks):
            self.sandbox.tick()
            self._link.pump()
            self.client.tick()
            self._link.pump()
            self._link.advance()

    def settle(self, most_ticks=700):
        """Runs until the bot is ready or out, and returns the ticks that took."""
        for elapsed in range(most_ticks):
            if self.client.ready or self.closings:
                return elapsed
            self.run()
        raise AssertionError(f"still {self.client.stage}")
