"""Finding blocks, a section at a time, without holding up the tick."""

import math
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from world.geometry import Pos, Vec
from world.terrain import Terrain

SECTIONS_PER_TICK = 32
_SKIP_COST = 1 / 16  # of reading a section, when its palette already rules it out

Mask = NDArray[np.bool_]  # by block state
Positions = NDArray[np.int64]  # rows of x, y, z


def find_blocks(
    terrain: Terrain, mask: Mask, around: Vec, radius: float, limit: int | None = None
) -> Generator[None, None, Positions]:
    """The loaded blocks in `mask` whose centres are within `radius`, nearest first.

    Yields whenever a tick's budget is spent. With a `limit` it returns only that many, and stops
    as soon as no unread section can hold a nearer one.
    """
    found: list[Positions] = [np.empty((0, 3), np.int64)]
    bound = radius * radius
    spent = 0.0
    for gap, place in _sections_by_distance(terrain, around, radius):
        if gap > bound:
            break
        if spent >= SECTIONS_PER_TICK:
            spent = 0.0
            yield
        if not _may_hold(terrain, place, mask):
            spent += _SKIP_COST
            continue
        spent += 1
        matches = _matches(terrain, place, mask)
        found.append(matches[_squared_distances(matches, around) <= bound])
        if limit and len(found[-1]) and sum(map(len, found)) >= limit:
            found = [_nearest_first(found, around)[:limit]]
            bound = float(_squared_distances(found[0], around)[-1])
    return _nearest_first(found, around)[:limit]


def _sections_by_distance(terrain: Terrain, around: Vec, radius: float) -> list[tuple[float, Pos]]:
    """Loaded sections in range, each with the squared distance to its nearest point."""
    levels = range(terrain.min_y >> 4, (terrain.min_y + terrain.height) >> 4)
    heights = [(_gap(around[1], sy) ** 2, sy) for sy in levels]
    sections: list[tuple[float, Pos]] = []
    for cx, cz in terrain.columns:
        flat = math.hypot(_gap(around[0], cx), _gap(around[2], cz))
        if flat <= radius:
            sections += [(flat * flat + height, (cx, sy, cz)) for height, sy in heights]
    return sorted(sections)


def _gap(coordinate: float, section: int) -> float:
    return max(0.0, section * 16 - coordinate, coordinate - section * 16 - 16)


def _may_hold(terrain: Terrain, place: Pos, mask: Mask) -> bool:
    cx, sy, cz = place
    column = terrain.columns.get((cx, cz))
    if column is None:  # dropped since the search began
        return False
    section = column[sy - (terrain.min_y >> 4)]
    if isinstance(section, int):
        return bool(mask[section])
    if isinstance(section, np.ndarray) or section.palette is None:
        return True
    return bool(mask.take(section.palette, mode="clip").any())


def _matches(terrain: Terrain, place: Pos, mask: Mask) -> Positions:
    section = terrain.section(*place)
    cells = np.arange(4096) if isinstance(section, int) else np.flatnonzero(mask.take(section))
    cx, sy, cz = place
    return np.column_stack(
        (cx * 16 + (cells & 15), sy * 16 + (cells >> 8), cz * 16 + (cells >> 4 & 15))
    )


def _squared_distances(positions: Positions, around: Vec) -> NDArray[np.float64]:
    offsets = positions - (np.array(around) - 0.5)
    squares: NDArray[np.float64] = np.einsum("ij,ij->i", offsets, offsets)
    return squares


def _nearest_first(found: list[Positions], around: Vec) -> Positions:
    positions = np.concatenate(found)
    return positions[np.argsort(_squared_distances(positions, around), kind="stable")]


def blocks_around(
    terrain: Terrain, mask: Mask, middle: Pos, sideways: int, up_and_down: int
) -> list[Pos]:
    """The blocks of these states in a box small enough to read in one tick, the nearest first."""
    x, y, z = middle
    low = x - sideways, y - up_and_down, z - sideways
    states = terrain.region(low, (x + sideways + 1, y + up_and_down + 1, z + sideways + 1))
    wanted = mask.take(states)
    found = np.argwhere(wanted).tolist() if wanted.any() else []
    places = [(low[0] + dx, low[1] + dy, low[2] + dz) for dy, dz, dx in found]
    return sorted(places, key=lambda pos: math.dist(pos, middle))
