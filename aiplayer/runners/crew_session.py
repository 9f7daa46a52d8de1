"""Several bots on one server. Each has a session of its own, and its end is no other's."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass
from queue import Full, Queue
from typing import Any

from loguru import logger
from twisted.internet.defer import CancelledError, Deferred, DeferredList
from twisted.internet.task import LoopingCall

from aiplayer.agent.assembly import BotCore
from aiplayer.bridge import read_lines
from aiplayer.client.address import Address
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.lan import LanWorld
from aiplayer.client.net.login_throttle import LoginThrottle
from aiplayer.lines import one_line
from aiplayer.memory.store import MemoryFault
from aiplayer.planning.parser.words.foreign import LanguageError
from aiplayer.runners.live_session import LiveSession
from aiplayer.runners.release_offer import ReleaseOffer
from aiplayer.settings import Settings
from aiplayer.skills.crew import Crew
from aiplayer_world.ticks import TICK_S

_ADDRESSED = re.compile(r"\s*@?([^\s:：,，]+)[\s:：,，]+(\S.*)", re.DOTALL)
_EVERYONE = ("all", "全部")


@dataclass(slots=True)
class _Bot:
    name: str
    core: BotCore
    session: LiveSession
    stack: ExitStack  # closes the core, and what was opened with it


class CrewSession:
    """Afterwards `shut_out` and `crashed` name the bots that did not choose to go.

    `equip` is given each core as it is made, and a stack that is closed when that bot ends.
    """

    def __init__(
        self,
        address: Address | LanWorld,
        bots: Sequence[Settings],
        limit: int | None = None,
        equip: Callable[[Any, BotCore, ExitStack], None] = lambda *_: None,
        *,
        typing: bool = False,
        offer: ReleaseOffer | None = None,
    ) -> None:
        self.shut_out: list[str] = []
        self.crashed: list[str] = []
        self._address, self._settings, self._limit = address, bots, limit
        self._equip, self._typing, self._offer = equip, typing, offer
        self._crew = Crew()
        self._playing: list[_Bot] = []
        self._typed: Queue[str] = Queue(maxsize=1)

    async def run(self, reactor: Any) -> None:
        """Until the last has gone. Raises MemoryFault, LanguageError and what `equip` does."""
        login_throttle = LoginThrottle(reactor, self._settings[0].join_gap_s)
        clock = LoopingCall(copy_context().run, self._tick)  # which is no one bot's
        clock.clock = reactor
        with ExitStack() as everything:
            for settings in self._settings:
                self._prepare(
                    reactor, settings, login_throttle, everything.enter_context(ExitStack())
                )
            clock.start(TICK_S)
            everything.callback(clock.stop)
            plays = (self._play(reactor, bot) for bot in list(self._playing))
            await DeferredList(list(map(Deferred.fromCoroutine, plays)), consumeErrors=True)

    def interrupt(self) -> None:
        for bot in list(self._playing):
            with self._contained(bot.name):
                bot.session.interrupt()

    def order(self, line: str) -> None:
        """A line from the terminal, as `Digger: get 3 dirt` or `all: stop`."""
        found = _ADDRESSED.fullmatch(line)
        name, order = (found[1].casefold(), found[2].strip()) if found else ("", "")
        meant = [bot for bot in self._playing if bot.name.casefold() == name]
        for bot in meant or (self._playing if name in _EVERYONE else ()):
            try:
                bot.session.typed.put_nowait(order)
            except Full:
                logger.warning("{} has yet to join, and too many orders wait for it.", bot.name)
        if not meant and name not in _EVERYONE:
            names = ", ".join(bot.name for bot in self._playing)
            logger.warning("Write NAME: ORDER, where NAME is {} or all.", names)

    def _prepare(
        self, reactor: Any, settings: Settings, login_throttle: LoginThrottle, stack: ExitStack
    ) -> None:
        name = str(settings.name)
        with logger.contextualize(bot=name):
            try:
                core = BotCore(settings, crew=self._crew)
            except (MemoryFault, LanguageError):
                raise  # the data folder is the same for all
            except Exception as error:
                self._note_crash(name, error)
                return
            self._equip(reactor, stack.enter_context(closing(core)), stack)
            session = LiveSession(
                self._address,
                core,
                limit=self._limit,
                login_throttle=login_throttle,
                offer=self._offer,
            )
            self._playing.append(_Bot(name, core, session, stack))

    async def _play(self, reactor: Any, bot: _Bot) -> None:
        # The inner one tells of a crash while the bot's log files are open.
        with self._contained(bot.name), bot.stack, self._contained(bot.name):
            await self._see_out(reactor, bot)
        self._playing.remove(bot)

    async def _see_out(self, reactor: Any, bot: _Bot) -> None:
        try:
            await bot.session.run(reactor)
            reason = bot.session.thrown_out
        except JoinError as error:
            reason = None if bot.session.interrupted else str(error)
        except CancelledError:
            return  # by a second Ctrl-C
        if reason:
            self.shut_out.append(bot.name)
            logger.error("Out for good: {}", one_line(reason))

    @contextmanager
    def _contained(self, name: str) -> Iterator[None]:
        """The log names this bot, and a fault goes no further."""
        with logger.contextualize(bot=name):
            try:
                yield
            except Exception as error:
                self._note_crash(name, error)

    def _note_crash(self, name: str, error: Exception) -> None:
        if name not in self.crashed:
            self.crashed.append(name)
        logger.opt(exception=error).error("Out for good, after a fault in the program:")

    def _tick(self) -> None:
        present = []
        for bot in self._playing:
            with suppress(Exception):  # its own tick meets the same fault, and tells of it
                present.append(bot.core.agent.present)
        self._crew.muster(filter(None, present))
        if self._typing and any(present):  # until then, the terminal may be asked a question
            self._typing = False
            read_lines(self._typed.put)
        if not self._typed.empty() and (line := self._typed.get()).strip():
            self.order(line)
