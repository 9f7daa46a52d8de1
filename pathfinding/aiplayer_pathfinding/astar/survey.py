"""Pricing many targets at once: walk as far as the open air goes, then dig the rest."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.astar.routes import plan_dig
from aiplayer_pathfinding.astar.search import Incremental, Search
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.costs import FOLIAGE, JUMP_UP, STEP
from aiplayer_pathfinding.goals import rock_prices
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import WATER
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import Pos

_MOST_NODES = 6_000
_BATCH = 250
# A flood is given up after so many nodes without headway, for each tick of the best offer: a cave
# may save much on deep ore, but nothing saves much on stone under the turf.
_PATIENCE, _LEAST_PATIENCE = 2, 500
_CHECKED = 24  # blocks; on a longer way, a pool is passed at little cost
_NO_WAY = 2_000.0  # ticks
_ROUNDABOUT = 3  # times as long: a dig cannot begin on the ground of a build


class Quote(NamedTuple):
    """For each target: the ticks to get at it, and the place where the walking ends."""

    ticks: NDArray[np.float32]
    entries: NDArray[np.int64]


def survey(
    grid: Grid,
    start: Pos,
    targets: NDArray[np.int64],
    exposed: NDArray[np.bool_],
    handicaps: NDArray[np.float32],
) -> Incremental[Quote]:
    """Flood outwards from `start` for as long as more walking may better the cheapest target."""
    search = Search(grid, start, FOLIAGE)
    offers = _Offers(grid, start, targets, exposed, handicaps)
    batch: dict[Pos, float] = {}
    size = headway_at = 0
    for node in search.visit(None):
        if node is None:
            yield
            continue
        walked = batch[search.pos(node)] = search.cost[node]
        size += 1
        if len(batch) >= min(_BATCH, size // 2 + 20):
            if offers.take(batch):
                headway_at = size
            batch = {}
            stale = size - headway_at >= max(_LEAST_PATIENCE, _PATIENCE * offers.best)
            if stale or size >= _MOST_NODES or walked >= offers.best:
                break
    offers.take(batch)
    if size >= _BATCH:
        yield  # the search for a route comes next
    return offers.quote


def detour(grid: Grid, entry: Pos, target: Pos, quoted: float) -> Incremental[float]:
    """The ticks that water or lava add to a dig, which `survey` prices as if through plain rock."""
    low, high = np.minimum(entry, target) - 1, np.maximum(entry, target) + 2
    if (high - low).max() > _CHECKED:
        return 0.0
    states = grid.terrain.region(tuple(low.tolist()), tuple(high.tolist()))
    if not grid.data.blocks.fluid.take(states).any():
        return 0.0
    route = yield from plan_dig(grid, entry, replace(work_goal(grid, target, Act.DIG), buried=True))
    grid.drain_from(None)
    return max(route.ticks - quoted, 0.0) if route.complete else _NO_WAY


class _Offers:
    """The cheapest way to each target, from the places that have been walked to so far."""

    def __init__(
        self,
        grid: Grid,
        start: Pos,
        targets: NDArray[np.int64],
        exposed: NDArray[np.bool_],
        handicaps: NDArray[np.float32],
    ) -> None:
        self.quote = Quote(
            np.full(len(targets), np.inf, np.float32),
            np.tile(np.array(start, np.int64), (len(targets), 1)),
        )
        self.best = math.inf
        self._grid, self._start, self._lowest = grid, start, start[1]
        self._targets, self._exposed, self._handicaps = targets, exposed, handicaps
        by_depth = [rock_prices(grid, 64)[:2], rock_prices(grid, -1)[:2]]
        self._prices = np.array(by_depth, np.float32)[(targets[:, 1] <= 4).astype(int)]

    def take(self, walked: dict[Pos, float]) -> bool:
        """Price the dig from these places. True if that is headway."""
        grid, (ticks, entries) = self._grid, self.quote
        dry = [pos for pos in walked if pos == self._start or not grid.flags(pos) & WATER]
        if not dry:
            return False
        places = np.array(dry, np.int64)
        digging = _digging(places, self._targets, self._exposed, self._prices, grid.sinks)
        digging[[grid.is_spared((x, y - 1, z)) for x, y, z in dry]] *= _ROUNDABOUT
        total = np.array([walked[pos] for pos in dry], np.float32)[:, None] + digging
        total += self._handicaps
        if grid.own_shafts.open:  # they have to be climbed sooner or later
            climbed = np.clip(places[:, 1] - self._start[1], 0, len(grid.own_shafts.open))
            total -= JUMP_UP * climbed.astype(np.float32)[:, None]
        offer = total.min(axis=0)
        better = offer < ticks
        ticks[better] = offer[better]
        entries[better] = places[total[:, better].argmin(axis=0)]

        best, lowest = float(ticks.min()), int(entries[:, 1].min())
        # A cave that leads down to a dear target may yet make it the cheapest.
        headway = best < self.best or lowest < self._lowest
        self.best, self._lowest = best, min(lowest, self._lowest)
        return headway


def _digging(
    places: NDArray[np.int64],
    targets: NDArray[np.int64],
    exposed: NDArray[np.bool_],
    prices: NDArray[np.float32],
    shafts: bool,
) -> NDArray[np.float32]:
    """The dig from each place to each target. An exposed one is reached from afar."""
    # Small whole numbers, which 32 bits hold exactly: the table has tens of thousands of cells.
    x, y, z = (places - targets[0]).astype(np.float32).T[:, :, None]
    to_x, to_y, to_z = (targets - targets[0]).astype(np.float32).T.copy()
    afar = exposed.astype(np.float32)
    up = to_y - y
    rise = np.maximum(np.maximum(up - (1 + 3 * afar), -up - afar), 0)
    along = np.maximum(np.abs(to_x - x) + np.abs(to_z - z) - (1 + afar), 0)
    level, stair = prices.T
    ticks = rise * stair + np.maximum(along - rise, 0) * level
    if shafts:  # what is steeper than a stair
        shaft = (level - STEP) / 2 + JUMP_UP  # half the digs of a tunnel, and the climb back
        ticks -= np.maximum(rise - along, 0) * (stair - shaft)
    return np.asarray(ticks, np.float32)
