"""The second player: it whispers, sends commands, and picks up what is thrown to it."""

from contextlib import suppress

from twisted.internet.defer import succeed
from twisted.internet.task import LoopingCall

from aiplayer.client.accounts import offline
from aiplayer.client.net.session import Session
from aiplayer.client.options import Options
from aiplayer_protocol.text import from_wire, plain
from aiplayer_world.physics import Controls
from tests.support.processes import until

# Some commands get no answer, such as one that changes nothing.
_ANSWER_S, _FILL_S = 1.5, 30


def refusal_in(answer):
    """The game says in red that a command has failed."""
    red = isinstance(answer, dict) and answer.get("color") == "red"
    return plain(answer) if red else None


class Owner:
    def __init__(self, reactor, address, name, version=None, view_distance=2):
        self.name = name
        self.heard = []
        self._answers = []  # the server's lines of chat
        self._clock = LoopingCall(self._tick)
        self._session = Session(
            reactor,
            address,
            lambda: succeed(offline(name)),
            version,
            Options(view_distance=view_distance, tap=self._overhear),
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

    @property
    def client(self):
        if self._session.client is None:
            raise ConnectionError(f"{self.name} has lost the server.")
        return self._session.client

    def whisper(self, player, text):
        self.client.body.whisper(player, text)

    async def command(self, text):
        """Waits for the answer, as a server may run commands side by side. Returns any refusal."""
        self._answers.clear()
        self.client._commands.send(text, None)  # The bot's body has no way to send one.
        with suppress(TimeoutError):
            await until(lambda: self._answers, _FILL_S if "fill " in text else _ANSWER_S)
        return refusal_in(self._answers[0]) if self._answers else None

    def _overhear(self, frame):
        if frame.name == "system_chat" and not (fields := frame.fields()).get("isActionBar"):
            self._answers.append(from_wire(fields["content"], self.client.version.features))

    def _tick(self):
        if client := self._session.client:
            client.body.controls = Controls(
                jump=bool(client.world and client.world.motion.in_water)
            )
            client.tick()
