"""Maps on request. The land is copied between two ticks, and drawn in another thread."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from twisted.internet.defer import DeferredLock
from twisted.internet.threads import deferToThreadPool

from aiplayer.agent.agent import Agent
from aiplayer.panel.gate import Refusal

_FRESH_S = 0.4  # however many pages are open, a map is drawn no more often


class Easel:
    def __init__(self, reactor: Any, agent: Agent) -> None:
        self._reactor, self._agent = reactor, agent
        self._turn = DeferredLock()
        self._drawn: dict[object, tuple[float, bytes]] = {}

    # `maps` is imported where it is used, so that Pillow loads only once a page is open.
    async def above(self) -> bytes:
        from aiplayer import maps

        return await self._draw(maps.survey_above)

    async def cut(self) -> bytes:
        from aiplayer import maps

        return await self._draw(maps.survey_cut)

    async def _draw(self, survey: Callable[..., Any]) -> bytes:
        reactor, agent = self._reactor, self._agent
        async with self._turn:
            if agent.actor is None:
                raise Refusal(HTTPStatus.CONFLICT, "nowhere", "The bot is not in a world yet.")
            when, png = self._drawn.get(survey, (0.0, b""))
            if not (png and 0 <= reactor.seconds() - when < _FRESH_S):
                sheet = survey(agent.actor, agent.task, agent.owners.names)
                png = await deferToThreadPool(reactor, reactor.getThreadPool(), sheet.png)
                self._drawn[survey] = reactor.seconds(), png
            return png
