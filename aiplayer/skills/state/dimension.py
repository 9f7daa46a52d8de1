"""What lasts one stay in a dimension. What the bot should know on its return is in the atlas."""

from collections.abc import Callable
from typing import Any

from aiplayer.skills.blocks.placement_tracker import PlacementTracker
from aiplayer.skills.players.player_tracker import PlayerTracker
from aiplayer.skills.state.swung_doors import SwungDoors
from aiplayer_pathfinding.astar.trail import Trail
from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.mining.sightings import Sightings
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Atlas
from aiplayer_world.state import World


class DimensionState:
    def __init__(self, world: World, atlas: Atlas, home_radius: int) -> None:
        self.world, self.atlas = world, atlas
        self.landmarks = atlas.of(world.dimension)
        self.blacklist = Blacklist(lambda: world.tick)
        self.grid = Grid(world.data, world.terrain, self.blacklist, self.landmarks)
        self.grid.protection.home_radius = home_radius
        self.hazards = self.grid.protection.hazards
        self.hazards.world = world
        self._placement_tracker = PlacementTracker(world, self.grid.protection.builds)
        self.doors = SwungDoors()
        self.trail = Trail(self.grid)
        self.sightings = Sightings(self.grid)
        self.tracks = PlayerTracker(world)
        self.variables: dict[object, Any] = {}  # by PerDimension
        # Told of each block that the bot is about to break, or to place for a while.
        self.before_change: list[Callable[[Pos], None]] = []
        self.on_close: list[Callable[[], None]] = []

    def close(self) -> None:
        """The connection may outlast this world, and must not keep it in memory."""
        self.before_change.clear()
        while self.on_close:
            self.on_close.pop()()
        self._placement_tracker.close()
        self.hazards.close()
        self.grid.close()
        self.world.terrain.clear()
