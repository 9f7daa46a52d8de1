"""Finding blocks, a section at a time, without holding up the tick."""

import math
from collections.abc import Callable, Generator

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.geometry import Pos, Vec
from aiplayer_world.terrain import Terrain

SECTIONS_PER_TICK = 32
_SKIP_COST = 1 / 16  # of reading a section, when its palette already rules it out

Mask = NDArray[np.bool_]
Positions = NDArray[np.int64]  # rows of x, y, z

_CELLS: Positions = np.indices((16, 16, 16)).reshape(3, -1)[[2, 0, 1]].T.copy()  # of a section


def find_blocks(
    terrain: Terrain,
    mask: Mask,
    around: Vec,
    radius: float,
    limit: int | None = None,
    keep: Callable[[Positions], Mask] | None = None,
) -> Generator[None, None, Positions]:
    """The loaded blocks of the states in `mask` whose centres are within `radius`, nearest first.

    Yields whenever a tick's budget is spent. With a `limit` it returns only that many, and stops
    as soon as no unread section can hold a nearer one. With `keep`, only those count that it picks.
    """
    found: list[Positions] = [np.empty((0, 3), np.int64)]
    bound = radius * radius
    spent, count = 0.0, 0
    for gap, place in _sections_by_distance(terrain, around, radius):
        if gap > bound:
            break
        if spent >= SECTIONS_PER_TICK:
            spent = 0.0
            yield
        if not may_hold(terrain, place, mask):
            spent += _SKIP_COST
            continue
        spent += 1
        matches = blocks_in_section(terrain, place, mask)
        found.append(matches.compress(keep(matches), 0) if keep and len(matches) else matches)
        count += len(found[-1])
        if limit and len(found[-1]) and count >= limit:
            found = [nearest := _nearest_first(found, around, bound)[:limit]]
            if (count := len(nearest)) == limit:
                bound = float(_squared_distances(nearest, around)[-1])
    return _nearest_first(found, around, bound)[:limit]


def may_hold(terrain: Terrain, place: Pos, mask: Mask) -> bool:
    """Whether a loaded section may hold one of these states, as far as shows without unpacking."""
    cx, sy, cz = place
    column, level = terrain.columns.get((cx, cz), ()), sy - (terrain.min_y >> 4)
    if not 0 <= level < len(column):
        return False
    section = column[level]
    if isinstance(section, int):
        return bool(mask[section])
    if isinstance(section, np.ndarray) or section.palette is None:
        return True
    return 1 in mask.take(section.palette, mode="clip").tobytes()  # `any` takes thrice as long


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


def blocks_in_section(terrain: Terrain, place: Pos, mask: Mask) -> Positions:
    section = terrain.section(*place)
    cells = _CELLS if isinstance(section, int) else _CELLS.compress(mask.take(section).ravel(), 0)
    corner: Positions = np.array([16 * along for along in place])
    return cells + corner


def _squared_distances(positions: Positions, around: Vec) -> NDArray[np.float64]:
    offsets = positions - (np.array(around) - 0.5)
    squares: NDArray[np.float64] = np.einsum("ij,ij->i", offsets, offsets)
    return squares


def _nearest_first(found: list[Positions], around: Vec, bound: float) -> Positions:
    """Those whose squared distance is within the bound."""
    positions = np.concatenate(found)
    squares = _squared_distances(positions, around)
    return positions[np.argsort(squares, kind="stable")[: np.count_nonzero(squares <= bound)]]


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
