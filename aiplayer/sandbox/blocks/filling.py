"""Setting many blocks at once, as `fill` and `setblock` do."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.blocks import loot
from aiplayer.sandbox.level import Level
from aiplayer_world.geometry import Pos, centre
from aiplayer_world.terrain import States

# Gives the new states of a part of the box from its old ones and from which lie on its shell.
Recipe = Callable[[States, NDArray[np.bool_]], States]

_MOST_TOLD_SINGLY = 1024  # changes in a column; with more, clients get the column again


def fill(level: Level, low: Pos, high: Pos, recipe: Recipe, *, destroy: bool) -> list[Pos]:
    """Both corners are inside. Only with `destroy` does what stood there drop anything.

    Returns the containers that were placed.
    """
    placed = []
    for cx, cz in product(*(range(low[axis] >> 4, (high[axis] >> 4) + 1) for axis in (0, 2))):
        if not level.load((cx, cz)):
            raise ValueError(f"{cx * 16},{cz * 16} is outside the saved part of the world")
        start = max(low[0], cx * 16), low[1], max(low[2], cz * 16)
        stop = min(high[0] + 1, cx * 16 + 16), high[1] + 1, min(high[2] + 1, cz * 16 + 16)
        old = level.terrain.region(start, stop)
        y, z, x = np.ogrid[start[1] : stop[1], start[2] : stop[2], start[0] : stop[0]]
        on_x, on_y, on_z = (np.isin(a, (low[i], high[i])) for i, a in enumerate((x, y, z)))
        placed += _write(level, start, old, recipe(old, on_x | on_y | on_z), destroy)
    level.containers.known.update(placed)
    return placed


def _write(level: Level, start: Pos, old: States, new: States, destroy: bool) -> list[Pos]:
    terrain, changed = level.terrain, old != new

    def cells(chosen: NDArray[np.bool_]) -> Iterator[tuple[Pos, int]]:
        for y, z, x in np.argwhere(chosen).tolist():
            yield (start[0] + x, start[1] + y, start[2] + z), new.item(y, z, x)

    for pos, _ in cells(changed & level.containers.holders[old]):
        for stack in level.containers.empty(pos):
            if destroy:
                level.drops.pop(centre(pos), stack)
    for pos, _ in cells(changed & destroy):
        for stack in loot.yields(level.data, terrain.get(*pos), None, level.rng):
            level.drops.pop(centre(pos), stack)
    if np.count_nonzero(changed) <= _MOST_TOLD_SINGLY:
        for pos, state in cells(changed):
            terrain.set(*pos, state)
    else:
        _write_column(level, start, new)
        # What lies deep in a mass of its own kind has nothing to react to.
        for pos, _ in cells(changed & _on_a_border(new)):
            level.nature.stir(pos)
    for pos, _ in cells(changed & level.nature.needs_support[new]):
        level.nature.spare(pos)
    return [pos for pos, _ in cells(changed & level.containers.holders[new])]


def _write_column(level: Level, start: Pos, states: States) -> None:
    terrain, cx, cz = level.terrain, start[0] >> 4, start[2] >> 4
    corner = cx * 16, terrain.min_y, cz * 16
    whole = terrain.region(corner, (corner[0] + 16, corner[1] + terrain.height, corner[2] + 16))
    x, y, z = (part - base for part, base in zip(start, corner, strict=True))
    height, depth, width = states.shape
    whole[y : y + height, z : z + depth, x : x + width] = states
    sections = np.split(whole, terrain.height >> 4)
    level.rewrite((cx, cz), [s.item(0) if (s == s.item(0)).all() else s.copy() for s in sections])


def _on_a_border(states: States) -> NDArray[np.bool_]:
    """Whether a cell is at the edge of the array, or beside one that differs."""
    padded, border = np.pad(states.astype(np.int32), 1, constant_values=-1), False
    for axis, step in product(range(3), (-1, 1)):
        border = border | (np.roll(padded, step, axis)[1:-1, 1:-1, 1:-1] != states)
    return np.asarray(border)
