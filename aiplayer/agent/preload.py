"""Getting ready for the first order, in the ticks after joining."""

from collections.abc import Iterator

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders.guard_adapter import scene_of
from aiplayer.agent.replies.catalogue import load_catalogue
from aiplayer.memory.kinds import StoredOrder
from aiplayer.memory.records import Manifest, RunEvent, RunState
from aiplayer.planning.guard import guard_actions
from aiplayer.planning.parser.parse import warm_up
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer.planning.plans import Report, Want, draft_model


class Preloader:
    """Word lists, models and tables are built on first use, so as not to delay the join.

    All at once they would stall the tick of the first whisper, so each is used here beforehand.
    """

    def __init__(self, agent: Agent, foreign: Foreign | None) -> None:
        self.done = False
        self._agent = agent
        self._pieces = self._load(foreign)
        agent.on_tick.append(self._tick)

    def _tick(self) -> None:
        if self._agent.actor and not self.done:
            next(self._pieces, None)

    def _load(self, foreign: Foreign | None) -> Iterator[None]:
        yield  # entering the world has taken up this tick
        yield from load_catalogue(self._agent.registry)
        yield from warm_up(self._agent.data, self._agent.registry, foreign)
        for models in (
            (draft_model(self._agent.registry), Report, Want),
            (Manifest, RunEvent, RunState, StoredOrder),
        ):
            for model in models:
                model.model_rebuild()
            yield
        for job in self._agent.registry.all_jobs.values():
            job.model_rebuild()
            job.progress_type.model_rebuild()
        yield
        scene = scene_of(self._agent, None)
        yield
        guard_actions((), [Want(item="iron_pickaxe", count=1)], scene)
        self.done = True
