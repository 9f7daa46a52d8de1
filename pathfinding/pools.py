"""Water to fill a bucket from, and lava that it can turn to obsidian."""

import numpy as np

from pathfinding.blacklist import Act
from pathfinding.goals import Goal
from pathfinding.grid import Grid
from pathfinding.materials import EMPTY, FLOOR, WATER
from pathfinding.search import Thought
from pathfinding.stands import eye_at
from pathfinding.survey import survey
from world.geometry import SIDES, Face, Pos, beside
from world.search import find_blocks

_MOST_EXAMINED = 6_000
_EXAMINED_PER_TICK = 1_000
_MOST_CANDIDATES = 100


def find_shore(grid: Grid, feet: Pos, fluid: str, radius: int) -> Thought[tuple[Pos, Pos] | None]:
    """The handiest source block at a pool's edge, and where the walk to it ends.

    Lava counts only where it is one block deep: obsidian over more lava drops into it.
    """
    blocks = grid.data.blocks
    sources = blocks.mask([fluid]) & (blocks.fluid_level == 0)
    found = yield from find_blocks(grid.terrain, sources, eye_at(feet), radius, _MOST_EXAMINED)
    edges = []
    for examined, (x, y, z) in enumerate(found.tolist(), 1):
        if examined % _EXAMINED_PER_TICK == 0:
            yield
        pos = (x, y, z)
        if grid.flags((x, y + 1, z)) & (EMPTY | WATER) != EMPTY:
            continue
        shallow = fluid != "lava" or grid.flags((x, y - 1, z)) & FLOOR
        banked = any(grid.flags(beside(pos, side)) & FLOOR for side in SIDES)
        if shallow and banked and not grid.blacklist.against(Act.USE, pos):
            edges.append(pos)
            if len(edges) == _MOST_CANDIDATES:
                break
    if not edges:
        return None
    count = len(edges)
    quote = yield from survey(
        grid, feet, np.array(edges), np.ones(count, np.bool_), np.zeros(count, np.float32)
    )
    best = int(quote.ticks.argmin())
    x, y, z = quote.entries[best].tolist()
    return edges[best], (x, y, z)


def bank_goal(grid: Grid, source: Pos) -> Goal:
    """Standing on the bank right beside a source block."""
    above = beside(source, Face.UP)

    def accepts(feet: Pos) -> bool:
        dry = not grid.flags(feet) & WATER and grid.flags(beside(feet, Face.DOWN)) & FLOOR
        return bool(dry) and any(feet == beside(above, side) for side in SIDES)

    return Goal(above, accepts, radius=1, buried=True)
