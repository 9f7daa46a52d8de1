"""The terrain as flat byte grids, one per section, which is all that a search reads."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pathfinding import costs
from pathfinding.blacklist import Act, Blacklist
from pathfinding.bounds import Bounds, cube
from pathfinding.builds import YARD, Marks
from pathfinding.costs import ANY_DIG, BLOCKED
from pathfinding.materials import (
    ASKEW,
    CLIMB,
    CURRENT,
    DOOR,
    EMPTY,
    FALLS,
    FLOOR,
    HAZARD,
    LAVA,
    PERCH,
    SLOW,
    SOLID,
    TILLED,
    WATER,
    materials,
)
from world.gamedata import GameData
from world.geometry import Pos
from world.inventory import Stack
from world.landmarks import Landmarks
from world.physics import WIDTH, Motion
from world.terrain import Terrain

# Each grid has a margin from its neighbours, so that no move ever reads two grids.
_SIDE, _BELOW, _ABOVE = 2, 5, 8
EAST = 1
SOUTH = 16 + 2 * _SIDE
UP = SOUTH * SOUTH
_SHAPE = (_BELOW + 16 + _ABOVE, SOUTH, SOUTH)
CORNER = _BELOW * UP + _SIDE * SOUTH + _SIDE  # the index of the section's own first cell

_T = TypeVar("_T", bound=np.generic)

_MOST_CACHED = 160  # grids of 58 kB each
_LONGEST_FALL = 40
_COOKERS = ("furnace", "smoker", "campfire")  # no route breaks one: it may be at work
_TRAIL_TOLL = 120  # for breaking a floor that the way home runs over


@dataclass(frozen=True, slots=True)
class Cells:
    kind: bytes  # material flags
    clear: bytes  # ticks to make the cell passable, or BLOCKED
    top: bytes  # the same for the highest cell of a passage: BLOCKED too if gravel would fall in
    toll: bytes  # extra ticks for having one's feet here, or BLOCKED if nothing holds them
    level: bytes  # where feet rest here, in sixteenths: 16 on a whole block, 8 on a slab
    # The blocks fallen from a cell, and onto what.
    shaft: Callable[[int], tuple[int, int]] = field(compare=False)
    has_door: bool


class Grid:
    """The bot's view of where it may stand and what it may break."""

    def __init__(
        self,
        data: GameData,
        terrain: Terrain,
        blacklist: Blacklist,
        landmarks: Landmarks | None = None,
    ) -> None:
        self.data = data
        self.terrain = terrain
        self.blacklist = blacklist
        self.materials = materials(data)
        self._flags = self.materials.flags.data  # gives plain ints, unlike numpy, and faster
        self.own: set[Pos] = set()  # blocks that the bot placed
        self.scaffolding: dict[Pos, Pos] = {}  # those to take away, each with where it then stood
        self.timber: set[Pos] = (
            set()
        )  # logs of trees being felled: a stump no longer looks like one
        self.bounds = Bounds(data, terrain, self.own, landmarks or Landmarks())
        self.kept: set[Pos] = set()  # floors of the bot's own stairs and tunnels
        self.spare_blocks = 0
        self.leaning = False
        self.built = 0  # grids made so far: searches count them against their budget
        self._cache: dict[Pos, Cells] = {}
        self._nearness: dict[tuple[int, int], dict[int, Marks | None]] = {}
        self._revision = blacklist.revision(), self.bounds.revision()
        self._by_sight = False
        self.tools: tuple[Stack, ...] = ()
        self._costs = costs.clearing_costs(data, ())
        terrain.block_listeners.append(self._block_changed)
        terrain.column_listeners.append(self._column_changed)

    def prepare(self, tools: tuple[Stack, ...], spare_blocks: int, by_sight: bool = False) -> None:
        """Take account of what the bot carries, and of bans that began or ended."""
        self.spare_blocks = spare_blocks
        if by_sight != self._by_sight:
            self._by_sight = by_sight
            self._cache.clear()
        if {tool.item for tool in tools} != {tool.item for tool in self.tools}:
            self._costs = costs.clearing_costs(self.data, tools)
            self._cache.clear()
        self.tools = tools
        for pos, station in self.bounds.landmarks.stations.items():
            if pos not in self.own and self.terrain.name(pos) == station:
                self.claim(pos)
        if self._revision != (revision := (self.blacklist.revision(), self.bounds.revision())):
            self._revision = revision
            self._cache.clear()

    def lean_on_builds(self, allowed: bool) -> None:
        """Whether scaffolding may stand beside a build: under the sky, and on no field."""
        if allowed != self.leaning:
            self.leaning = allowed
            self._cache.clear()

    def claim(self, pos: Pos) -> None:
        self.own.add(pos)
        self._forget(pos)
        self._look_for_builds(pos)

    def off_limits(self, pos: Pos, nearness: int = YARD) -> str | None:
        """Why a cell is not the bot's to dig or fill: "protected", "refused" or "built"."""
        if closed := self.bounds.closed(pos):
            return closed
        x, y, z = pos
        near = self._near_builds((x >> 4, y >> 4, z >> 4))
        return "built" if near is not None and near[_index(pos)] >= nearness else None

    def keep(self, floor: Pos) -> None:
        if floor not in self.kept:
            self.kept.add(floor)
            self._forget(floor)

    def section(self, key: Pos) -> Cells:
        cells = self._cache.get(key)
        if cells is None:
            if len(self._cache) >= _MOST_CACHED:
                del self._cache[next(iter(self._cache))]
            cells = self._cache[key] = self._build(key)
            self.built += 1
        return cells

    def at(self, pos: Pos) -> tuple[Cells, int]:
        x, y, z = pos
        return self.section((x >> 4, y >> 4, z >> 4)), _index(pos)

    def flags(self, pos: Pos) -> int:
        x, y, z = pos
        return self._flags[self.terrain.get(x, y, z)]

    def can_stand(self, pos: Pos) -> bool:
        """Whether the body fits here as things are, with something to hold it up."""
        cells, i = self.at(pos)
        return cells.toll[i] != BLOCKED and cells.clear[i] == cells.clear[i + UP] == 0

    def may_clear(self, pos: Pos) -> bool:
        cells, i = self.at(pos)
        return cells.clear[i] != BLOCKED

    def may_fill(self, pos: Pos) -> bool:
        cells, i = self.at(pos)
        return bool(cells.kind[i] & EMPTY)

    def footing(self, motion: Motion) -> Pos:
        """The cell that the body counts as standing in: at an edge, the one that holds it up."""
        x, z, half = motion.x, motion.z, WIDTH / 2
        y = math.floor(motion.y + 0.8) if motion.on_ground else math.floor(motion.y)
        centre = (math.floor(x), y, math.floor(z))
        if self.can_stand(centre):
            return centre
        corners = [
            (math.floor(x + dx), y, math.floor(z + dz))
            for dx in (-half, half)
            for dz in (-half, half)
        ]
        corners.sort(key=lambda cell: math.hypot(cell[0] + 0.5 - x, cell[2] + 0.5 - z))
        bobbing = (centre[0], y - 1, centre[2])
        return next((cell for cell in [*corners, bobbing] if self.can_stand(cell)), centre)

    def _build(self, key: Pos) -> Cells:
        low, high = _corners(key)
        states = self.terrain.region(low, high).ravel()
        if self._by_sight:
            states = self._unseen_as_rock(states, key[1])
        flags, clear = self.materials.flags.take(states), self._costs.take(states)
        for i in _indexes(self.own, low):
            if not self.data.blocks.name(states[i]).endswith(_COOKERS):
                flags[i] |= PERCH
                clear[i] = min(clear[i], 30)
        for i in _indexes(self.kept, low):
            if 0 < clear[i] < BLOCKED:
                clear[i] = min(int(clear[i]) + _TRAIL_TOLL, ANY_DIG)

        solid, falls = flags & SOLID != 0, flags & FALLS != 0
        liquid = self.data.blocks.fluid.take(states) != 0
        leaks = _beside(liquid) | _shifted(liquid, UP)
        # Gravel that hangs over a hollow falls at the first touch, and takes its column along.
        hanging = falls & _shifted(~solid, -UP)
        for _ in range(3):
            hanging |= falls & _shifted(hanging, -UP)
        flags[hanging] &= ~np.uint16(FLOOR)
        hazard = flags & HAZARD != 0
        spared = self._spare(key, flags)
        spared |= self._banned(Act.DIG, low)
        clear[(solid & (leaks | _beside(hanging) | spared)) | (hazard & ~solid)] = BLOCKED
        top = clear.copy()
        top[solid & _shifted(falls, UP)] = BLOCKED

        toll = _tolls(flags, hazard, self.bounds.dangerous_cells(low, _SHAPE).ravel())
        toll[self._banned(Act.WALK, low)] = BLOCKED
        height = self.materials.height.take(states)
        level = np.where(_shifted(flags, -UP) & FLOOR, _shifted(height, -UP), 16)
        level += height * ~solid  # a carpet, or thin snow
        return Cells(
            flags.astype(np.uint8).tobytes(),
            clear.tobytes(),
            top.tobytes(),
            toll.tobytes(),
            level.tobytes(),
            partial(self._shaft, low),
            bool((flags & DOOR).any()),
        )

    def _spare(self, key: Pos, flags: NDArray[np.uint16]) -> NDArray[np.bool_]:
        """The cells that are not the bot's to dig. Those that it may not fill lose their EMPTY."""
        spared = unfilled = self.bounds.closed_cells(_corners(key)[0], _SHAPE).ravel()
        if (near := self._near_builds(key)) is not None:
            built = near != 0
            spared = spared | (built & (flags & PERCH == 0))
            if self.leaning:
                roofs = flags & (SOLID | PERCH) == SOLID
                roofed = np.any([_shifted(roofs, rise * UP) for rise in range(1, _ABOVE)], axis=0)
                built &= roofed | _shifted(flags & TILLED != 0, -UP)
            unfilled = unfilled | built
        flags[unfilled] &= ~np.uint16(EMPTY)
        return spared

    def _near_builds(self, key: Pos) -> Marks | None:
        known = self._nearness.setdefault((key[0], key[2]), {})
        if key[1] not in known:
            near = self.bounds.builds.nearness(*_corners(key))
            known[key[1]] = None if near is None else near.ravel()
        return known[key[1]]

    def _unseen_as_rock(self, states: NDArray[np.uint16], level: int) -> NDArray[np.uint16]:
        """Buried ore is not for the bot to know, and anti-xray invents it anyway."""
        free = self.materials.flags.take(states) & SOLID == 0
        exposed = _beside(free) | _shifted(free, UP) | _shifted(free, -UP)
        rock = np.uint16(self.data.blocks.state("stone" if level >= 0 else "deepslate"))
        return np.where(self.materials.disguises.take(states) & ~exposed, rock, states)

    def _shaft(self, low: Pos, i: int) -> tuple[int, int]:
        """A long fall leaves the section's grid, so this reads the terrain itself."""
        x, y, z = low[0] + i % SOUTH, low[1] + i // UP, low[2] + i % UP // SOUTH
        get, flags_of = self.terrain.get, self._flags
        for depth in range(1, _LONGEST_FALL):
            if not (flags := flags_of[get(x, y - depth, z)]):
                continue
            if flags & (SOLID | HAZARD | CLIMB):
                return depth - 1, 0 if flags & TILLED else flags
            if flags & WATER:
                # Water only one deep may be crossed within a tick, before it breaks the fall.
                deep = self.flags((x, y - depth - 1, z)) & (WATER | CURRENT | HAZARD) == WATER
                return depth, flags if deep else 0
        return _LONGEST_FALL, 0

    def _banned(self, act: Act, low: Pos) -> NDArray[np.bool_]:
        banned = np.zeros(_SHAPE, np.bool_)
        for ban in self.blacklist.bans(act):
            if ban.stand is None:
                x, y, z = cube(ban.target, ban.radius, low)
                banned[y, z, x] = True
        return banned.ravel()

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        if old == new:
            return
        self._forget(pos)
        blocks, telling = self.data.blocks, self.bounds.builds.signs.telling
        if blocks.type_of[old] != blocks.type_of[new]:  # and not a furnace lit, or a door opened
            self.own.discard(pos)
            self.kept.discard(pos)
            self.timber.discard(pos)
            self.scaffolding.pop(pos, None)
            if telling[old] or telling[new]:
                self._look_for_builds(pos)

    def _look_for_builds(self, pos: Pos) -> None:
        if self.bounds.builds.look_again(pos):
            for cx, sy, cz in product(*(range((at >> 4) - 1, (at >> 4) + 2) for at in pos)):
                self._nearness.get((cx, cz), {}).pop(sy, None)
                self._cache.pop((cx, sy, cz), None)

    def _forget(self, pos: Pos) -> None:
        x, y, z = pos
        for sx in {(x - _SIDE) >> 4, (x + _SIDE) >> 4}:
            for sy in {(y - _ABOVE) >> 4, (y + _BELOW) >> 4}:
                for sz in {(z - _SIDE) >> 4, (z + _SIDE) >> 4}:
                    self._cache.pop((sx, sy, sz), None)

    def _column_changed(self, cx: int, cz: int) -> None:
        for key in [key for key in self._cache if abs(key[0] - cx) < 2 and abs(key[2] - cz) < 2]:
            del self._cache[key]
        for column in product(range(cx - 1, cx + 2), range(cz - 1, cz + 2)):
            self.bounds.builds.forget_column(*column)
            self._nearness.pop(column, None)


