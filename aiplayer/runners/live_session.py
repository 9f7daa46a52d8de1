"""The bot on a live server: the connection, the clock, and orders typed at the terminal."""

from contextvars import copy_context
from dataclasses import replace
from queue import Queue
from typing import Any

from loguru import logger
from twisted.internet.task import LoopingCall
from twisted.python.failure import Failure as TwistedFailure

from aiplayer.agent.assembly import BotCore
from aiplayer.agent.orders.program_orders import SETTLE_TICKS
from aiplayer.agent.orders.queueing import MOST_QUEUED
from aiplayer.bridge import read_lines
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.client.net.lan import LanWorld
from aiplayer.client.net.login_throttle import LoginThrottle
from aiplayer.client.net.recording import PacketRecorder
from aiplayer.client.net.session import Session
from aiplayer.jobs.task import Outcome, Task
from aiplayer.runners.bot_lock import BotLock
from aiplayer.runners.lan_follower import LanFollower
from aiplayer.runners.release_offer import ReleaseOffer
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.tuning import Sight
from aiplayer_world.ticks import TICK_S

_LAST_WORDS_TICKS = 100
_NOT_SURVIVAL = (
    "The bot is in {} mode, where it cannot gather. Run /gamemode survival {} in the game, or open"
    " the world to LAN again with Survival chosen."
)


