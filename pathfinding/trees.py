"""Telling a tree from a log cabin."""

from itertools import product

from pathfinding.grid import Grid
from pathfinding.materials import SOLID
from world.geometry import SIDES, Face, Pos, beside

_MOST_LOGS = 160  # a giant jungle tree has about 130
_NEIGHBOURS = [d for d in product((-1, 0, 1), repeat=3) if any(d)]


def tree_at(grid: Grid, log: Pos) -> tuple[frozenset[Pos], bool]:
    """The logs joined to this one, and whether they are a tree.

    A tree stands on a foot at most two wide, reaches into leaves that grew there, and touches
    nothing built.
    """
    terrain, signs = grid.terrain, grid.bounds.builds.signs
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
    grown = not built and not _is_wall(grid, logs) and any(_is_crowned(grid, pos) for pos in logs)
    return frozenset(logs), grown


def _is_wall(grid: Grid, logs: set[Pos]) -> bool:
    """Three logs in a row on the ground."""

    def grounded(pos: Pos) -> bool:
        below = beside(pos, Face.DOWN)
        firm = grid.flags(below) & SOLID and not grid.materials.foliage[grid.terrain.get(*below)]
        return bool(firm) and below not in logs

    feet = set(filter(grounded, logs))
    rows = ((Face.EAST, Face.WEST), (Face.NORTH, Face.SOUTH))
    return any(all(beside(pos, face) in feet for face in row) for pos in feet for row in rows)


def _is_crowned(grid: Grid, log: Pos) -> bool:
    """Leaves grow round a trunk. A neighbour's only lie on a post, or brush one side of it."""
    terrain = grid.terrain
    if terrain.name(log).endswith("_stem"):  # a giant fungus has a hollow cap
        x, y, z = log
        around = (terrain.name((x + dx, y + dy, z + dz)) for dx, dy, dz in _NEIGHBOURS)
        return any(name.endswith("wart_block") for name in around)
    return sum(bool(grid.materials.wild_leaves[terrain.get(*beside(log, s))]) for s in SIDES) >= 2
