"""What every skill works with: the body, what the bot knows, and the way to wait."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.skills.failure import Failure, Reason, elsewhere
from aiplayer.skills.routine import Routine, never
from aiplayer.skills.stage import BaseStage, Stage
from aiplayer.skills.state.connection import ConnectionState
from aiplayer.skills.state.dimension import DimensionState
from aiplayer.skills.state.job import JobState
from aiplayer.skills.state.lasting import LastingState
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_world.geometry import Location, Pos, Vec
from aiplayer_world.physics import Controls
from aiplayer_world.ticks import MINUTE

_T = TypeVar("_T")


class Actor:
    """There is one for each stay in a dimension.

    It has only handles into its state, and what the body is doing now. A capability that has
    something to remember declares a PerDimension or PerJob variable.
    """

    def __init__(
        self,
        lasting: LastingState,
        connection: ConnectionState,
        dimension: DimensionState,
        sources: SourceIndex,
    ) -> None:
        self.connection, self.dimension, self.job = connection, dimension, JobState()

        self.tuning, self.crew, self.on_note = lasting.tuning, lasting.crew, lasting.on_note
        self.ledger, self.provenance = lasting.ledger, lasting.provenance
        self.ordered = lasting.ordered
        self.body, self.events = connection.body, connection.events
        world = self.world = dimension.world
        self.data, self.terrain, self.inventory = world.data, world.terrain, world.inventory
        self.atlas, self.landmarks = dimension.atlas, dimension.landmarks
        self.grid, self.blacklist = dimension.grid, dimension.blacklist
        self.tracks = dimension.tracks
        self.sources = sources

        self.routine = Routine()
        self.stage: BaseStage = Stage.IDLE
        self.target: Pos | None = None
        self.route: Sequence[Leg] = ()  # what is left of the way being walked
        # While set, it has the last word on the keys that any skill holds.
        self.manner: Callable[[Controls], Controls] | None = None

    @property
    def feet(self) -> Pos:
        return self.grid.footing(self.world.motion)

    @property
    def location(self) -> Location:
        return self.located(self.feet)

    def located(self, pos: Pos) -> Location:
        return Location(self.world.dimension, pos)

    def place_named(self, name: str) -> Pos:
        """Raises Failure unless it is in this dimension."""
        if name in self.landmarks.places:
            return self.landmarks.places[name]
        if place := self.atlas.place(name):
            raise elsewhere("spot", *place)
        raise Failure(Reason.UNKNOWN_PLACE, name=name)

    def distance(self, point: Vec) -> float:
        return math.dist(self.world.motion.position, point)

    def doing(self, stage: BaseStage, target: Pos | None = None) -> None:
        self.stage, self.target = stage, target

    def note(self, kind: str, /, **facts: object) -> None:
        """Tell whoever keeps the record, or speaks to the owner, what has happened."""
        for listener in self.on_note:
            listener(kind, facts)

    def rest(self) -> None:
        self.body.controls = Controls()

    async def until(self, condition: Callable[[], object], timeout_ticks: int) -> bool:
        if self.manner:
            self.body.controls = self.manner(self.body.controls)
        return await self.routine.until(condition, timeout_ticks)

    async def until_told(self, condition: Callable[[], object], timeout_ticks: int) -> bool:
        """For the server's word on what the bot has just done, which a slow link holds up."""
        return await self.until(condition, timeout_ticks + self.connection.lag)

    async def pause(self, ticks: int = 1) -> None:
        if ticks > 0:
            await self.until(never, ticks)

    async def pause_until(self, tick: int) -> None:
        await self.pause(tick - self.world.tick)

    async def think(self, solver: Incremental[_T]) -> _T:
        """Run a solver, which takes a tick for each share of its work."""
        self.rest()
        while True:
            await self.until(lambda: self.crew.may_think(self), MINUTE)
            try:
                next(solver)
            except StopIteration as finished:
                result: _T = finished.value
                return result
            await self.pause()
