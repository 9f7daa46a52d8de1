"""Asking an owner whether this is the world in which they allowed chests and gave orders."""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from aiplayer.agent.agent import Agent
from aiplayer.agent.confirmations import Confirmation
from aiplayer.agent.persistence.same_world import SameWorld
from aiplayer.jobs.task import Task
from aiplayer.memory.scopes import owner_scope
from aiplayer.memory.store import Entry, EntryKey, MemoryFault
from aiplayer.skills.failure import Failure, Reason

if TYPE_CHECKING:
    from aiplayer.agent.persistence.sync import MemorySync

_EVERY = 20  # ticks


class WorldQuestion:
    """Each owner is asked once a visit, until they have answered."""

    def __init__(self, agent: Agent, sync: "MemorySync") -> None:
        self._agent, self._sync = agent, sync
        self._asked: set[tuple[str | None, str | None]] = set()  # the scope, and the owner
        agent.on_tick.append(self._tick)

    def ask_again(self) -> None:
        self._asked.clear()

    def _tick(self) -> None:
        agent, world, actor = self._agent, self._sync.world, self._agent.present
        if agent.ticks % _EVERY or not (world and actor and self._sync.vouched):
            return
        for owner in (*filter(actor.tracks.online, agent.owners.names), None):
            if (world.scope, owner) not in self._asked and not agent.confirmations.open_for(owner):
                self._asked.add((world.scope, owner))
                with suppress(MemoryFault):  # the keeper reports it
                    self._ask(world, owner)

    def _ask(self, world: SameWorld, owner: str | None) -> None:
        agent, sync = self._agent, self._sync
        if not (doubted := world.doubted(sync.bot, owner)):
            return
        language = sync.memory.get(EntryKey(owner_scope(owner), "language", "")) or "en"
        kinds = Counter(entry.kind for entry in doubted)
        counts = {"allowed": len(doubted) - kinds["order"], "orders": kinds["order"]}
        answer = partial(self._answered, world, doubted)
        agent.confirmations.expect(
            owner, Confirmation(partial(answer, True), partial(answer, False))
        )
        agent.say(owner, agent.replies_in(language).say("same_world", **counts))

    def _answered(self, world: SameWorld, doubted: list[Entry], same: bool, task: Task) -> str:
        try:
            if same:
                world.adopt(doubted, self._sync.bot)
                self._sync.take_up()
            else:
                world.decline(doubted, task.sender)
        except MemoryFault:
            raise Failure(Reason.MEMORY) from None
        return self._agent.replies(task).say("world_adopted" if same else "world_declined")
