"""How much speed a leg may hand on to the next."""

from collections.abc import Sequence

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar import moves
from aiplayer_pathfinding.astar.leg import Leg, Pace
from aiplayer_pathfinding.astar.search import still_possible
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FLOOR, SOLID
from aiplayer_world.geometry import Pos

LEGS_AHEAD = 3  # a sprinter on ice glides about so many blocks
_LEVEL = (moves.WALK, moves.DIAGONAL)
_STRIDING = (*_LEVEL, moves.ASCEND, moves.DESCEND)
_TO_THE_EDGE = 0.4


def obstacles(grid: Grid, leg: Leg) -> list[Pos]:
    """The blocks to be dug before the leg can be made."""
    return [cell for cell in leg.move.passage(leg) if grid.flags(cell) & SOLID]


def pace_of(grid: Grid, leg: Leg, coming: Sequence[Leg]) -> Pace:
    if any(_tight(grid, cell) for cell in (leg.start, leg.end, *(a.end for a in coming[:1]))):
        return Pace(careful=True)
    if leg.move not in _STRIDING or leg.start[1] - leg.end[1] > 1:
        return Pace()
    if coming and obstacles(grid, coming[0]):
        return Pace(1, wall=True) if _walled(grid, leg) else Pace()
    run = 0
    for after in coming[:LEGS_AHEAD]:
        if after.move not in _STRIDING or after.heading != leg.heading or _tight(grid, after.end):
            break
        if obstacles(grid, after) or not still_possible(grid, after):
            break
        if after.move is moves.ASCEND:
            return Pace(run + 1 if run or leg.move is not moves.DESCEND else 0)  # or it skips a dip
        if after.move is moves.DESCEND:
            return Pace(run + _TO_THE_EDGE)
        if after.move not in _LEVEL:
            break
        run += 1
    return Pace(run)


def _tight(grid: Grid, feet: Pos) -> bool:
    cells, i = grid.at(feet)
    return costs.BERTH <= cells.toll[i] < costs.BLOCKED


def _walled(grid: Grid, leg: Leg) -> bool:
    """Whether a whole block stands straight past the end of the leg, too high to be run over."""
    (x, y, z), (dx, dz) = leg.end, leg.heading
    beyond = x + dx, y + (leg.move is not moves.WALK), z + dz
    whole = grid.flags(beyond) & FLOOR and grid.materials.height[grid.terrain.get(*beyond)] == 16
    return bool(whole) and not (dx and dz)
