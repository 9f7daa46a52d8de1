"""What every skill works with: the body, what it knows of one world, and the way to wait."""

import math
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from aiplayer.client.client import Client
from aiplayer.skills.blocks.placement_tracker import PlacementTracker
from aiplayer.skills.crew import Crew
from aiplayer.skills.inventory.provenance import Provenance
from aiplayer.skills.inventory.transfers import TransferLedger
from aiplayer.skills.players.player_tracker import PlayerTracker
from aiplayer.skills.routine import Routine, never
from aiplayer.skills.stage import BaseStage, Stage
from aiplayer_pathfinding.astar.frontier import SearchState
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.astar.trail import Trail
from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.mining.sightings import Sightings
from aiplayer_world.geometry import Location, Pos, Vec
from aiplayer_world.landmarks import HOME_RADIUS, Landmarks
from aiplayer_world.physics import Controls
from aiplayer_world.state import World
from aiplayer_world.ticks import MINUTE

_T = TypeVar("_T")


class Sight(StrEnum):
    SCAN = "scan"  # buried ore is read from chunk data
    VISIBLE = "visible"  # only ore that has been in line of sight


@dataclass(slots=True)
class Tuning:
    """How the bot goes about its work on one server. It may give up scanning by itself."""

    sight: Sight = Sight.SCAN
    scan_radius: int = 100
    home_radius: int = HOME_RADIUS
    false_ores: int = 0
    silent_digs: bool = False  # this server sends the digger no block update
    wary: bool = False  # monsters have taught it to make a sword before any job
    # Measured ticks for one item, by action and item, with the blocks or mobs that it came from.
    pace: dict[tuple[str, str], tuple[float, frozenset[str]]] = field(default_factory=dict)
    on_scan_abandoned: list[Callable[[], None]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Cooking:
    """What a furnace was left to make."""

    item: str
    count: int
    ready_at: int  # the tick
    loaded: Mapping[str, int]  # the raw items and the fuel
    seen: int = 0  # of the count, those seen to be in there


class Actor:
    def __init__(
        self,
        client: Client,
        world: World,
        tuning: Tuning,
        landmarks: Landmarks | None = None,
        crew: Crew | None = None,
    ) -> None:
        self.body = client.body
        self.events = client.events
        self.world = world
        self.tuning = tuning
        self.crew = crew or Crew()
        self.data = world.data
        self.terrain = world.terrain
        self.inventory = world.inventory
        self.landmarks = landmarks or Landmarks()
        self.blacklist = Blacklist(lambda: world.tick)
        self.grid = Grid(world.data, world.terrain, self.blacklist, self.landmarks)
        self.grid.protection.home_radius = tuning.home_radius
        self.hazards = self.grid.protection.hazards
        self.hazards.world = world
        self._placement_tracker = PlacementTracker(world, self.grid.protection.builds)
        self.trail = Trail(self.grid)
        self.sightings = Sightings(self.grid)
        self.routine = Routine()
        self.tracks = PlayerTracker(world)
        self.stations = self.landmarks.stations  # its own, to be taken along
        self.stations_passed: dict[Pos, Pos] = {}  # others', with where it stood when near each
        self.ledger = TransferLedger()
        self.serving: Sequence[str] = ()  # the owners whose leave counts for the work at hand
        self.provenance = Provenance()
        self.cooking: dict[Pos, Cooking] = {}
        self.lit_until: dict[Pos, int] = {}  # the tick until which a furnace burns on its own fuel
        self.ordered: Counter[str] = Counter()  # what the owner waits for: not to be eaten or worn
        self.torches: deque[Pos] = deque(maxlen=64)
        self.searches: dict[frozenset[str], SearchState] = {}  # by the blocks sought
        self.searched_from: dict[frozenset[str], Pos] = {}  # where each was last sought in vain
        self.reserved: Counter[str] = Counter()  # what the plan needs: neither junk nor scaffolding
        self.target_blocks: frozenset[str] = frozenset()  # the blocks being gathered
        self.for_itself = False  # the work at hand is for its own needs, and in no order
        # While set, it has the last word on the keys that any skill holds.
        self.manner: Callable[[Controls], Controls] | None = None
        self.stage: BaseStage = Stage.IDLE
        self.target: Pos | None = None
        self.route: Sequence[Leg] = ()  # what is left of the way being walked
        self.last_break = -100  # the tick
        self.corrections = 0
        self.on_note: list[Callable[[str, dict[str, Any]], None]] = []
        self.events.corrected.append(self._corrected)

    @property
    def feet(self) -> Pos:
        return self.grid.footing(self.world.motion)

    @property
    def location(self) -> Location:
        return self.located(self.feet)

    def located(self, pos: Pos) -> Location:
        return Location(self.world.dimension, pos)

    def distance(self, point: Vec) -> float:
        return math.dist(self.world.motion.position, point)

    def doing(self, stage: BaseStage, target: Pos | None = None) -> None:
        self.stage, self.target = stage, target

    def note(self, kind: str, /, **facts: object) -> None:
        """Tell whoever keeps the record, or speaks to the owner, what has happened."""
        for listener in self.on_note:
            listener(kind, facts)

    def leave(self) -> None:
        """The connection may outlast this world, and must not keep it in memory."""
        self.events.corrected.remove(self._corrected)
        self._placement_tracker.close()
        self.hazards.close()
        self.grid.close()
        self.terrain.clear()

    def rest(self) -> None:
        self.body.controls = Controls()

    async def until(self, condition: Callable[[], object], timeout_ticks: int) -> bool:
        if self.manner:
            self.body.controls = self.manner(self.body.controls)
        return await self.routine.until(condition, timeout_ticks)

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

    def _corrected(self) -> None:
        self.corrections += 1
