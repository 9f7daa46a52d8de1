"""How the bot goes about its work."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from aiplayer_world.landmarks import HOME_RADIUS


class Sight(StrEnum):
    SCAN = "scan"  # buried ore is read from chunk data
    VISIBLE = "visible"  # only ore that has been in line of sight


@dataclass(slots=True)
class Tuning:
    """How the bot goes about its work on one server. It may give up scanning by itself."""

    sight: Sight = Sight.SCAN
    scan_radius: int = 100
    home_radius: int = HOME_RADIUS
    tidy: bool = True  # with nothing to do, it replants, covers its shafts and goes indoors
    false_ores: int = 0
    silent_digs: bool = False  # this server sends the digger no block update
    wary: bool = False  # monsters have taught it to make a sword before any job
    # Measured ticks for one item, by action and item, with the blocks or mobs that it came from.
    pace: dict[tuple[str, str], tuple[float, frozenset[str]]] = field(default_factory=dict)
    on_scan_abandoned: list[Callable[[], None]] = field(default_factory=list)
