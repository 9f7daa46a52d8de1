"""The strides on offer from a spot, with the doors that they need swung and what they cost."""

import math
from collections.abc import Container, Iterator
from itertools import combinations, product

import numpy as np

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.cells import SOUTH, UP, index_in_section, section_box
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import WATER
from aiplayer_pathfinding.section_costs import wariness
from aiplayer_pathfinding.tight_spaces.clearance import (
    AS_FOUND,
    MIDDLE,
    Clearance,
    Latches,
    cells_under,
)
from aiplayer_pathfinding.tight_spaces.fine_steering import Strider
from aiplayer_pathfinding.tight_spaces.fittings import (
    BUBBLES,
    GROUND,
    HOLDS,
    HOT,
    SWIMMING,
    WEB,
    WIRE,
    fittings,
)
from aiplayer_pathfinding.tight_spaces.latches import (
    Latch,
    doors_wired_to,
    grip,
    latch_of,
    nearest_first,
)
from aiplayer_pathfinding.tight_spaces.passage import is_within
from aiplayer_pathfinding.tight_spaces.strides import (
    Spot,
    Stride,
    hinged_about,
    leaps_from,
    strides_from,
)
from aiplayer_world.geometry import Pos, Vec, centre
from aiplayer_world.motion import CROUCHING, EYE_HEIGHT, HEIGHT, PRONE, Motion
from aiplayer_world.switches import held_ticks, switchgear

_HAND_REACH = 3.5  # blocks; short of the arm's, for the body rests a little off its spot
_BOBBING = 0.45  # blocks; less than a slab
_LEVER_RANGE = 16  # blocks from a lever's door
_REACTION_TICKS, _BLOCKS_A_TICK = 6, 0.2  # on the way to a door that shuts by itself
# In nodes of the plain search, each of which takes about as long.
_SPOT_WORK, _COLUMN_WORK, _LEAP_WORK, _SECTION_WORK = 3, 3, 120, 15


