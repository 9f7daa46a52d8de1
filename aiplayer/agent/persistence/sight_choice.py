"""Which ore sight holds in the world that the bot is in, and the whisper that switches it."""

from contextlib import suppress

from loguru import logger

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.jobs.task import Outcome, Task
from aiplayer.memory.scopes import server_scope
from aiplayer.memory.store import EntryKey, Memory, MemoryFault
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.tuning import Sight


class SightChoice:
    """An owner's word for a world comes first, but no old word undoes a setting of `visible`."""

    def __init__(self, agent: Agent, memory: Memory, setting: str | None) -> None:
        self._agent, self._memory = agent, memory
        self._setting = Sight(setting) if setting else None
        self._world: EntryKey | None = None
        agent.on_event.append(self._heard)

    def choose(self) -> None:
        """Once for a world: a scan that was given up stays so after a reconnection."""
        client, at = self._agent.client, self._address()
        if client is None or at is None or at == self._world:
            return
        self._world, told = at, None
        with suppress(MemoryFault):  # the keeper reports it
            told = None if self._setting is Sight.VISIBLE else self._memory.get(at)
        usual = Sight.SCAN if client.private else Sight.VISIBLE
        self._adopt(Sight(told or self._setting or usual))

    def answer(self, agent: Agent, task: Task, intent: Intent) -> str | None:
        replies, at = agent.replies(task), self._address()
        if intent.words not in tuple(Sight):
            return replies.say(f"sight_{agent.tuning.sight}")
        if at is None:
            raise Failure(Reason.NO_OWNER)
        self._world = at
        self._adopt(sight := Sight(str(intent.words)))
        agent.replan()
        said = replies.say(f"sight_{sight}") + replies.gap
        try:
            self._memory.write({at: sight.value})
        except MemoryFault as fault:
            logger.warning("{}", fault)
            agent.finish(task, Outcome.FAILED, said + replies.say("sight_unsaved"))
            return None
        overruled = sight is Sight.SCAN and self._setting is Sight.VISIBLE
        return said + replies.say("sight_overruled" if overruled else "sight_kept")

    def _heard(self, event: AgentEvent) -> None:
        if event.kind == "entered":
            self.choose()

    def _adopt(self, sight: Sight) -> None:
        self._agent.tuning.sight, self._agent.tuning.false_ores = sight, 0

    def _address(self) -> EntryKey | None:
        """For all its dimensions. A world opened to LAN gets a new port each time."""
        client, world = self._agent.client, self._agent.world
        if client is None or world is None:
            return None
        server = client.server.host if client.private else client.server
        return EntryKey(server_scope(server), "sight", str(world.hashed_seed))