class LiveSession:
    """With an `order`, it ends when that does; with a `limit`, after so many ticks.

    With `typing`, each line of standard input is an order.
    """

    def __init__(
        self,
        address: Address | LanWorld,
        core: BotCore,
        order: str | None = None,
        limit: int | None = None,
        recorder: PacketRecorder | None = None,
        *,
        typing: bool = False,
        login_throttle: LoginThrottle | None = None,
        offer: ReleaseOffer | None = None,
    ) -> None:
        self._core, self._agent, self._commands = core, core.agent, core.commands
        self._address, self._settings, self._recorder = address, core.settings, recorder
        self._order, self._limit, self._typing = order, limit, typing
        self._login_throttle, self._offer = login_throttle, offer
        self._lan: LanFollower | None = None
        self._session: Session | None = None
        self._fault: TwistedFailure | None = None  # that stopped the clock
        self._task: Task | None = None
        self._ticks: int | None = None  # since joining, the missed ones too
        self._leave_by: int | None = None
        self._held: dict[str, int] = {}
        self.typed: Queue[str] = Queue(MOST_QUEUED)  # orders, which wait until the bot is in
        self.interrupted = False
        self.thrown_out: str | None = None  # the server's reason, if the bot did not choose to go

    async def run(self, reactor: Any) -> None:
        settings, tap = self._settings, self._recorder.tap if self._recorder else None
        where, options = self._address, settings.client_options(tap, self._core.memory)
        address = where.address if isinstance(where, LanWorld) else where
        lock = BotLock(settings, address)
        if isinstance(where, LanWorld):
            self._lan = LanFollower(reactor, where, lock, settings.login_servers)
            options = replace(options, password_servers=self._lan)
        session = self._session = Session(
            reactor,
            address,
            lock.account,
            settings.version,
            options,
            self._attach,
            dns_server=settings.dns_server,
            login_throttle=self._login_throttle,
            locate=self._lan.locate if self._lan else None,
            learn=self._offer.learn if self._offer else None,
        )
        # A LoopingCall drops the ticks that a stall made it miss, which is what a server wants.
        # The reactor has one context for all its timers, and the log reads the bot's name there.
        context = copy_context()
        clock = LoopingCall.withCount(lambda elapsed: context.run(self._tick, elapsed))
        clock.clock = reactor
        clock.start(TICK_S, now=False).addErrback(self._crashed)
        try:
            await session.join()
            self._announce()
            self._ticks = 0
            if self._offer:
                self._offer.stop_asking()
            if self._typing:
                read_lines(self._heard)
            closed = await session.ended
        finally:
            if clock.running:
                clock.stop()
            session.leave()
            lock.release()
            if self._fault:
                self._fault.raiseException()
        if self._leave_by is None:
            self.thrown_out = closed.reason
            self._end_tasks(Failure(Reason.DISCONNECTED, why=closed.reason))

    def interrupt(self) -> None:
        self.interrupted = True
        self._leave_by = 0
        try:
            self._agent.break_off()
        finally:
            if self._session:
                self._session.leave()

    def leave(self) -> None:
        """As `interrupt`, but the last whispers are sent first."""
        if self._ticks is None:
            self.interrupt()
        else:
            self._agent.break_off()
            self._leave_by = self._ticks + _LAST_WORDS_TICKS

    def result(self) -> dict[str, Any]:
        """How the order ended, as the bot saw it."""
        task = self._task
        known = task and task.outcome in (Outcome.DONE, Outcome.TIMEOUT)
        return {
            "outcome": task.outcome if task and known else Outcome.FAILED,
            "message": task.message if task else self.thrown_out or "The order was never begun.",
            "ticks": task.ticks if task else 0,
            "inventory": self._held,
            "deaths": self._agent.deaths,
        }

    def _crashed(self, fault: TwistedFailure) -> None:
        """The agent is not touched again. What it had yet to do is saved for the next session."""
        assert self._session is not None
        self._fault = fault
        self._session.leave()

    def _attach(self, client: Client) -> None:
        self._commands.attach(client)
        client.events.closed.append(lambda _: self._note_inventory(client))
        if self._recorder:
            self._recorder.begin(client)

    def _note_inventory(self, client: Client) -> None:
        if client.world:
            self._held = dict(client.world.inventory.counts())

    def _announce(self) -> None:
        client, tuning = self._agent.client, self._agent.tuning
        assert client is not None
        self._core.sight.choose()
        logger.info(
            "Joined {} as {} (Minecraft {}).", client.address, client.name, client.version.name
        )
        logger.info(
            "Ore sight: scan, which reads buried ore from chunk data. Public servers forbid it."
            if tuning.sight is Sight.SCAN
            else "Ore sight: visible, so only ore in line of sight is mined."
        )
        if client.world and (mode := client.world.vitals.game_mode) != "survival":
            logger.warning(_NOT_SURVIVAL, mode, client.name)
        owners = self._agent.owners
        if code := owners.code:
            logger.info("No owner is set. To become it, whisper: /msg {} {}", client.name, code)
        elif self._order is None:
            names = ", ".join(owners.names)
            logger.info("Taking orders from {}. In the game, try: /msg {} help", names, client.name)

    def _tick(self, elapsed: int) -> None:
        session = self._session
        assert session is not None
        if self._lan:
            self._lan.check(session.client)
        self._agent.tick()
        if self._ticks is None:
            return
        self._ticks += elapsed
        if self._leave_by is not None:
            if self._ticks >= self._leave_by or session.client is None or session.client.body.quiet:
                session.leave()
        elif self._ticks >= SETTLE_TICKS:
            self._take_orders()
            if self._limit is not None and self._ticks >= self._limit + SETTLE_TICKS:
                self._end_tasks(Failure(Reason.TIME))
                self._leave_by = self._ticks + _LAST_WORDS_TICKS
            elif self._task and self._task.outcome:
                self._leave_by = self._ticks + _LAST_WORDS_TICKS

    def _heard(self, line: str) -> None:
        if line.strip():
            self.typed.put(line.strip())

    def _take_orders(self) -> None:
        if self._order is not None and self._task is None:
            self._task = self._commands.order(self._order)
            self._task.awaited = True
        if not self.typed.empty():
            self._commands.order(self.typed.get())

    def _end_tasks(self, failure: Failure) -> None:
        for task in list(self._agent.tasks):
            self._agent.fail(task, failure)
