"""The steps that a plan is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from typing import TYPE_CHECKING, Any

from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

if TYPE_CHECKING:
    from aiplayer.planning.resolver.sources import Source

TABLE = "crafting_table"
FURNACE = "furnace"
BLAST_FURNACE = "blast_furnace"
SMOKER = "smoker"
CAMPFIRE = "campfire"
STONECUTTER = "stonecutter"
SMITHING_TABLE = "smithing_table"


@dataclass(frozen=True, slots=True)
class Batch:
    """One way of filling the grid, row by row, and how many times it is crafted.

    At a stonecutter or a smithing table, `cells` are the input slots in order.
    """

    cells: tuple[str | None, ...]
    width: int
    times: int


@dataclass(frozen=True, slots=True)
class Step:
    action: str
    item: str
    count: int  # all that the step yields
    ticks: float = 0.0
    # Of a raw material: the source whose offer it takes up, and where that is found.
    source: "Source | None" = None
    dimension: str | None = None
    # Any of `accepts` counts as `item`; `blocks` or `mobs` are what drops them.
    tool: str | None = None
    lent: Stack | None = None  # in place of `tool`: the owner's own, named or enchanted
    accepts: frozenset[str] = frozenset()
    blocks: frozenset[str] = frozenset()
    underground: bool = False
    sought: str | None = None  # the one of its origins that the trip is to
    trip: float = 0.0  # ticks to the nearest source
    mobs: frozenset[str] = frozenset()
    origin: str | None = None  # what it goes to, if it takes no blocks or mobs: water, a cow
    chest: Pos | None = None  # withdraw
    wear: float = 0.0  # on the tool; 1 wears out a new one, or what is left of a lent one
    digs: Mapping[str, float] = field(default_factory=dict)  # the blocks broken, tunnels and all
    # craft and cook; a source may consume things too, as buckets
    station: str | None = None
    consumes: Mapping[str, int] = field(default_factory=dict)
    batches: tuple[Batch, ...] = ()
    fuel: Mapping[str, int] = field(default_factory=dict)
    cook_ticks: int = 0  # per item
    returns: Mapping[str, int] = field(default_factory=dict)  # a cake's buckets, a tunnel's stone

    @property
    def wields(self) -> str | None:
        """The item of its tool, whoever's that is."""
        return self.lent.item if self.lent else self.tool

    @property
    def origins(self) -> frozenset[str]:
        """The blocks, mobs or fluid that it has to find."""
        return self.blocks | self.mobs | frozenset(filter(None, [self.origin]))

    @property
    def tunnels(self) -> bool:
        """Whether it digs through rock to what it seeks."""
        return not self.blocks.issuperset(self.digs)

    def part(self, count: int) -> "Step":
        """So many items of a step that uses nothing up, with their share of its time and wear."""
        share = count / self.count
        digs = {block: dug * share for block, dug in self.digs.items()}
        returns = {item: ceil(number * share) for item, number in self.returns.items()}
        ticks, wear = self.ticks * share, self.wear * share
        return replace(self, count=count, ticks=ticks, wear=wear, digs=digs, returns=returns)

    def to_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {"action": self.action, "item": self.item, "count": self.count}
        if self.source:
            return shown | self.source.shown(self)
        if self.action == "withdraw":
            return shown | {"chest": self.chest}
        shown["consumes"] = dict(self.consumes)
        if self.action == "cook":
            shown["fuel"] = dict(self.fuel)
        if self.returns:
            shown["returns"] = dict(self.returns)
        return shown | {"station": self.station}
