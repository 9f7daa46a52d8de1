"""The search for ground to put a pen or a field on. Every site and level is priced in ticks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.blueprints.wants import Need, Wanted, needs_by_state, weeds
from aiplayer_pathfinding.blueprints.yard import HEADROOM, Yard, YardLayout, gate_spot
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FLOOR, HAZARD, SOLID
from aiplayer_pathfinding.sites.houses import ground_levels
from aiplayer_world.geometry import Face, Pos

Map = NDArray[np.float64]  # by [z, x]
# A row for each site: its origin, front and inlet, and the least and greatest x and z of its fence.
Table = NDArray[np.int32]

REACHED = 5  # blocks over the feet, of a log that can be struck
_DOWN, _UP = 16, 28  # blocks from the level of the place that it is to be near
_DEEPEST_DIP = 2
_FRONTS = (Face.SOUTH, Face.WEST, Face.NORTH, Face.EAST)  # by the quarter turns of `np.rot90`
_NEVER = 1e6
# Ticks for a block, with stone tools and the steps between.
_EARTH, _ROCK, _LEAF, _LOG, _HIGH_LOG, _FILL = 16, 30, 8, 6, 100, 12
_FETCHED = 30  # for a block of earth that the levelling does not yield
_GATE_AWAY = 4  # for each block that the gate is further off than the middle


class Wishes(NamedTuple):
    near: Pos
    radius: int
    block_away: float  # the ticks that it is worth to be one block nearer
    bucket: float  # the ticks to get a bucket of water; infinite if there is none to be had


class Sites:
    """The cheapest first. Whose the land is, and whether it can be walked to, is not known."""

    def __init__(self, layout: YardLayout, table: Table) -> None:
        self._layout, self._table = layout, table

    def __iter__(self) -> Iterator[Yard]:
        while len(self._table):
            (x, y, z, front, inlet, *_), self._table = self._table[0].tolist(), self._table[1:]
            yield Yard(self._layout, (x, y, z), Face(front), inlet)

    def rule_out(self, cells: Collection[Pos]) -> None:
        """Drop the sites that have one of these columns inside or under the fence."""
        x, _, z = np.array(list(cells)).T
        taken = np.zeros((np.ptp(z) + 1, np.ptp(x) + 1))
        taken[z - z.min(), x - x.min()] = 1
        sums, (west, north, east, south) = _running_sums(taken), self._table[:, 5:].T
        x0, x1 = (np.clip(edge - x.min(), 0, taken.shape[1]) for edge in (west, east + 1))
        z0, z1 = (np.clip(edge - z.min(), 0, taken.shape[0]) for edge in (north, south + 1))
        self._table = self._table[sums[z1, x1] - sums[z0, x1] - sums[z1, x0] + sums[z0, x0] == 0]


def find_sites(grid: Grid, layout: YardLayout, wishes: Wishes) -> Incremental[Sites]:
    (x, y, z), radius = wishes.near, wishes.radius
    land = _Land(grid, (x - radius, y - _DOWN, z - radius), (x + radius, y + _UP, z + radius))
    found = [(np.zeros(0), np.zeros((0, 9), np.int32))]
    for level in range(_DEEPEST_DIP + 1, 2 * _DOWN):
        if (land.height == level).any():
            yield
            prices = land.prices(level, layout.soil)
            found += (_priced(prices.turned(n), layout, _FRONTS[n], wishes) for n in range(4))
    yield
    costs, tables = map(np.concatenate, zip(*found, strict=True))
    return Sites(layout, tables[np.argsort(costs, kind="stable")])


def _running_sums(each: Map) -> Map:
    """At [i, j]: the sum over the rows before i and the columns before j."""
    return np.pad(each.cumsum(axis=0, dtype=np.float64).cumsum(axis=1), ((1, 0), (1, 0)))


@dataclass(frozen=True, slots=True)
class _Prices:
    """Of each column, for a floor at one level."""

    y: int
    x: Map
    z: Map
    clearing: Map
    filling: Map
    soil: Map  # for changing the floor to what the plants need
    earth: Map  # blocks of it that the levelling yields, less those that it takes
    rise: Map  # of the ground over the level
    flooding: Map  # 1 where a liquid would run in
    spring: Map  # 1 where the floor's layer has a source of water

    def turned(self, turns: int) -> "_Prices":
        maps = (getattr(self, name) for name in self.__slots__[1:])
        return _Prices(self.y, *(np.rot90(each, turns) for each in maps))


class _Land:
    def __init__(self, grid: Grid, low: Pos, high: Pos) -> None:
        self._grid, self._low = grid, low
        states = self._states = grid.terrain.region(low, high)
        self.height = ground_levels(grid, states)
        data, kinds, signs = grid.data, grid.materials, grid.protection.builds.signs
        self._dry = data.blocks.fluid == 0
        self._open = (weeds(data) | data.blocks.mask(["air", "cave_air"])) & self._dry
        self._ground = kinds.natural & ~kinds.foliage & (kinds.flags & (HAZARD | SOLID) == SOLID)
        soft = data.blocks.mask(data.block_tags["mineable/shovel"])
        self._digging = np.select(
            [kinds.wild_leaves & self._dry, self._open | signs.trunk, self._ground & soft],
            [_LEAF, 0, _EARTH],
            np.where(self._ground, _ROCK, _NEVER),
        )
        logs = signs.trunk[states]
        over = np.arange(len(states))[:, None, None] - self.height
        boughs = logs & ~(data.blocks.where("axis", "y"))[states]
        awkward = (logs & (over > REACHED)).sum(axis=0) + 2 * boughs.sum(axis=0)
        self._felling = _LOG * logs.sum(axis=0) + _HIGH_LOG * awkward
        self._z, self._x = np.indices(self.height.shape) + np.array(low[::-2])[:, None, None]

    def prices(self, level: int, soil: Wanted) -> _Prices:
        grid, dry, ground = self._grid, self._dry, self._ground
        blocks, signs = grid.data.blocks, grid.protection.builds.signs
        under, floor = self._states[level - 2 : level]
        room = self._states[level : level + HEADROOM]
        rise = (self.height - level).astype(np.float64)
        clearing = self._digging[room].sum(axis=0) + self._felling + _NEVER * (rise > HEADROOM)

        dip = np.maximum(-rise, 0)
        fillable = self._open | signs.trunk
        water = blocks.mask(["water"])[floor]
        sound = np.where(
            dip > 0,
            (fillable[floor] | water) & (ground[under] | fillable[under] & ~water),
            ground[floor] & ground[under] & (grid.materials.flags[floor] & FLOOR != 0),
        )
        filling = _FILL * dip + _NEVER * (~sound | (dip > _DEEPEST_DIP))
        changed = (needs_by_state(grid.data, soil)[floor] == Need.DIG) & (dip == 0)
        return _Prices(
            self._low[1] + level,
            self._x,
            self._z,
            clearing,
            filling,
            changed * (self._digging[floor] + _FILL),
            signs.earth[room].sum(axis=0) - dip - changed,
            rise,
            (~dry[room]).any(axis=0) | (blocks.fluid[floor] > 1),
            water & (blocks.fluid_level[floor] == 0),
        )


class _Origins:
    """Every origin of a yard on maps whose rows run across it, from its back to its gate."""

    def __init__(self, layout: YardLayout, shape: tuple[int, ...]) -> None:
        self._layout, self._margin = layout, max(layout.inlets.stop, 2) + 1
        self._rows = shape[0] - 2 * self._margin - layout.length
        self._columns = shape[1] - 2 * self._margin - layout.width

    def at(self, each: Map, across: int, along: int) -> Map:
        """The value at one spot of each yard."""
        return each[self._margin + along :, self._margin + across :][: self._rows, : self._columns]

    def total(self, each: Map, beyond: int) -> Map:
        """The sum over the inside of each, and so many spots more on every side."""
        sums, at, low = _running_sums(each), self.at, -beyond
        right, far = self._layout.width + beyond, self._layout.length + beyond
        return at(sums, right, far) - at(sums, low, far) - at(sums, right, low) + at(sums, low, low)


def _priced(prices: _Prices, layout: YardLayout, front: Face, wishes: Wishes) -> tuple[Map, Table]:
    origins, width, length = _Origins(layout, prices.x.shape), layout.width, layout.length
    at, total = origins.at, origins.total
    cost = total(prices.clearing, 2) + total(prices.filling, 1) + _NEVER * total(prices.flooding, 3)
    cost += total(prices.soil, 0) * len(layout.beds) / (width * length)
    cost += _FETCHED * np.maximum(-total(prices.earth, 1), 0)

    # The outer step of the porch is ground as it lies, so that the way to it is the way in.
    across, along = gate_spot(layout)
    for step in (along + 1, along + 2):
        cost += at(prices.clearing, across, step) + at(prices.filling, across, step)
    cost += _NEVER * (at(prices.rise, across, along + 2) != 0)

    inlet = _inlets(prices, layout, origins)
    if layout.springs:
        # The post over a spring is set on the ground before that is dug out.
        hollow = np.any([at(prices.rise, *spring) < 0 for spring in layout.springs], axis=0)
        cost += np.where(inlet, _EARTH * (inlet + length // 2), wishes.bucket + _NEVER * hollow)
    fits = cost < _NEVER

    x, y, z = wishes.near
    away = np.hypot(prices.x - x, prices.z - z)
    middle = at(away, width // 2, length // 2)
    cost += wishes.block_away * (middle + 2 * abs(prices.y - y))
    cost += _GATE_AWAY * (at(away, across, along) - middle)

    spots = (0, 0), (-1, -1), (width, length)
    xs, zs = ([at(each, *spot)[fits] for spot in spots] for each in (prices.x, prices.z))
    edges = [edge(both[1:], axis=0) for edge in (np.min, np.max) for both in (xs, zs)]
    table = np.broadcast_arrays(xs[0], prices.y, zs[0], front, inlet[fits], *edges)
    return cost[fits], np.stack(table, axis=1).astype(np.int32)


def _inlets(prices: _Prices, layout: YardLayout, origins: _Origins) -> Map:
    """How far behind the fence of each yard a channel would meet natural water, or else 0."""
    inlet = np.zeros_like(origins.at(prices.rise, 0, 0))
    passable, tight = inlet == 0, (prices.rise >= 0) | (prices.spring != 0)
    for behind in layout.inlets:
        line, along = layout.springs[0][0], -1 - behind
        inlet[(inlet == 0) & passable & (origins.at(prices.spring, line, along) != 0)] = behind
        passable &= origins.at(prices.clearing + prices.filling, line, along) < _NEVER
        for bank in (line - 1, line + 1):  # or it would spill
            passable &= origins.at(tight, bank, along)
    return inlet
