"""Where to stand to be with somebody, and whether the way to them is a straight one."""

import math

from aiplayer_pathfinding.cells import UP
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, WATER
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of
from aiplayer_world.physics import EYE_HEIGHT
from aiplayer_world.sight import raycast

POLITE = 3.0  # blocks; further than anyone picks up what the other drops
_TOO_CLOSE = 0.9
_SHOULDER = 0.4  # half the body's width, and a margin


def with_them(grid: Grid, feet: Vec, them: Vec, within: float = POLITE) -> bool:
    """Near enough, and not on the other side of a wall or a floor. Leaves are neither."""
    apart = math.dist(feet, them)
    line = them[0] - feet[0], them[1] - feet[1], them[2] - feet[2]
    eye = feet[0], feet[1] + EYE_HEIGHT, feet[2]
    if apart > within:
        return False
    hit = raycast(grid.terrain, eye, line, apart)
    return hit is None or bool(grid.materials.foliage[grid.terrain.get(*hit.pos)])


def company_goal(grid: Grid, them: Vec) -> Goal:
    def accepts(feet: Pos) -> bool:
        spot = foot_of(feet)
        in_their_way = math.dist(spot, them) < _TOO_CLOSE or grid.flags(feet) & CLIMB
        return not in_their_way and with_them(grid, spot, them)

    reach = math.ceil(POLITE)
    return Goal(block_at(them), accepts, reach, reach, reach)


def straight_way(grid: Grid, start: Vec, end: Vec) -> bool:
    """Whether dry, level and harmless ground leads in a line from one point to the other."""
    if abs(start[1] - end[1]) > 0.2:
        return False
    y, steps = math.floor(start[1] + 0.8), math.ceil(2 * math.dist(start, end)) + 1
    dx, dz = (end[0] - start[0]) / steps, (end[2] - start[2]) / steps
    swept = {
        (math.floor(start[0] + n * dx + east), y, math.floor(start[2] + n * dz + south))
        for n in range(steps)
        for east in (-_SHOULDER, _SHOULDER)
        for south in (-_SHOULDER, _SHOULDER)
    }
    return all(_plain(grid, feet) for feet in swept)


def _plain(grid: Grid, feet: Pos) -> bool:
    cells, i = grid.at(feet)
    return not (cells.toll[i] or cells.clear[i] or cells.clear[i + UP] or cells.kind[i] & WATER)
