"""The second player: it stands where it spawns, whispers, and picks up what is thrown to it."""

from twisted.internet.defer import succeed
from twisted.internet.task import LoopingCall

from aiplayer.client.accounts import offline
from aiplayer.client.net.session import Session
from aiplayer.client.options import Options
from world.physics import Controls


class Owner:
    def __init__(self, reactor, address, name, version=None):
        self.name = name
        self.heard = []
        self._clock = LoopingCall(self._tick)
        self._session = Session(
            reactor,
            address,
            lambda: succeed(offline(name)),
            version,
            Options(view_distance=2),
            lambda client: client.events.whisper.append(self.heard.append),
        )

    async def __aenter__(self):
        self._clock.start(1 / 20)
        try:
            await self._session.join()
        except BaseException:
            self._clock.stop()
            raise
        return self

    async def __aexit__(self, *_):
        self._clock.stop()
        self._session.leave()
        await self._session.ended

    def whisper(self, player, text):
        if self._session.client is None:
            raise ConnectionError(f"{self.name} has lost the server.")
        self._session.client.body.whisper(player, text)

    def _tick(self):
        if client := self._session.client:
            client.body.controls = Controls(
                jump=bool(client.world and client.world.motion.in_water)
            )
            client.tick()
