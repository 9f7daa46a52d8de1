"""Where monsters could spawn around a place, and where a few torches would stop that.

They spawn only at block light 0. Servers do not keep a client's light up to date, so it is worked
out from the blocks. Sets of cells are the bits of one number.
"""

import math
import random
from collections.abc import Collection, Iterable
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, DOOR, EMPTY, FLOOR, HAZARD, SOLID, WATER, WET
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Pos
from aiplayer_world.light import FULL, TORCH, bits_of, optics
from aiplayer_world.opacity import full_cubes, opaque

STOREYS = 8  # blocks above and below the middle of an area

_MARGIN = FULL  # from which a lamp outside the area may shine in, and one cell to stop floods
_PASSING = ("fire", "soul_fire", "furnace", "blast_furnace", "smoker")  # they will go out
_MELTS = 2  # blocks from a torch, within which ice does
_TRIED, _FLOODS_PER_TICK = 96, 24  # sites for each torch
_OFF_THE_PATH = 2  # blocks from where the bot can stand, to a site that it may yet reach
_IN_THE_GRASS = 0.7  # the worth of a site where the torch takes the place of a plant or of snow
_SEEN_AS_LIT = 10  # a glow from which a lamp counts when torches are only spaced out


class _Habitat(NamedTuple):
    """By block state."""

    floors: NDArray[np.bool_]  # with a whole top face
    room: NDArray[np.bool_]  # for a monster's feet
    headroom: NDArray[np.bool_]


@cache
def _habitat(blocks: Blocks) -> _Habitat:
    def has_top(shape: Iterable[tuple[float, ...]]) -> bool:
        return sum((x1 - x0) * (z1 - z0) for x0, _, z0, x1, y1, z1 in shape if y1 == 1) >= 1

    def is_roomy(shape: Iterable[tuple[float, ...]]) -> bool:
        return not any(
            x0 < 0.8 and x1 > 0.2 and z0 < 0.8 and z1 > 0.2 for x0, _, z0, x1, _, z1 in shape
        )

    tops = np.array([has_top(shape) for shape in blocks.shapes])[blocks.shape_of]
    roomy = np.array([is_roomy(shape) for shape in blocks.shapes])[blocks.shape_of]
    cubes, dry = full_cubes(blocks), blocks.fluid == 0
    floors = (tops | blocks.mask(["soul_sand", "mud"])) & ~(cubes & ~opaque(blocks))
    return _Habitat(
        floors & ~blocks.mask(["bedrock", "ice", "unloaded"]), roomy & dry, ~cubes & dry
    )


