"""Water and lava to fill a bucket from, or to turn to obsidian."""

import numpy as np

from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.astar.survey import survey
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import EMPTY, FLOOR, WATER
from aiplayer_pathfinding.sites.stands import eye_at
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.search import find_blocks

_MOST_EXAMINED = 6_000
_EXAMINED_PER_TICK = 1_000
_MOST_CANDIDATES = 100
_WATERS = 4  # blocks of farmland to each side of a source


def is_open_source(grid: Grid, pos: Pos, fluid: str) -> bool:
    """A source block with nothing over it."""
    still = grid.terrain.name(pos) == fluid and _is_source(grid, pos)
    return still and grid.flags(beside(pos, Face.UP)) & (EMPTY | WATER) == EMPTY


def can_be_spared(grid: Grid, pos: Pos) -> bool:
    """Nobody misses a wild source, or one that comes back. Protected land is left alone."""
    if grid.protection.closed(pos):
        return False
    if grid.protection.home_at(pos) and not under_sky(grid, pos):  # it would take a tunnel
        return False
    if _is_infinite(grid, pos):
        return True
    x, y, z = pos
    watered = grid.terrain.region(
        (x - _WATERS, y - 1, z - _WATERS), (x + _WATERS + 1, y + 1, z + _WATERS + 1)
    )
    farmland = grid.data.blocks.by_name["farmland"].id
    spared = grid.off_limits(pos) or grid.protection.home_at(pos)
    return not spared and farmland not in grid.data.blocks.type_of[watered]


def _is_source(grid: Grid, pos: Pos) -> bool:
    blocks, state = grid.data.blocks, grid.terrain.get(*pos)
    return bool(blocks.fluid[state]) and not blocks.fluid_level[state]


def _is_infinite(grid: Grid, pos: Pos) -> bool:
    """Water between two more sources, on something that holds it up."""
    below = beside(pos, Face.DOWN)
    held_up = grid.flags(below) & FLOOR or _is_source(grid, below)
    feeding = sum(_is_source(grid, beside(pos, side)) for side in SIDES)
    return bool(grid.flags(pos) & WATER and held_up) and feeding >= 2


def find_shore(
    grid: Grid, feet: Pos, fluid: str, radius: int, shallow: bool
) -> Incremental[tuple[Pos, Pos] | None]:
    """The handiest source block at a pool's edge that can be spared, and where the walk ends.

    With `shallow`, it counts only where the pool is one block deep.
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
        if shallow and not grid.flags((x, y - 1, z)) & FLOOR:
            continue
        banked = any(grid.flags(beside(pos, side)) & FLOOR for side in SIDES)
        if banked and not grid.blacklist.against(Act.USE, pos) and can_be_spared(grid, pos):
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
