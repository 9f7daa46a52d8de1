"""Pricing many targets at once: walk as far as the open air goes, then dig the rest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathfinding.costs import FOLIAGE
from pathfinding.goals import rock_prices
from pathfinding.grid import Grid
from pathfinding.materials import WATER
from pathfinding.search import Search, Thought
from world.geometry import Pos

_MOST_NODES = 6_000
_BATCH = 250
_ROUNDABOUT = 3  # times as long: a dig cannot begin on the ground of a build


class Quote(NamedTuple):
    """For each target: the ticks to get at it, and the place where the walking ends."""

    ticks: NDArray[np.float32]
    entries: NDArray[np.int64]
    enclosed: bool  # every place that can be walked to was priced


def survey(
    grid: Grid,
    start: Pos,
    targets: NDArray[np.int64],
    exposed: NDArray[np.bool_],
    handicaps: NDArray[np.float32],
) -> Thought[Quote]:
    """Flood outwards from `start` until no further walking can better the cheapest target."""
    search = Search(grid, start, FOLIAGE)
    ticks = np.full(len(targets), np.inf, np.float32)
    entries = np.tile(np.array(start, np.int64), (len(targets), 1))
    by_depth = [rock_prices(grid, 64)[:2], rock_prices(grid, -1)[:2]]
    prices = np.array(by_depth, np.float32)[(targets[:, 1] <= 4).astype(int)]

    def price(nodes: list[int]) -> None:
        costs = {search.pos(node): search.cost[node] for node in nodes}
        dry = [pos for pos in costs if pos == start or not grid.flags(pos) & WATER]
        if not dry:
            return
        places = np.array(dry, np.int64)
        walked = np.array([costs[pos] for pos in dry], np.float32)
        digging = _digging(places, targets, exposed, prices)
        spared = np.array([bool(grid.off_limits((x, y - 1, z))) for x, y, z in dry])
        digging[spared] *= _ROUNDABOUT
        total = walked[:, None] + digging + handicaps
        cheapest = total.argmin(axis=0)
        offer = total[cheapest, np.arange(len(targets))]
        better = offer < ticks
        ticks[better] = offer[better]
        entries[better] = places[cheapest[better]]

    batch: list[int] = []
    size = 0
    for node in search.visit(None):
        if node is None:
            yield
            continue
        batch.append(node)
        size += 1
        if len(batch) >= min(_BATCH, size // 2 + 20):
            price(batch)
            batch = []
            if size >= _MOST_NODES or search.cost[node] >= ticks.min():
                return Quote(ticks, entries, False)
    price(batch)
    return Quote(ticks, entries, True)


def _digging(
    places: NDArray[np.int64],
    targets: NDArray[np.int64],
    exposed: NDArray[np.bool_],
    prices: NDArray[np.float32],
) -> NDArray[np.float32]:
    """Stairs and tunnel from each place to each target. An exposed one is reached from afar."""
    along = np.abs(places[:, None, 0] - targets[:, 0]) + np.abs(places[:, None, 2] - targets[:, 2])
    up = targets[:, 1] - places[:, None, 1]
    rise = np.maximum(np.maximum(up - np.where(exposed, 4, 1), -up - exposed), 0)
    level = np.maximum(along - np.where(exposed, 2, 1) - rise, 0)
    return np.asarray(rise * prices[:, 1] + level * prices[:, 0], np.float32)
