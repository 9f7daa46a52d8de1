"""The steps that a plan is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from aiplayer_world.geometry import Pos

TABLE = "crafting_table"
FURNACE = "furnace"
BLAST_FURNACE = "blast_furnace"
SMOKER = "smoker"
CAMPFIRE = "campfire"
STONECUTTER = "stonecutter"
SMITHING_TABLE = "smithing_table"

StepKind = Literal["gather", "craft", "cook", "hunt", "fill", "withdraw"]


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
    action: StepKind
    item: str
    count: int  # all that the step yields
    ticks: float = 0.0
    # gather and hunt: any of `accepts` counts as `item`; `blocks` or `mobs` are what drops them
    tool: str | None = None  # in a hunt, shears mean that the mob is shorn and not killed
    accepts: frozenset[str] = frozenset()
    blocks: frozenset[str] = frozenset()
    underground: bool = False
    trip: float = 0.0  # ticks to the nearest source
    crop: bool = False  # taken only when ripe, and replanted
    mobs: frozenset[str] = frozenset()
    source: str | None = None  # fill: "water", "lava" or a mob
    chest: Pos | None = None  # withdraw
    wear: float = 0.0  # on the tool; 1 wears out a new one
    # craft and cook; a fill consumes its vessels
    station: str | None = None
    consumes: Mapping[str, int] = field(default_factory=dict)
    batches: tuple[Batch, ...] = ()
    fuel: Mapping[str, int] = field(default_factory=dict)
    cook_ticks: int = 0  # per item
    returns: Mapping[str, int] = field(default_factory=dict)  # as a cake leaves its buckets

    @property
    def origins(self) -> frozenset[str]:
        """The blocks, mobs or fluid that it has to find."""
        return self.blocks | self.mobs | frozenset(filter(None, [self.source]))

    def to_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {"action": self.action, "item": self.item, "count": self.count}
        match self.action:
            case "gather":
                return shown | {"tool": self.tool}
            case "hunt":
                return shown | {"tool": self.tool, "mobs": sorted(self.mobs)}
            case "fill":
                return shown | {"consumes": dict(self.consumes), "source": self.source}
            case "withdraw":
                return shown | {"chest": self.chest}
        shown["consumes"] = dict(self.consumes)
        if self.action == "cook":
            shown["fuel"] = dict(self.fuel)
        if self.returns:
            shown["returns"] = dict(self.returns)
        return shown | {"station": self.station}
