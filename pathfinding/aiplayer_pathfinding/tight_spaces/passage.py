"""Strides in a row, as the legs of a route."""

from collections.abc import Callable, Iterable

from aiplayer_pathfinding.astar.leg import Leg, Move
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.tight_spaces.clearance import Clearance, cells_under
from aiplayer_pathfinding.tight_spaces.fittings import BUBBLES, HOLDS, HOT, WEB, WIRE
from aiplayer_pathfinding.tight_spaces.latches import Latch
from aiplayer_pathfinding.tight_spaces.strides import Spot, Stride
from aiplayer_world.geometry import Pos
from aiplayer_world.motion import HEIGHT

_SHUNNED = BUBBLES | HOT | WEB | WIRE


class Passage(Move):
    """From one place where the body can stand and think to the next."""

    def __init__(self, strides: list[Stride]) -> None:
        self.strides = strides
        self.braves = any(s.leap or (s.start.kind | s.end.kind) & _SHUNNED for s in strides)

    def relies_on(self, ajar: Iterable[Latch]) -> set[Pos]:
        """Of the doors that were swung earlier and not yet put back, those that it counts on."""
        return {
            latch.door
            for latch in ajar
            if any(is_within(latch, s.start) or is_within(latch, s.end) for s in self.strides)
        }

    def passage(self, leg: Leg) -> list[Pos]:
        return []

    def is_open(self, grid: Grid) -> bool:
        room = Clearance(grid.data, grid.terrain)
        return all(room.stop_at(s.end.x, s.end.y, s.end.z, s.latches) for s in self.strides)


def passages(strides: list[Stride], is_rest: Callable[[Spot], bool]) -> list[Leg]:
    legs: list[Leg] = []
    run: list[Stride] = []
    for number, stride in enumerate(strides, 1):
        if run and (merged := _merged(run[-1], stride)):
            run[-1] = merged
        else:
            run.append(stride)
        if number == len(strides) or (is_rest(stride.end) and not stride.end.kind & HOLDS):
            legs.append(Leg(Passage(run), run[0].start.cell, stride.end.cell))
            run = []
    return legs


def is_within(latch: Latch, spot: Spot) -> bool:
    """Whether the body is in one of the thing's cells, or stands on it."""
    along, across = cells_under(spot.x), cells_under(spot.z)
    return any(
        x in along and z in across and y - HEIGHT < spot.y <= y + 1.5
        for (x, y, z), _ in latch.leaves
    )


def _merged(first: Stride, second: Stride) -> Stride | None:
    """A climb or a ride is one stride. A lift waits for nobody, so the way out is part of it."""
    if not first.vertical or first.latches != second.latches or first.start.y == first.end.y:
        return None
    if second.vertical and (first.end.y > first.start.y) == (second.end.y > second.start.y):
        higher = max(first, second, key=lambda stride: stride.low)
        return second._replace(start=first.start, low=higher.low, ceiling=higher.ceiling)
    if first.end.kind & BUBBLES and not first.end.kind & HOT:
        return second._replace(start=first.start._replace(kind=first.end.kind))
    return None
