"""Orders that are whispered as the bot comes in, before it has looked at the world."""

from collections import deque
from collections.abc import Callable

from aiplayer.agent.agent import Agent
from aiplayer.agent.connection_state import link_of

_PATIENCE_TICKS = 100  # a bot that a server keeps waiting still answers, as well as it can


class EarlyOrders:
    """Whispers come as packets do, but the agent enters a world only at a tick."""

    def __init__(self, agent: Agent, obey: Callable[[str, str], object]) -> None:
        self._agent, self._obey = agent, obey
        self._waiting: deque[tuple[str, str, int]] = deque()  # with the tick that it is due by
        agent.on_tick.append(self._release)
        agent.on_attach.append(lambda _: self._waiting.clear())

    def take(self, text: str, sender: str) -> None:
        """Obey now or, in the order given, once the bot is in."""
        if self._waiting or link_of(self._agent) == "joining":
            self._waiting.append((text, sender, self._agent.ticks + _PATIENCE_TICKS))
        else:
            self._obey(text, sender)

    def _release(self) -> None:
        agent, waiting = self._agent, self._waiting
        if agent.closed:  # what was said in a world that it never entered holds in no other
            waiting.clear()
        while waiting and (link_of(agent) != "joining" or agent.ticks >= waiting[0][2]):
            text, sender, _ = waiting.popleft()
            self._obey(text, sender)
