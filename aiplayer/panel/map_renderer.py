"""Maps on request. The land is copied between two ticks, and drawn in another thread."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from twisted.internet.defer import DeferredLock
from twisted.internet.threads import deferToThreadPool

from aiplayer.agent.agent import Agent
from aiplayer.panel.auth import nowhere
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.maps.render import Sheet

View = Literal["above", "cut"]
_T = TypeVar("_T")

_FRESH_S = 0.4  # however many pages are open, a map is drawn no more often


class MapRenderer:
    def __init__(self, reactor: Any, agent: Agent) -> None:
        self._reactor, self._agent = reactor, agent
        self._turn = DeferredLock()
        self._drawn: dict[View, tuple[float, bytes]] = {}

    async def draw(self, view: View) -> bytes:
        agent, seconds = self._agent, self._reactor.seconds
        async with self._turn:
            if agent.actor is None:
                raise nowhere()
            when, png = self._drawn.get(view, (0.0, b""))
            landless = not agent.actor.terrain.columns  # as after a lost connection
            if not (png and (landless or 0 <= seconds() - when < _FRESH_S)):
                survey = await self._aside(partial(_load, view, agent.actor.data))
                png = await self._aside(survey(agent.actor, agent.task, agent.owners.names).png)
                self._drawn[view] = seconds(), png
            return png

    async def _aside(self, work: Callable[[], _T]) -> _T:
        return await deferToThreadPool(self._reactor, self._reactor.getThreadPool(), work)


def _load(view: View, data: GameData) -> "Callable[..., Sheet]":
    """Pillow and the colours take longer than a tick to load, and only an open page needs them."""
    from aiplayer.maps import render
    from aiplayer.maps.colours import block_colours

    block_colours(data)
    return render.survey_above if view == "above" else render.survey_cut
