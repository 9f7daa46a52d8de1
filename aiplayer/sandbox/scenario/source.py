"""Where a command runs."""

from typing import NamedTuple

from aiplayer.sandbox.dimensions import scaled
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.server import Sandbox
from aiplayer_world.geometry import Vec


class Source(NamedTuple):
    sandbox: Sandbox
    level: Level
    origin: Vec  # of `~` and of distances

    def in_dimension(self, dimension: str) -> "Source":
        """As in the game, the origin moves as a portal would move it."""
        origin = scaled(self.origin, self.level.dimension, dimension)
        return Source(self.sandbox, self.sandbox.levels[dimension], origin)
