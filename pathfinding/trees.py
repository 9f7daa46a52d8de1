"""Telling a tree from a log cabin."""

from itertools import product

from pathfinding.grid import Grid
from world.geometry import Pos

_MOST_LOGS = 160  # a giant jungle tree has about 130
_NEIGHBOURS = [d for d in product((-1, 0, 1), repeat=3) if any(d)]


def tree_at(grid: Grid, log: Pos) -> tuple[frozenset[Pos], bool]:
    """The logs joined to this one, and whether they are a tree.

    A tree carries leaves that grew there, and touches nothing built of planks.
    """
    terrain, kinds, blocks = grid.terrain, grid.materials, grid.data.blocks
    species = terrain.name(log)
    logs, frontier = {log}, [log]
    leafy = built = False
    while frontier and len(logs) < _MOST_LOGS:
        x, y, z = frontier.pop()
        for dx, dy, dz in _NEIGHBOURS:
            pos = (x + dx, y + dy, z + dz)
            state = terrain.get(*pos)
            name = blocks.name(state)
            if name != species:
                leafy = leafy or bool(kinds.wild_leaves[state]) or name.endswith("wart_block")
                built = built or name.endswith(("_planks", "_stairs", "_slab", "_door"))
            elif pos not in logs:
                logs.add(pos)
                frontier.append(pos)
    return frozenset(logs), leafy and not built
