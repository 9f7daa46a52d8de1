"""What the resolver is told about the bot and its surroundings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from aiplayer.planning.resolver.sources import COMMON_BLOCKS, Means, Source
from aiplayer_world.geometry import Pos

# Exploring for something of which none is in sight, on top of its typical distance.
SEARCH_TICKS = 1200
_LONG_SEARCH_TICKS = 6000  # when none is in the loaded chunks either


@dataclass(frozen=True, slots=True)
class Situation:
    inventory: Mapping[str, int] = field(default_factory=dict)
    stations: frozenset[str] = frozenset()  # placed nearby and usable
    # Ticks to the nearest, by block; infinite if a wide scan found none. None: there is no world.
    distances: Mapping[str, float] | None = None
    dimension: str = "overworld"
    chests: Mapping[Pos, Mapping[str, int]] = field(default_factory=dict)  # allowed, nearest first
    mobs: Mapping[str, float] = field(default_factory=dict)  # ticks to the nearest fair game
    wear: Mapping[str, int] = field(default_factory=dict)  # uses spent, over all held of a tool
    peaceful: bool = False
    # Measured ticks per item, by (action, item). They replace the estimates.
    pace: Mapping[tuple[str, str], float] = field(default_factory=dict)
    barred: frozenset[str] = frozenset()  # blocks, mobs and fluids that are not to be counted on
    shears_only: bool = False  # no sheep is to be killed for its wool

    def sees(self, name: str) -> bool:
        ticks = (self.distances or {}).get(name, inf)
        return ticks < inf or name in COMMON_BLOCKS or name in self.mobs

    def ticks_to(self, source: Source) -> float:
        if source.sought in self.mobs:
            return self.mobs[source.sought]
        if self.distances is None:
            return source.site.ticks
        search = 0 if source.origin in COMMON_BLOCKS else SEARCH_TICKS
        ticks = self.distances.get(source.origin, source.site.ticks + search)
        return ticks if ticks < inf else source.site.ticks + _LONG_SEARCH_TICKS

    def shares_dimension(self, source: Source) -> bool:
        """A server's own dimensions are taken for overworlds."""
        elsewhere = self.dimension in ("the_nether", "the_end")
        return source.site.dimension == (self.dimension if elsewhere else "overworld")

    def offers(self, source: Source) -> bool:
        if source.origin in self.barred or (self.peaceful and source.means is Means.FIGHT):
            return False
        if self.shears_only and source.means is Means.HUNT and source.item.endswith("_wool"):
            return False
        if source.colour:  # too rare to go looking for
            return self.sees(source.sought)
        return self.shares_dimension(source)