class Lighting:
    """A square around a cell, as the blocks stand now. Closed caves in it are left out; and if it
    is `indoors`, so is all beyond a door or a window."""

    def __init__(self, grid: Grid, middle: Pos, radius: int, indoors: bool = False) -> None:
        (x, y, z), side, rise = middle, radius + _MARGIN, STOREYS + _MARGIN
        self._grid, self._middle, self._indoors = grid, middle, indoors
        self._box = Box((x - side, y - rise, z - side), (x + side + 1, y + rise + 1, z + side + 1))
        self._states = grid.terrain.region(self._box.low, self._box.high)
        self._flags = grid.materials.flags.take(self._states)
        _, depth, width = self._states.shape
        self._row: int = width
        self._layer: int = width * depth
        self._area = self._inset(_MARGIN)
        self._passes = self._where(optics(grid.data.blocks).passes) & self._inset(1)
        self._open = 0  # the area's cells that are joined to its middle
        self.spots = self.dark = 0  # where a monster could spawn with no lamps, and as it is

    def survey(self) -> Incremental[None]:
        blocks, layer = self._grid.data.blocks, self._layer
        room = bits_of(self._flags & SOLID == 0) if self._indoors else self._passes
        self._open = yield from self._fill(self._near(self._middle, 1), room & self._area)
        glow, lit = optics(blocks).glow.take(self._states), 0
        glow[blocks.mask(_PASSING).take(self._states)] = 0
        for level in range(FULL, 0, -1):
            lit = (self._spread(lit) | bits_of(glow == level)) & self._passes
        yield
        floors, feet, heads = map(self._where, _habitat(blocks))
        self.spots = floors << layer & feet & heads >> layer & self._open
        self.dark = self.spots & ~lit

    def cells(self, bits: int) -> list[Pos]:
        packed = np.frombuffer(bits.to_bytes(self._states.size // 8 + 1, "little"), np.uint8)
        found = np.flatnonzero(np.unpackbits(packed, bitorder="little"))
        x, y, z = self._box.low
        ups, souths, easts = (each.tolist() for each in np.unravel_index(found, self._states.shape))
        return [(x + dx, y + dy, z + dz) for dy, dz, dx in zip(ups, souths, easts, strict=True)]

    def cover(self, start: Pos, barred: Collection[Pos]) -> Incremental[list[Pos]]:
        """Sites for torches that light all that can be lit, for a bot that stands at `start`.

        The dark spot furthest out comes first, and gets the torch that lights most besides.
        """
        bare, grassy, awkward = yield from self._sites(start, barred)
        chosen: dict[Pos, int] = {}
        left, luck = self.dark, random.Random(0)
        for spot in sorted(self.cells(left), key=lambda at: -math.dist(at, self._middle)):
            if not left & self._bit(spot):
                continue
            reach = self._shine(spot)
            sites = self.cells(reach & (bare | grassy) or reach & awkward)
            best, most = None, 0.0
            for number, site in enumerate(_likeliest(sites, spot, luck)):
                worth = _IN_THE_GRASS if grassy & self._bit(site) else 1
                if (gain := worth * (self._shine(site) & left).bit_count()) > most:
                    best, most = site, gain
                if number % _FLOODS_PER_TICK == 0:
                    yield
            if best:
                chosen[best] = self._shine(best) & self.dark
                left &= ~chosen[best]
            else:
                left &= ~self._near(spot, 2)  # nor are its neighbours likely to be lit
                yield
        for site in sorted(chosen, key=lambda site: chosen[site].bit_count()):
            if not chosen[site] & ~reduce(or_, (chosen[s] for s in chosen if s != site), 0):
                del chosen[site]
        return list(chosen)

    def space_out(self, count: int, start: Pos, barred: Collection[Pos]) -> Incremental[list[Pos]]:
        """So many sites, or as many as there are, each as far from any other light as can be."""
        bare, grassy, _ = yield from self._sites(start, barred)
        sites = self.cells(bare if bare.bit_count() >= 4 * count else bare | grassy)
        lamps = self.cells(
            self._where(optics(self._grid.data.blocks).glow >= _SEEN_AS_LIT) & self._open
        )
        places, chosen = np.array(sites).reshape(-1, 3), list[Pos]()
        gaps = np.full(len(sites), np.inf)
        for light in lamps:
            gaps = np.minimum(gaps, np.linalg.norm(places - light, axis=1))
        for _ in range(min(count, len(sites))):
            nearest = np.linalg.norm(places - self._middle, axis=1)
            chosen.append(sites[int(np.argmax(gaps) if lamps or chosen else np.argmin(nearest))])
            gaps = np.minimum(gaps, np.linalg.norm(places - chosen[-1], axis=1))
        return chosen

    def _sites(self, start: Pos, barred: Collection[Pos]) -> Incremental[tuple[int, int, int]]:
        """Those that the bot can walk to, in the open air and in grass; and those near them."""
        grid, blocks, flags = self._grid, self._grid.data.blocks, self._flags
        closed = bits_of(grid.protection.closed_cells(self._box))
        ice = self._where(blocks.mask(["ice", "frosted_ice"]))
        for _ in range(_MELTS):
            ice = self._spread(ice)
        closed |= ice | reduce(or_, map(self._bit, barred), 0)
        floors = self._where(_habitat(blocks).floors) << self._layer
        sites = floors & bits_of(flags & (EMPTY | WET) == EMPTY) & self._open & ~closed
        air = self._where(blocks.mask(["air", "cave_air"]))
        walked = near = yield from self._walkable(start)
        for _ in range(_OFF_THE_PATH):
            near = self._spread(near)
        return sites & walked & air, sites & walked & ~air, sites & near & air

    def _walkable(self, start: Pos) -> Incremental[int]:
        """Roughly: by steps of one block up or down, through doors, up ladders and over water."""
        flags, layer = self._flags, self._layer
        free = bits_of((flags & (SOLID | HAZARD) == 0) | (flags & DOOR != 0)) & self._inset(2)
        held = bits_of(flags & FLOOR != 0) << layer | bits_of(flags & (CLIMB | WATER) != 0)
        body = free & free >> layer
        stands = body & held
        return (yield from self._fill(self._near(start, 1), stands | (body & stands << layer)))

    def _fill(self, seed: int, room: int) -> Incremental[int]:
        reached, before, steps = seed & room, 0, 0
        while reached != before:
            reached, before, steps = self._spread(reached) & room, reached, steps + 1
            if steps % (TORCH * _FLOODS_PER_TICK) == 0:
                yield
        return reached

    def _shine(self, pos: Pos) -> int:
        """What a torch here would light, which is also from where one would light this cell."""
        lit = self._bit(pos)
        for _ in range(TORCH - 1):
            lit = self._spread(lit) & self._passes
        return lit

    def _spread(self, bits: int) -> int:
        row, layer = self._row, self._layer
        return (
            bits | bits << 1 | bits >> 1 | bits << row | bits >> row | bits << layer | bits >> layer
        )

    def _near(self, pos: Pos, steps: int) -> int:
        return reduce(lambda bits, _: self._spread(bits), range(steps), self._bit(pos))

    def _bit(self, pos: Pos) -> int:
        x, y, z = (at - low for at, low in zip(pos, self._box.low, strict=True))
        inside = all(0 <= at < size for at, size in zip((y, z, x), self._states.shape, strict=True))
        return 1 << y * self._layer + z * self._row + x if inside else 0

    def _where(self, by_state: NDArray[np.bool_]) -> int:
        return bits_of(by_state.take(self._states))

    def _inset(self, by: int) -> int:
        cells = np.zeros(self._states.shape, np.bool_)
        cells[by:-by, by:-by, by:-by] = True
        return bits_of(cells)


def _likeliest(sites: list[Pos], spot: Pos, luck: random.Random) -> list[Pos]:
    """Most of them far from the spot, where a torch wastes least light on it."""
    if len(sites) <= _TRIED:
        return sites
    sites = sorted(sites, key=lambda at: -sum(abs(a - b) for a, b in zip(at, spot, strict=True)))
    far = 2 * _TRIED // 3
    return sites[:far] + luck.sample(sites[far:], _TRIED - far)
