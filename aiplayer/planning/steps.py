"""The steps that a plan is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

TABLE = "crafting_table"
FURNACE = "furnace"


@dataclass(frozen=True, slots=True)
class Batch:
    """One way of filling the grid, row by row, and how many times it is crafted."""

    cells: tuple[str | None, ...]
    width: int
    times: int


@dataclass(frozen=True, slots=True)
class Step:
    action: Literal["gather", "craft", "cook"]
    item: str
    count: int  # all that the step yields
    ticks: float = 0.0
    # gather: any of `accepts` counts as `item`, and `blocks` are the natural blocks that drop them
    tool: str | None = None
    accepts: frozenset[str] = frozenset()
    blocks: frozenset[str] = frozenset()
    underground: bool = False
    # craft and cook
    station: str | None = None
    consumes: Mapping[str, int] = field(default_factory=dict)
    batches: tuple[Batch, ...] = ()
    fuel: Mapping[str, int] = field(default_factory=dict)
    cook_ticks: int = 0  # per item

    def to_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {"action": self.action, "item": self.item, "count": self.count}
        if self.action == "gather":
            return shown | {"tool": self.tool}
        shown["consumes"] = dict(self.consumes)
        if self.action == "cook":
            shown["fuel"] = dict(self.fuel)
        return shown | {"station": self.station}
