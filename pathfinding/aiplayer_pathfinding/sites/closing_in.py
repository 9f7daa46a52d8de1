"""Where to walk while a block is dug: over the drops that lie about, and up to the block."""

import math
from collections.abc import Sequence

from aiplayer_pathfinding.astar import moves
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.search import Search
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, FLOOR, SOLID, WATER
from aiplayer_pathfinding.sites.stands import eye_at, picks_up
from aiplayer_world.geometry import Pos, Vec, foot_of
from aiplayer_world.sight import REACH, aim

_FURTHEST = 24  # ticks
_DROP, _NEARER = 30, 3  # ticks saved: by picking one up in passing, and by each block come nearer
_STAIR = 8  # ticks by which a step up or down, and the one back, outlast the pause between digs
_COMING = 0.4  # of a drop, for the one that is yet to fall
_EFFORT = 0.4  # of the ticks walked, since they are not lost
_MARGIN = 0.25  # blocks
_DEEPEST = 7
LEVEL = (moves.WALK, moves.DIAGONAL)
_STEPS = (*LEVEL, moves.ASCEND, moves.DESCEND)


def way_in(grid: Grid, feet: Pos, target: Pos, drops: Sequence[Vec]) -> list[Leg]:
    """The first legs to the handiest stand, for as long as each ends in sight of the target."""
    landing = foot_of(landing_under(grid, target))

    def bother(place: Pos) -> float:
        foot = foot_of(place)
        missed: float = sum(not picks_up(foot, drop, _MARGIN) for drop in drops)
        missed += _COMING * (not picks_up(foot, landing))
        return (
            _DROP * missed + _STAIR * abs(place[1] - feet[1]) + _NEARER * math.dist(foot, landing)
        )

    search = Search(grid, feet, 0)
    best, least = search.start, bother(feet)
    for node in search.visit(None):
        if node is None or (ticks := search.cost[node]) > _FURTHEST or _EFFORT * ticks >= least:
            break
        if (score := bother(search.pos(node)) + _EFFORT * ticks) < least:
            best, least = node, score
    legs = []
    for leg in search.legs(best):
        if leg.move not in _STEPS or abs(leg.end[1] - leg.start[1]) > 1:
            break
        if not (is_firm(grid, leg.end) and _serves(grid, leg.end, target)):
            break
        legs.append(leg)
    return legs


def is_firm(grid: Grid, feet: Pos) -> bool:
    """Dry ground with nothing about it that calls for care."""
    cells, i = grid.at(feet)
    x, y, z = feet
    plain = not (cells.toll[i] or cells.kind[i] & (WATER | CLIMB))
    return plain and grid.can_stand(feet) and bool(grid.flags((x, y - 1, z)) & FLOOR)


def _serves(grid: Grid, feet: Pos, target: Pos) -> bool:
    x, y, z = feet
    if target in ((x, y - 1, z), feet, (x, y + 1, z)):
        return False
    banned = grid.blacklist.against(Act.DIG, target, feet)
    return not banned and aim(grid.terrain, eye_at(feet), target, REACH) is not None


def landing_under(grid: Grid, block: Pos) -> Pos:
    """The cell in which the block's drop would come to rest."""
    x, y, z = block
    floors = (
        level for level in range(y, y - _DEEPEST, -1) if grid.flags((x, level - 1, z)) & SOLID
    )
    return x, next(floors, y), z
