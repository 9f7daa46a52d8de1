"""Finding the portal that a traveller comes out of, or making one, by the game's rules."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from aiplayer.sandbox.dimensions import DIMENSIONS, NETHER
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.portals.shape import PORTAL, Sheet, along, sheet_at
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Column, Pos, Vec, block_at

NETHER_SEARCH, OVERWORLD_SEARCH = 16, 128  # blocks each way
SITE_SEARCH = 16
WIDTH, HEIGHT = 2, 3  # of a portal that the game makes
LOWEST_LEDGE, LEDGE_HEADROOM = 70, 9
END_ARRIVAL = (100.5, 49.0, 0.5)

_RIM = 2  # A frame reaches this far past the place that is tried for it.


def exit_near(level: Level, point: Vec, axis: str) -> Sheet | None:
    """A new portal lies on `axis`. None only outside the saved part of a world."""
    west, north, east, south = level.terrain.border.square
    x, y, z = point
    target = block_at((max(west, min(x, east - 1e-5)), y, max(north, min(z, south - 1e-5))))
    if found := _nearest_portal(level, target):
        level.load_around(found)
        return sheet_at(level.terrain, found)
    for column in _columns_around(target, SITE_SEARCH + _RIM):
        level.load(column)
    corner = _clear_site(level, target, axis) or _make_ledge(level, target, axis)
    return corner and _build(level, corner, axis)


def make_end_platform(level: Level) -> bool:
    """The game makes it anew at each arrival. False outside the saved part of a world."""
    level.load_around(END_ARRIVAL)
    x, y, z = block_at(END_ARRIVAL)
    for dx, dy, dz in product(range(-2, 3), range(-1, 3), range(-2, 3)):
        _put(level, (x + dx, y + dy, z + dz), "obsidian" if dy < 0 else "air")
    return level.terrain.loaded(x, z)


def _columns_around(pos: Pos, blocks: int) -> Iterator[Column]:
    xs, zs = (range(part - blocks >> 4, (part + blocks >> 4) + 1) for part in pos[::2])
    return product(xs, zs)


def _nearest_portal(level: Level, target: Pos) -> Pos | None:
    reach = NETHER_SEARCH if level.dimension == NETHER else OVERWORLD_SEARCH
    found = (
        pos
        for column in _columns_around(target, reach)
        for pos in level.built_blocks(column, PORTAL)
        if max(abs(pos[0] - target[0]), abs(pos[2] - target[2])) <= reach
        and level.terrain.border.square.holds(pos)
    )
    return min(found, key=lambda pos: (math.dist(pos, target), pos[1]), default=None)


def _highest_y(level: Level) -> int:
    terrain = level.terrain
    return terrain.min_y + min(terrain.height, DIMENSIONS[level.dimension].logical_height) - 1


@cache
def _kinds(blocks: Blocks) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """By state: what bears a frame, and what gives way to one."""

    def is_solid(shape: NDArray[np.float64]) -> bool:
        size = shape[:, 3:].max(axis=0) - shape[:, :3].min(axis=0)
        return bool(size.mean() >= 0.729 or size[1] >= 1)

    shapes = [bool(boxes) and is_solid(np.array(boxes)) for boxes in blocks.shapes]
    solid = np.array(shapes)[blocks.shape_of]
    free = blocks.mask(kind.name for kind in blocks.types if kind.replaceable) & (blocks.fluid == 0)
    solid[blocks.unloaded] = free[blocks.unloaded] = False
    return solid, free


def _clear_site(level: Level, target: Pos, axis: str) -> Pos | None:
    """The nearest floor with room for a frame, and if possible for a step to each side of it."""
    terrain, reach = level.terrain, SITE_SEARCH + _RIM
    low = target[0] - reach, terrain.min_y, target[2] - reach
    states = terrain.region(
        low, (low[0] + 2 * reach + 1, _highest_y(level), low[2] + 2 * reach + 1)
    )
    solid, free = _kinds(terrain.blocks)
    states = states if axis == "x" else states.transpose(0, 2, 1)  # [up, through, across]
    spots = solid[states[: -HEIGHT - 1]] & _all_of(free[states[1:]], HEIGHT + 1, 0)
    narrow = _all_of(spots, WIDTH + 2, 2)
    order = {offset: n for n, offset in enumerate(_spiral(SITE_SEARCH))}
    for fits, side in ((_all_of(narrow, 3, 1), 1), (narrow, 0)):
        sites = []
        for up, through, across in np.argwhere(fits).tolist():
            x, y, z = site = along(axis, low, across + 1, up + 1, through + side)
            turn = order.get((x - target[0], z - target[2]))
            inside = map(terrain.border.square.holds, (site, along(axis, site, 1)))
            if turn is not None and all(inside):
                sites.append((math.dist(site, target), turn, -y, site))
        if sites:
            return min(sites)[-1]
    return None


def _all_of(cells: NDArray[np.bool_], run: int, axis: int) -> NDArray[np.bool_]:
    """Where a run of so many true cells begins."""
    return np.asarray(sliding_window_view(cells, run, axis=axis).all(axis=-1))


def _spiral(radius: int) -> Iterator[tuple[int, int]]:
    """The game's order of search, which settles ties: east, south, west and north, outwards."""
    x = z = 0
    yield x, z
    for leg in range(4 * radius + 1):
        dx, dz = ((1, 0), (0, 1), (-1, 0), (0, -1))[leg % 4]
        for _ in range(min(leg // 2 + 1, 2 * radius)):
            x, z = x + dx, z + dz
            yield x, z


def _make_ledge(level: Level, target: Pos, axis: str) -> Pos | None:
    x, y, z = target
    y = max(LOWEST_LEDGE, min(y, _highest_y(level) - LEDGE_HEADROOM))
    corner = along(axis, (x, y, z), -1)
    if not level.terrain.border.square.holds(corner):
        corner = x, y, z
    if not all(level.terrain.loaded(*pos[::2]) for pos in (corner, target)):
        return None
    for across, up, through in product(range(WIDTH), range(-1, HEIGHT), (-1, 0, 1)):
        _put(level, along(axis, corner, across, up, through), "obsidian" if up < 0 else "air")
    return corner


def _build(level: Level, corner: Pos, axis: str) -> Sheet:
    for across, up in product(range(-1, WIDTH + 1), range(-1, HEIGHT + 1)):
        pos = along(axis, corner, across, up)
        if 0 <= across < WIDTH and 0 <= up < HEIGHT:
            _put(level, pos, PORTAL, axis=axis)
        else:
            _put(level, pos, "obsidian")
    return Sheet(corner, axis, WIDTH, HEIGHT)


def _put(level: Level, pos: Pos, block: str, **properties: str) -> None:
    level.terrain.set(*pos, level.data.blocks.state(block, **properties))
