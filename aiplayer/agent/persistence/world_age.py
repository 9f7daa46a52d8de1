"""Noticing that a world's age has run backwards, as that of a copy or a fresh start has.

Each dimension has its clock, since on some servers they differ. On joining, the age is also held
against the last that this bot saw in any: it may have left in one that it does not come back to.
"""

from contextlib import suppress

from aiplayer.agent.agent import Agent
from aiplayer.agent.persistence.same_world import SameWorld
from aiplayer.client.client import Client
from aiplayer.memory.store import EntryKey, Memory, MemoryFault
from aiplayer_world.ticks import SECOND

_SAVED_EVERY = 30 * SECOND
_TOLD_WITHIN = 5 * SECOND  # of entering


class WorldAge:
    def __init__(self, agent: Agent, memory: Memory) -> None:
        self._agent, self._memory = agent, memory
        self.joining = False  # rather than going from one dimension to another
        self._clocks: tuple[EntryKey, ...] = ()  # the dimension's, and the bot's
        self._due: int | None = None  # the tick, until the age has been compared
        self._saved = 0
        self._before: dict[EntryKey, int] = {}  # this connection
        agent.on_attach.append(self._note_ages)

    @property
    def unchecked(self) -> bool:
        return self._due is not None

    def enter(self, same: SameWorld, dimension: str, bot: str, *, joining: bool) -> None:
        self._clocks = same.clock_of(dimension), same.clock_of(None)._replace(key=bot)
        self.joining = joining or (self.joining and self.unchecked)
        self._due = self._agent.ticks + _TOLD_WITHIN

    def ran_back_from(self, age: int | None) -> int | None:
        """The age that the world once had, or 0 if it is no younger. None until that is known."""
        clocks = self._clocks if self.joining else self._clocks[:1]
        last: int = max(min(self._memory.get(at) or 0, self._before.get(at, 0)) for at in clocks)
        if last and age is None and self._due is not None and self._agent.ticks < self._due:
            return None
        return last if (age or 0) < last else 0

    def checked(self) -> None:
        self._due, self._saved = None, 0

    def to_save(self, *, now: bool) -> dict[EntryKey, int]:
        actor = self._agent.present
        if actor is None or (age := actor.world.age) is None or self.unchecked:
            return {}
        due = now or age >= self._saved + _SAVED_EVERY
        return dict.fromkeys(self._clocks if due else (), max(age, 0))

    def saved(self, ages: dict[EntryKey, int]) -> None:
        self._saved = max(ages.values(), default=self._saved)

    def _note_ages(self, _: Client) -> None:
        """What another bot stores from now on may be ahead of the age that this one has heard."""
        with suppress(MemoryFault):
            self._before = {e.address: e.value for e in self._memory.entries(kind="age")}
