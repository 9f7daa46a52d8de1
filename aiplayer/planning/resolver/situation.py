"""What the resolver is told about the bot and its surroundings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from aiplayer.planning.resolver.methods import Method
from aiplayer.planning.resolver.sources import Offer
from aiplayer_world.digging import USUAL, DigStats
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import SILK_TOUCH

# Exploring for something of which none is in sight, on top of its typical distance.
SEARCH_TICKS = 1200
_LONG_SEARCH_TICKS = 6000  # when none is in the loaded chunks either
_AT_HAND_TICKS = 60
FEW_BLOCKS_TICKS = 400  # to what lies a few blocks off, be it in rock


@dataclass(frozen=True, slots=True)
class LentTool:
    """One that is named or enchanted. A plain one is in the inventory, whoever's it is."""

    stack: Stack  # its variant
    blocks: float  # that it is likely to break before it is put aside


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
    shorn: frozenset[str] = frozenset()  # to come off a sheep: dyed, but made of nothing else
    everywhere: frozenset[str] = frozenset()  # blocks that count as seen, with no distance given
    visited: frozenset[str] = frozenset()  # sources that earlier steps have made the trip to
    climb: float = 0  # ticks from a mine to the surface and down again
    # By ore, where that has to be found by sight: the blocks that are dug for each.
    rock_per_ore: Mapping[str, float] = field(default_factory=dict)
    # By ore that is sought far above the bot: the ticks to dig up to it and come down again.
    overhead: Mapping[str, float] = field(default_factory=dict)
    spoil: bool = False  # a plan that is made anew after each step may count on a tunnel's stone
    lent_tools: tuple[LentTool, ...] = ()
    dig_stats: DigStats = USUAL  # with lasting effects counted in

    @property
    def has_silk_touch(self) -> bool:
        return any(lent.stack.enchantment(SILK_TOUCH) > 0 for lent in self.lent_tools)

    def sees(self, name: str) -> bool:
        ticks = (self.distances or {}).get(name, inf)
        return ticks < inf or name in self.everywhere or name in self.mobs

    def ticks_to(self, offer: Offer) -> float:
        if offer.sought in self.mobs:
            return self.mobs[offer.sought]
        if self.distances is None:
            return offer.site.ticks
        site = offer.site
        search = 0 if site.everywhere or offer.is_ore else SEARCH_TICKS
        search += round(self.overhead.get(offer.origin, 0))
        ticks = self.distances.get(offer.origin, site.ticks + search)
        ticks = ticks if ticks < inf else site.ticks + _LONG_SEARCH_TICKS
        return ticks if site.underground or ticks < _AT_HAND_TICKS else max(ticks, self.climb)

    def shares_dimension(self, offer: Offer) -> bool:
        """A server's own dimensions are taken for overworlds."""
        elsewhere = self.dimension in ("the_nether", "the_end")
        return offer.site.dimension == (self.dimension if elsewhere else "overworld")

    def may_follow(self, method: Method) -> bool:
        shorn = self.shorn
        return method.recipe.result not in shorn or any(want <= shorn for want, _ in method.needs)

    def allows(self, offer: Offer) -> bool:
        if offer.origin in self.barred or offer.source.hindrance(offer, self):
            return False
        return self.sees(offer.variant) if offer.variant else self.shares_dimension(offer)
