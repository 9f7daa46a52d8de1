"""What the resolver is told about the bot and its surroundings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from aiplayer.planning.sources import COMMON_BLOCKS, Source
from world.geometry import Pos

# Exploring for a block of which none is in sight, on top of its typical distance.
SEARCH_TICKS = 1200


@dataclass(frozen=True, slots=True)
class Situation:
    inventory: Mapping[str, int] = field(default_factory=dict)
    stations: frozenset[str] = frozenset()  # placed nearby and usable
    distances: Mapping[str, float] | None = None  # ticks to the nearest, by block; None: no world
    dimension: str = "overworld"
    chests: Mapping[Pos, Mapping[str, int]] = field(default_factory=dict)  # allowed, nearest first
    mobs: Mapping[str, float] = field(default_factory=dict)  # ticks to the nearest fair game
    wear: Mapping[str, int] = field(default_factory=dict)  # uses spent, over all held of a tool
    peaceful: bool = False
    # Measured ticks per item, by (action, item). They replace the estimates.
    pace: Mapping[tuple[str, str], float] = field(default_factory=dict)

    def ticks_to(self, source: Source) -> float:
        if self.distances is None:
            return source.site.ticks
        search = 0 if source.block in COMMON_BLOCKS else SEARCH_TICKS
        return self.distances.get(source.block, source.site.ticks + search)

    def offers(self, source: Source) -> bool:
        """Whether the block occurs here. A server's own dimensions are taken for overworlds."""
        elsewhere = self.dimension in ("the_nether", "the_end")
        return source.site.dimension == (self.dimension if elsewhere else "overworld")