def _corners(key: Pos) -> tuple[Pos, Pos]:
    low = (key[0] * 16 - _SIDE, key[1] * 16 - _BELOW, key[2] * 16 - _SIDE)
    return low, (low[0] + SOUTH, low[1] + _SHAPE[0], low[2] + SOUTH)


def _index(pos: Pos) -> int:
    return CORNER + (pos[1] & 15) * UP + (pos[2] & 15) * SOUTH + (pos[0] & 15)


def _tolls(
    flags: NDArray[np.uint16], hazard: NDArray[np.bool_], dreaded: NDArray[np.bool_]
) -> NDArray[np.uint8]:
    below = _shifted(flags, -UP)
    water, lava = flags & WATER != 0, flags & LAVA != 0
    toll = np.zeros(len(flags), np.uint8)
    if water.any():
        toll[water] = costs.SWIM - costs.STEP
        toll[_shifted(water, UP)] += 25
        toll[flags & CURRENT != 0] += 25
    if (shunned := hazard | (flags & ASKEW != 0)).any():
        toll[_beside(shunned | _shifted(shunned, -UP) | _shifted(shunned, UP))] += costs.BERTH
        toll[_beside(lava | _shifted(lava, -UP))] += 60
    toll[(flags & CLIMB != 0) & (below & FLOOR == 0)] += 4
    toll[below & SLOW != 0] += 4
    toll[dreaded] += costs.DANGER
    toll[below & TILLED != 0] = costs.TILLED
    toll[(below & FLOOR == 0) & (flags & (WATER | CLIMB) == 0)] = BLOCKED
    return toll


def _shifted(cells: NDArray[_T], offset: int) -> NDArray[_T]:
    """For each cell, the value `offset` cells further on."""
    out = np.zeros_like(cells)
    if offset > 0:
        out[:-offset] = cells[offset:]
    else:
        out[-offset:] = cells[:offset]
    return out


def _beside(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    out = np.zeros_like(cells)
    out[SOUTH:-SOUTH] = cells[: -2 * SOUTH] | cells[2 * SOUTH :]
    out[EAST:-EAST] |= cells[: -2 * EAST] | cells[2 * EAST :]
    return out


def _indexes(places: set[Pos], low: Pos) -> list[int]:
    x0, y0, z0 = low
    return [
        (y - y0) * UP + (z - z0) * SOUTH + x - x0
        for x, y, z in places
        if 0 <= y - y0 < _SHAPE[0] and 0 <= x - x0 < SOUTH and 0 <= z - z0 < SOUTH
    ]
