"""The doors, hatches and gates that the bot has swung, and has yet to see to."""

from dataclasses import dataclass, field

from aiplayer_pathfinding.tight_spaces.latches import Latch
from aiplayer_world.geometry import Pos


@dataclass(slots=True, eq=False)
class SwungDoors:
    ajar: dict[Latch, bool] = field(default_factory=dict)  # each with whether it was open or on
    told_of: dict[Latch, Pos] = field(default_factory=dict)  # given up, each with from where
    switched: tuple[Pos, Pos] | None = None  # a door that shuts itself, and the step before it
    flinched: Pos | None = None  # the door at which danger last broke in
