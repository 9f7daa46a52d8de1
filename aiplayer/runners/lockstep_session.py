"""The bot and the sandbox in lockstep, joined by nothing but a pipe of bytes."""

from collections.abc import Callable
from typing import Any

from twisted.internet.task import deferLater

from aiplayer.agent.assembly import BotCore
from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.jobs.task import Task
from aiplayer.runners.owner_exposure import OwnerExposure
from aiplayer.sandbox.link import Link
from aiplayer.sandbox.scenario.targets import BOT as BOT
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tally import tally
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.ticks import TICK_S

_JOIN_TICKS = 600
_LAST_WORDS_TICKS = 200
_GLANCE_S = 0.002
_TICKS_PER_TURN = 16  # of the reactor, at full speed
_MOST_CAUGHT_UP_S = 1.0


class LockstepSession:
    """`lag` is the delay each way and its jitter, in ticks. A `slow` sandbox runs at half speed."""

    def __init__(
        self,
        sandbox: Sandbox,
        core: BotCore,
        lag: tuple[int, int] = (0, 0),
        slow: bool = False,
    ) -> None:
        self.sandbox = sandbox
        self.name = core.settings.name or BOT
        self.agent, self.commands = core.agent, core.commands
        self.model_calls, self._preloader = core.model_calls, core.preloader
        self.finished: list[Task] = []
        self.agent.on_finished.append(self.finished.append)
        self._exposure = OwnerExposure()
        self.agent.on_event.append(self._exposure.noted)
        self.ticks = 0
        self._lag, self._slow = lag, slow
        self.connect()

    def connect(self) -> None:
        """Open a connection, and run until the bot is in the world and ready for an order."""
        self.client = Client(self.sandbox.version, offline(self.name), Address("127.0.0.1", 25565))
        self.commands.attach(self.client)
        self.server_end = self.sandbox.accept()
        self.link = Link(self.client, self.server_end, *self._lag)
        for _ in range(_JOIN_TICKS):
            self.tick()
            if self.client.ready and self._preloader.done:
                return
        raise ConnectionError(f"The bot did not get into the sandbox: {self.client.stage}.")

    def tick(self) -> None:
        self.ticks += 1
        if not (self._slow and self.ticks % 2):
            self.sandbox.tick()
        self.link.pump()
        self.agent.tick()
        self._exposure.apply(self.sandbox.owner)
        self.link.pump()
        self.link.advance()

    async def keep_pace(self, reactor: Any) -> None:
        """Call after each tick: while the model is being asked, the game runs at its real speed."""
        due = reactor.seconds() + TICK_S
        while self.model_calls.pending and reactor.seconds() < due:
            await deferLater(reactor, _GLANCE_S)

    async def play(
        self, reactor: Any, advance: Callable[[], bool], hurried: Callable[[], bool]
    ) -> None:
        """Call `advance` until it is False: at full speed while `hurried`, else in real time."""
        due = reactor.seconds()
        while advance():
            await self.keep_pace(reactor)
            now = reactor.seconds()
            if not hurried():
                due = max(due + TICK_S, now - _MOST_CAUGHT_UP_S)
                await deferLater(reactor, min(max(0.0, due - now), TICK_S))
                continue
            due = now
            if self.ticks % _TICKS_PER_TURN == 0:
                await deferLater(reactor, 0)

    def working(self) -> bool:
        """Whether there is work that waits for nothing but the game."""
        task = self.agent.task or next((t for t in self.agent.tasks if t.tie and t.awaited), None)
        return bool(task and not self.agent.paused and not (task.script and task.script.waiting))

    def whisper(self, text: str) -> None:
        self.sandbox.owner.whisper(self.name, text)

    def advance(self, deadline: int) -> bool:
        """One tick of an order that must end by `deadline`. False once it has ended."""
        self.tick()
        task, closed = (
            next((t for t in self.agent.tasks if not t.standing), None),
            self.agent.closed,
        )
        if task and closed:
            self.agent.fail(task, Failure(Reason.DISCONNECTED, why=closed.reason))
        elif task and self.ticks >= deadline:
            self.agent.fail(task, Failure(Reason.TIME))
        elif not self.finished and (closed or self.ticks >= deadline + _JOIN_TICKS):
            raise ConnectionError("The order never reached the bot.")
        return not self.finished

    def let_it_speak(self) -> None:
        for _ in range(_LAST_WORDS_TICKS):
            self.tick()
            if self.client.body.quiet:
                break
        for _ in range(sum(self._lag) + 2):
            self.tick()

    def tally(self) -> dict[str, Any]:
        """The sandbox's own count of what happened."""
        return tally(self.sandbox, self.name)
