"""A bot, as the caller's loop sees it."""

import asyncio
import inspect
import logging
import re
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from weakref import WeakSet

from loguru import logger

from aiplayer.api import setup, thread
from aiplayer.api.hands import LONGEST_SAYING, Hands
from aiplayer.api.values import ActFailed, Event, Result, SetupError, Snapshot
from aiplayer.planning.parser.parse import parse
from aiplayer.planning.parser.words.text import as_typed

if TYPE_CHECKING:
    from aiplayer.agent.orders.user_skills import UserSkill
    from aiplayer.api.session import ApiSession
    from aiplayer.jobs.task import Task

Skill = Callable[[Hands], Awaitable[str | None]]

_MOST_UNREAD = 10_000
_SKILL_NAME = re.compile(r"\w[\w-]{0,31}")
_LOGGING = ("aiplayer", "aiplayer_protocol")
_quiet: list[object] = []  # one for each open bot that is not to log


class Bot:
    """Comes from `connect` or `practice`, and belongs to the loop on which that was entered."""

    def __init__(self, session: "ApiSession") -> None:
        self._session = session
        self._skills: dict[str, Skill] = {}
        self._running: dict[Task, asyncio.Task[None]] = {}
        self._watches: WeakSet[_Watch] = WeakSet()
        self._over = False
        soon = thread.to_caller()
        session.on_event = lambda event: soon(partial(self._heard, event))
        session.on_turn = lambda script, words: soon(partial(self._begin, script, words))
        session.on_over = lambda task: soon(partial(self._cancel, task))

    async def order(self, text: str) -> Result:
        """Give an order as an owner would whisper it, and wait for its end. Cancelling stops it.

        A standing order returns as soon as it is taken.
        """
        return await thread.run(self._session.order(text))

    async def stop(self) -> None:
        """Stop the task at hand, and drop the queue."""
        await thread.run(self._session.stop())

    async def snapshot(self) -> Snapshot:
        return await thread.run(self._session.snapshot())

    def events(self) -> AsyncIterator[Event]:
        """All that happens from this call on, until the bot leaves."""
        self._watches.add(watch := _Watch(self._over))
        return watch

    def add_skill(self, name: str, skill: Skill) -> None:
        """An order that begins with the name then runs `await skill(hands)` as a task."""
        word = as_typed(name).casefold()
        if not _SKILL_NAME.fullmatch(word):
            raise SetupError(f"A skill's name is one word of up to 32 characters, not {name!r}.")
        agent = self._session.agent
        # A skill goes before a job or a synonym, or each new one could break a program.
        meaning = parse(word, agent.data, agent.registry)
        is_command = meaning.intent in (word, "stop", "pause") and not meaning.jobs
        if word in self._skills or (is_command and meaning.intent != "unknown"):
            raise SetupError(f"{name!r} is an order already. Choose another name.")
        if not inspect.iscoroutinefunction(skill):
            raise SetupError(f"The skill {name!r} must be an `async def` function.")
        self._skills[word] = skill
        self._session.skills.add(word)

    def _heard(self, event: Event | None) -> None:
        self._over = event is None
        for watch in self._watches:
            watch.add(event)

    def _begin(self, script: "UserSkill", words: str) -> None:
        running = self._running[script.task] = asyncio.create_task(self._run(script, words))
        running.add_done_callback(lambda _: self._running.pop(script.task))

    def _cancel(self, task: "Task") -> None:
        if running := self._running.get(task):
            running.cancel()

    async def _run(self, script: "UserSkill", words: str) -> None:
        ending: str | BaseException | None
        try:
            said = await self._skills[script.name](Hands(self._session, script, words))
            ending = None if said is None else str(said)[:LONGEST_SAYING]
        except (ActFailed, asyncio.CancelledError) as error:
            ending = error
        except Exception as error:
            logging.getLogger("aiplayer").exception("The skill %s failed:", script.name)
            ending = error
        await thread.run(self._session.conclude(script, ending))

    async def _close(self) -> None:
        await thread.run(self._session.leave())
        await asyncio.gather(*self._running.values(), return_exceptions=True)


class _Watch:
    def __init__(self, over: bool) -> None:
        self._unread: deque[Event] = deque(maxlen=_MOST_UNREAD)
        self._news = asyncio.Event()
        self._over = over

    def add(self, event: Event | None) -> None:
        if event:
            self._unread.append(event)
        self._over = event is None
        self._news.set()

    def __aiter__(self) -> "_Watch":
        return self

    async def __anext__(self) -> Event:
        while not self._unread:
            if self._over:
                raise StopAsyncIteration
            self._news.clear()
            await self._news.wait()
        return self._unread.popleft()


def connect(
    host: str | None = None,
    *,
    lan_world: str | None = None,
    learn: bool = False,
    name: str | None = None,
    owners: Iterable[str] = (),
    mc_version: str | None = None,
    ore_sight: Literal["scan", "visible"] | None = None,
    data_dir: str | Path | None = None,
    log: bool = False,
) -> AbstractAsyncContextManager[Bot]:
    """Join a server, as `aiplayer join` does. Entering raises SetupError or CannotJoin.

    With no `host`, it finds a world opened to LAN. `learn` lets it download a newer release.
    """
    names = owners if isinstance(owners, str) else list(owners)
    given = {"name": name, "owners": names, "mc_version": mc_version, "ore_sight": ore_sight}

    def begin() -> "ApiSession":
        if host is not None and lan_world is not None:
            raise SetupError("Give host or lan_world, not both.")
        settings = setup.settings_from(data_dir, lan_world=lan_world, **given)
        return setup.on_server(settings, host, learn)

    return _opened(begin, log)


def practice(
    *,
    seed: int = 0,
    world: str | Path | None = None,
    give: Mapping[str, int] | None = None,
    difficulty: Literal["peaceful", "easy", "normal", "hard"] = "peaceful",
    realtime: bool = False,
    mc_version: str | None = None,
    data_dir: str | Path | None = None,
    log: bool = False,
) -> AbstractAsyncContextManager[Bot]:
    """Enter a new practice world, as `aiplayer demo` does. Entering raises SetupError."""

    def begin() -> "ApiSession":
        settings = setup.settings_from(data_dir, mc_version=mc_version)
        return setup.in_practice(settings, seed, world, give or {}, difficulty, realtime)

    return _opened(begin, log)


@asynccontextmanager
async def _opened(begin: Callable[[], "ApiSession"], log: bool) -> AsyncIterator[Bot]:
    async def arrive() -> "ApiSession":
        with setup.plain_errors():
            session = begin()
            try:
                await session.arrive()
            except BaseException:
                await session.leave()
                raise
        return session

    with _logging(log):
        bot = Bot(await thread.run(arrive()))
        try:
            yield bot
        finally:
            await bot._close()


@contextmanager
def _logging(wanted: bool) -> Iterator[None]:
    """Left to itself, loguru writes every decision to the caller's standard error."""
    if wanted:
        yield
        return
    _quiet.append(None)
    for package in _LOGGING:
        logger.disable(package)
    try:
        yield
    finally:
        _quiet.pop()
        for package in () if _quiet else _LOGGING:
            logger.enable(package)
