"""Telling a tree from a log cabin."""

from itertools import product

import numpy as np

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID
from aiplayer_world.geometry import SIDES, Face, Pos, beside

_MOST_LOGS = 160  # a giant jungle tree has about 130
_BOUGH = 2  # blocks from a log, of the leaves that cover a post on all sides
_NEIGHBOURS = [d for d in product((-1, 0, 1), repeat=3) if any(d)]


def tree_at(grid: Grid, log: Pos) -> tuple[frozenset[Pos], bool | None]:
    """The logs joined to this one, and whether they are a tree; None if that is doubtful.

    A tree stands on a foot at most two wide, reaches into leaves that grew there, and touches
    nothing built.
    """
    terrain, signs = grid.terrain, grid.protection.builds.signs
    species = terrain.name(log)
    logs, frontier = {log}, [log]
    built = not signs.trunk[terrain.get(*log)]
    while frontier and len(logs) < _MOST_LOGS:
        x, y, z = frontier.pop()
        for dx, dy, dz in _NEIGHBOURS:
            pos = (x + dx, y + dy, z + dz)
            if pos in logs:
                continue
            state = terrain.get(*pos)
            if terrain.blocks.name(state) == species:
                logs.add(pos)
                frontier.append(pos)
            elif signs.marks[state] and pos not in grid.own:
                built = True
    if built or _is_wall(grid, logs):
        return frozenset(logs), False
    if any(_is_crowned(grid, pos) for pos in logs):
        return frozenset(logs), True
    return frozenset(logs), _is_capped(grid, logs) and (
        grid.protection.is_nobodys_heap(log) or None
    )


def is_lone_trunk(grid: Grid, logs: frozenset[Pos]) -> bool:
    """Whether they are one straight tree, with nothing built on it above a player's head."""
    (x, low, z), (_, high, _) = min(logs), max(logs)
    if {log[::2] for log in logs} != {(x, z)} or not any(_is_crowned(grid, log) for log in logs):
        return False
    around = grid.terrain.region((x - 1, low + 2, z - 1), (x + 2, high + 2, z + 2))
    return not grid.protection.builds.signs.marks.take(around).any()


def _is_wall(grid: Grid, logs: set[Pos]) -> bool:
    """Three logs in a row on the ground."""

    def grounded(pos: Pos) -> bool:
        below = beside(pos, Face.DOWN)
        firm = grid.flags(below) & SOLID and not grid.materials.foliage[grid.terrain.get(*below)]
        return bool(firm) and below not in logs

    feet = set(filter(grounded, logs))
    rows = ((Face.EAST, Face.WEST), (Face.NORTH, Face.SOUTH))
    return any(all(beside(pos, face) in feet for face in row) for pos in feet for row in rows)


def _is_capped(grid: Grid, logs: set[Pos]) -> bool:
    """Leaves that sit on top of a trunk may be its own, if no other is near enough to hold them."""
    x, y, z = max(logs, key=lambda log: (log[1], log))
    cap = grid.terrain.region((x - 1, y + 1, z - 1), (x + 2, y + 2, z + 2))
    if not grid.materials.wild_leaves[cap].all():
        return False
    x0, y0, z0 = low = x - _BOUGH, y - _BOUGH, z - _BOUGH
    near = grid.terrain.region(low, (x + _BOUGH + 1, y + _BOUGH + 4, z + _BOUGH + 1))
    wood = np.argwhere(grid.protection.builds.signs.trunk[near]).tolist()
    return all((x0 + dx, y0 + dy, z0 + dz) in logs for dy, dz, dx in wood)


def _is_crowned(grid: Grid, log: Pos) -> bool:
    """Leaves grow round a trunk. A neighbour's only lie on a post, or brush one side of it."""
    terrain = grid.terrain
    if terrain.name(log).endswith("_stem"):  # a giant fungus has a hollow cap
        x, y, z = log
        around = (terrain.name((x + dx, y + dy, z + dz)) for dx, dy, dz in _NEIGHBOURS)
        return any(name.endswith("wart_block") for name in around)
    return sum(bool(grid.materials.wild_leaves[terrain.get(*beside(log, s))]) for s in SIDES) >= 2