class FineMoves:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._room = Clearance(grid.data, grid.terrain)
        self._sections: dict[Pos, tuple[bytes, bytes]] = {}
        self._switches: dict[Pos, list[Latch]] = {}
        self._latches: dict[Pos, Latch] = {}
        self._work = 0

    @property
    def work(self) -> int:
        return self._work + _COLUMN_WORK * self._room.read

    def may_apply(self, cell: Pos) -> bool:
        """Anywhere in the cell's section."""
        return 1 in self._section(cell)[0]

    def applies(self, cell: Pos) -> bool:
        return bool(self._section(cell)[0][index_in_section(cell)])

    def spot_in(self, cell: Pos) -> Spot | None:
        """Where a body is that the moves between whole cells have brought here."""
        cells, i = self._grid.at(cell)
        x, z = 10 * cell[0] + MIDDLE, 10 * cell[2] + MIDDLE
        for y in (cell[1] - 1 + cells.level[i] / 16, cell[1]):
            if found := self._room.stop_at(x, y, z, within=1 / 16):
                return Spot(x, found[1].y, z, found[1].kind)
        return None

    def spot_under(self, body: Vec) -> Spot | None:
        """The spot nearest to a body that may be anywhere."""
        x, y, z = body
        east, south = (
            [10 * math.floor(at) + tenths for tenths in (0, 3, 5, 7, 10)] for at in (x, z)
        )
        places = [(a, b) for a, b in product(east, south) if not (a % 5 and b % 5)]
        for a, b in sorted(places, key=lambda at: math.hypot(at[0] / 10 - x, at[1] / 10 - z)):
            held = self._room.stop_at(a, math.floor(y), b)
            found = self._room.stop_at(a, y, b, within=0.1)
            # A body that touches water bobs, even over a dry floor.
            bobs = held and held[1].kind & GROUND and y % 1 < _BOBBING
            if found := found or (held if held and (bobs or held[1].kind & HOLDS) else None):
                return Spot(a, found[1].y, b, found[1].kind)
        return None

    def is_plain(self, spot: Spot) -> bool:
        """Whether the moves between whole cells can go on from a spot of rest."""
        return self._grid.can_stand(spot.cell) and self.spot_in(spot.cell) == spot

    def is_rest(self, spot: Spot) -> bool:
        """Whether a route may end here."""
        if spot.latches or not spot.central or spot.kind & (BUBBLES | HOT | WEB | WIRE):
            return False
        if not spot.kind & GROUND:
            return self._grid.can_stand(spot.cell)
        found = self._room.stop_at(spot.x, spot.y, spot.z)
        return bool(found and found[0].ceiling - spot.y >= CROUCHING.height)

    def is_breathless(self, spot: Spot) -> bool:
        x, y, z = spot.cell
        dives = spot.kind & (SWIMMING | BUBBLES) == SWIMMING
        return dives and bool(self._grid.flags((x, y + 1, z)) & WATER)

    def moves(self, spot: Spot) -> Iterator[tuple[Stride, float]]:
        """Each stride from a spot, with its ticks."""
        self._work += _SPOT_WORK
        walks = strides_from(self._room, spot, spot.latches)
        found = [*walks, *self._with_a_swing(spot, walks)]
        if not spot.latches and self._grid.slowed == 1:  # leaps are tried out at the usual pace
            found += filter(self._lands, leaps_from(self._room, spot, walks))
        for stride in found:
            end = stride.end
            if stride.latches:
                kept = frozenset(each for each in stride.latches if self._outlasts(each, stride))
                stride = stride._replace(end=(end := end._replace(latches=kept)))
            if (toll := self._toll(end)) != costs.BLOCKED:
                # A lift carries the body off before it can shut the door.
                toll += costs.LEFT_OPEN * bool(end.kind & BUBBLES and stride.latches)
                yield (
                    stride,
                    stride.ticks() + toll / 2 + costs.DOOR * len(stride.latches - spot.latches),
                )

    def _toll(self, spot: Spot) -> int:
        cell = spot.cell
        if not (spot.latches or spot.central or self.applies(cell)):
            return costs.BLOCKED
        cells = ((x, cell[1], z) for x in cells_under(spot.x) for z in cells_under(spot.z))
        return max(self._section(each)[1][index_in_section(each)] for each in cells)

    def _with_a_swing(self, spot: Spot, walks: list[Stride]) -> Iterator[Stride]:
        """The strides that only swinging something, or swinging it back, makes possible."""
        room, known = self._room, {stride.end[:4] for stride in walks}
        near = sorted(set(map(self._latch, hinged_about(room, spot))))
        pairs = (pair for pair in combinations(near, 2) if _block_together(*pair))
        for change in map(frozenset, (*((each,) for each in near), *pairs)):
            self._work += _SPOT_WORK
            latches = spot.latches ^ change
            strides = [
                stride
                for stride in strides_from(room, spot, latches)
                if stride.end[:4] not in known or (stride.end.kind & BUBBLES and not latches)
            ]
            strides += self._in_place(spot, latches)
            if strides and self._can_work_all(spot, change):
                yield from (stride._replace(start=spot) for stride in strides)
        for latch in self._switches_near(spot.cell):
            taken = any(latch.door == other.door for other in spot.latches)
            if not taken and self._in_range(latch, spot) and self._can_work(spot, latch):
                latches = spot.latches | {latch}
                yield from (s._replace(start=spot) for s in strides_from(room, spot, latches))

    def _in_place(self, spot: Spot, latches: Latches) -> list[Stride]:
        """Shutting a door from within its cell, so that a route can end there."""
        found = None if latches else self._room.stop_at(spot.x, spot.y, spot.z)
        if found is None or not spot.central:
            return []
        end = Spot(spot.x, spot.y, spot.z, found[1].kind)
        return [Stride(spot, end, spot.y, found[0].ceiling, AS_FOUND)]

    def _latch(self, pos: Pos) -> Latch:
        if pos not in self._latches:
            self._latches[pos] = latch_of(self._grid.terrain, pos)
        return self._latches[pos]

    def _can_work_all(self, spot: Spot, latches: Latches) -> bool:
        """What is swung first, or is swung already, hides nothing."""
        swung = {pos for latch in spot.latches for pos, _ in latch.leaves}
        for latch in nearest_first(latches, spot.point):
            if not self._can_work(spot, latch, swung - {pos for pos, _ in latch.leaves}):
                return False
            swung.update(pos for pos, _ in latch.leaves)
        return True

    def _can_work(self, spot: Spot, latch: Latch, through: Container[Pos] = ()) -> bool:
        grid, (x, y, z) = self._grid, spot.point
        if switchgear(grid.data).plates[grid.terrain.get(*latch.handle)]:
            return spot.central and latch.handle == spot.cell and y < latch.handle[1] + 0.25
        found = self._room.stop_at(spot.x, y, spot.z, spot.latches)
        room = found[0].ceiling - y if found else HEIGHT
        eyes = EYE_HEIGHT if room >= HEIGHT else (CROUCHING if room >= 1.5 else PRONE).eye_height
        self._work += _SPOT_WORK
        return bool(
            grip(grid.data, grid.terrain, (x, y + eyes, z), latch.handle, _HAND_REACH, through)
        )

    def _in_range(self, latch: Latch, spot: Spot) -> bool:
        ticks = held_ticks(self._grid.terrain.name(latch.handle))
        blocks = _LEVER_RANGE if ticks is None else 1 + (ticks - _REACTION_TICKS) * _BLOCKS_A_TICK
        return _from_door(latch, spot) <= blocks

    def _outlasts(self, latch: Latch, stride: Stride) -> bool:
        """A thing stays swung while the body is in its cell, or on the way there from a switch."""
        if is_within(latch, stride.end):
            return True
        if latch.handle == latch.door or is_within(latch, stride.start):
            return False
        if held_ticks(self._grid.terrain.name(latch.handle)) is None:
            return self._in_range(latch, stride.end)
        return _from_door(latch, stride.end) < _from_door(latch, stride.start)

    def _lands(self, leap: Stride) -> bool:
        self._work += _LEAP_WORK
        strider = Strider(self._grid, leap)
        body = Motion(strider.start.x, leap.start.y, strider.start.z, vy=-0.0784, on_ground=True)
        return strider.lands(body)

    def _section(self, cell: Pos) -> tuple[bytes, bytes]:
        """For each cell, whether strides apply there, and the toll for entering it."""
        key = cell[0] >> 4, cell[1] >> 4, cell[2] >> 4
        if (known := self._sections.get(key)) is None:
            self._work += _SECTION_WORK
            grid, box = self._grid, section_box(key)
            states = grid.terrain.region(box.low, box.high).ravel()
            gear = switchgear(grid.data)
            near = (fittings(grid.data).fitted | gear.handles | gear.plates).take(states)
            for step in (1, SOUTH, UP, UP, UP):
                near[:-step] |= near[step:].copy()
                near[step:] |= near[:-step].copy()
            known = self._sections[key] = near.tobytes(), wariness(grid, box).tobytes()
        return known

    def _switches_near(self, cell: Pos) -> Iterator[Latch]:
        reach = math.ceil(_HAND_REACH)
        for key in product(*({(at - reach) >> 4, (at + reach + 1) >> 4} for at in cell)):
            for latch in self._switches_in((key[0], key[1], key[2])):
                if math.dist(latch.handle, cell) < _HAND_REACH + 2:
                    yield latch

    def _switches_in(self, key: Pos) -> list[Latch]:
        """Those of a section that swing what no hand can."""
        if key not in self._switches:
            data, terrain, gear = self._grid.data, self._grid.terrain, switchgear(self._grid.data)
            found = np.argwhere((gear.handles | gear.plates)[np.atleast_3d(terrain.section(*key))])
            switches = [
                (16 * key[0] + x, 16 * key[1] + y, 16 * key[2] + z) for y, z, x in found.tolist()
            ]
            self._work += _SECTION_WORK + _COLUMN_WORK * len(switches)
            self._switches[key] = [
                latch_of(terrain, door, switch)
                for switch in switches
                for door in sorted(doors_wired_to(data, terrain, switch))
                if not gear.by_hand[terrain.get(*door)]
                and not self._grid.blacklist.against(Act.USE, switch)
            ]
        return self._switches[key]


def _block_together(one: Latch, other: Latch) -> bool:
    """Trapdoors that are stacked, or doors that stand back to back."""
    (x, _, z), (ox, _, oz) = one.door, other.door
    return (x, z) == (ox, oz) or len(one.leaves) == len(other.leaves) == 2


def _from_door(latch: Latch, spot: Spot) -> float:
    x, y, z = spot.point
    return min(math.dist(centre(pos), (x, y + 0.9, z)) for pos, _ in latch.leaves)
