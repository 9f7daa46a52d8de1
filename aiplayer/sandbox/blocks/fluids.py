"""How water and lava flow, one block's turn at a time, by vanilla's rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from aiplayer_world.gamedata import LAVA, WATER, Blocks
from aiplayer_world.geometry import Pos
from aiplayer_world.opacity import full_cubes
from aiplayer_world.terrain import Terrain

# The `level` property: 0 is a source, 1 to 7 run ever thinner, and 8 is falling.
SOURCE, THINNEST, FALLING = 0, 7, 8
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
NO_SLOPE = 1000

# Without a collision box, but not washed away; and with one, but washed away.
_DAMS = (
    *("sugar_cane", "kelp", "kelp_plant", "seagrass", "bubble_column"),
    *("_portal", "_gateway", "_pressure_plate", "_banner", "_fence_gate", "powder_snow"),
)
_FLIMSY = ("_carpet", "lily_pad", "cocoa", "flower_pot")


@dataclass(frozen=True, slots=True)
class Flow:
    name: str
    delay_ticks: int
    thinning: int  # levels lost with each block
    slope_sight: int  # how far past the next block it finds a way down


@cache
def _tables(blocks: Blocks) -> tuple[bytes, bytes, bytes]:
    """By state: whether fluid may enter, which fluid may leave, and that fluid's level."""

    def ending(endings: tuple[str, ...]) -> list[str]:
        return [name for name in blocks.by_name if name.endswith(endings)]

    hollow = np.array([not boxes for boxes in blocks.shapes])[blocks.shape_of]
    loggable = blocks.where("waterlogged", "true") | blocks.where("waterlogged", "false")
    floods = hollow & ~loggable & ~blocks.mask(ending(_DAMS))
    floods |= blocks.mask(["snow", *ending(_FLIMSY)])
    fluid = np.where(full_cubes(blocks), 0, blocks.fluid).astype(np.uint8)
    return floods.tobytes(), fluid.tobytes(), blocks.fluid_level.astype(np.uint8).tobytes()


class Fluids:
    """`wash` is told of each block that water is about to replace, so that it may drop."""

    def __init__(self, terrain: Terrain, nether: bool, wash: Callable[[Pos, int], None]) -> None:
        self._terrain = terrain
        self._blocks = terrain.blocks
        self._wash = wash
        self._floods, self._fluid, self._level = _tables(terrain.blocks)
        lava = Flow("lava", 10, 1, 4) if nether else Flow("lava", 30, 2, 2)
        self._flows = {WATER: Flow("water", 5, 1, 4), LAVA: lava}

    def delay_ticks(self, state: int) -> int:
        """How long after a disturbance a block of fluid takes its turn; 0 for other blocks."""
        fluid = self._fluid[state]
        return self._flows[fluid].delay_ticks if fluid else 0

    def quench(self, pos: Pos, state: int) -> bool:
        """Harden lava that has water above or beside it. Returns whether it did."""
        if self._fluid[state] != LAVA:
            return False
        x, y, z = pos
        get = self._terrain.get
        touching = [get(x, y + 1, z), *(get(x + dx, y, z + dz) for dx, dz in SIDES)]
        if all(self._fluid[other] != WATER for other in touching):
            return False
        rock = "obsidian" if self._level[state] == SOURCE else "cobblestone"
        self._terrain.set(x, y, z, self._blocks.state(rock))
        return True

    def flow(self, pos: Pos) -> None:
        state = self._terrain.get(*pos)
        fluid, level = self._fluid[state], self._level[state]
        if not fluid:
            return
        if level != SOURCE:
            fed = self._fed_level(pos, fluid)
            if fed is None:
                self._terrain.set(*pos, self._blocks.air)
                return
            if fed != level:
                self._terrain.set(*pos, self._state(fluid, fed))
            level = fed
        if self._pour_down(pos, fluid):
            spreads = self._levels_beside(pos, fluid).count(SOURCE) >= 3
        else:
            spreads = level == SOURCE or not self._over_hole(pos, fluid)
        if spreads and level % FALLING + self._flows[fluid].thinning <= THINNEST:
            for side in self._downhill(pos, fluid):
                self._pour(side, fluid)

    def _state(self, fluid: int, level: int) -> int:
        return self._blocks.state(self._flows[fluid].name, level=str(level))

    def _levels_beside(self, pos: Pos, fluid: int) -> list[int]:
        x, y, z = pos
        states = (self._terrain.get(x + dx, y, z + dz) for dx, dz in SIDES)
        return [self._level[state] for state in states if self._fluid[state] == fluid]

    def _fed_level(self, pos: Pos, fluid: int) -> int | None:
        """The level that a block's neighbours keep up in it, if any."""
        x, y, z = pos
        levels = self._levels_beside(pos, fluid)
        if fluid == WATER and levels.count(SOURCE) >= 2:
            below = self._terrain.get(x, y - 1, z)
            if not self._floods[below] or self._is_source(below, fluid):
                return SOURCE
        if self._fluid[self._terrain.get(x, y + 1, z)] == fluid:
            return FALLING
        deepest = min((level if level < FALLING else SOURCE for level in levels), default=THINNEST)
        level = deepest + self._flows[fluid].thinning
        return level if level <= THINNEST else None

    def _is_source(self, state: int, fluid: int) -> bool:
        return self._fluid[state] == fluid and self._level[state] == SOURCE

    def _pour_down(self, pos: Pos, fluid: int) -> bool:
        below = pos[0], pos[1] - 1, pos[2]
        state = self._terrain.get(*below)
        if below[1] < self._terrain.min_y or not self._floods[state]:
            return False
        if fluid == LAVA and self._fluid[state] == WATER:
            self._terrain.set(*below, self._blocks.state("stone"))
            return True
        return self._pour(below, fluid)

    def _pour(self, pos: Pos, fluid: int) -> bool:
        """Fill a block that has no fluid yet. One that has will see to itself in its own turn."""
        state = self._terrain.get(*pos)
        if self._fluid[state] or (level := self._fed_level(pos, fluid)) is None:
            return False
        if fluid == WATER:
            self._wash(pos, state)
        self._terrain.set(*pos, self._state(fluid, level))
        return True

    def _over_hole(self, pos: Pos, fluid: int) -> bool:
        below = self._terrain.get(pos[0], pos[1] - 1, pos[2])
        return bool(self._floods[below]) or self._fluid[below] == fluid

    def _ways_on(self, pos: Pos, fluid: int) -> list[Pos]:
        x, y, z = pos
        return [
            (x + dx, y, z + dz)
            for dx, dz in SIDES
            if self._floods[state := self._terrain.get(x + dx, y, z + dz)]
            and not self._is_source(state, fluid)
        ]

    def _downhill(self, pos: Pos, fluid: int) -> list[Pos]:
        """The sides nearest to a way down; all open sides if there is none in sight."""
        sides = self._ways_on(pos, fluid)
        if all(self._fluid[self._terrain.get(*side)] for side in sides):
            return []
        distances = [self._slope_distance(side, pos, fluid) for side in sides]
        return [side for side, far in zip(sides, distances, strict=True) if far == min(distances)]

    def _slope_distance(self, start: Pos, origin: Pos, fluid: int) -> int:
        seen, ring = {origin, start}, {start}
        for distance in range(self._flows[fluid].slope_sight + 1):
            if distance:
                ring = {way for pos in ring for way in self._ways_on(pos, fluid)} - seen
                seen |= ring
            if any(self._over_hole(pos, fluid) for pos in ring):
                return distance
        return NO_SLOPE
