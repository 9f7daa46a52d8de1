"""Laying out a mine that is one block high: a spiral round the foot of the stairs.

Each block of it uncovers five that no other has, which finds a rare ore in a quarter less time than
a branch mine. It winds so that the way home is never far to dig.
"""

from aiplayer_pathfinding.astar.frontier import is_deep_dark
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FALLS, SOLID
from aiplayer_pathfinding.mining.branches import (
    Heading,
    ahead,
    can_tunnel,
    is_covered,
    may_search,
    sides_of,
)
from aiplayer_world.geometry import Face, Pos, beside

STRETCH = (
    5  # blocks between two turns, and so between two lanes: any closer, they share their veins
)
_STRETCHES_AHEAD = 3
_WORTH_A_STRETCH = 0.4  # of its blocks that are untouched
# What a stretch must gain in untouched rock: to lead further out, to turn, and in the deep dark.
_FURTHER, _TURN, _IN_THE_DARK = 0.12, 0.03, 0.2


def _can_crawl(grid: Grid, feet: Pos) -> bool:
    """With a roof that keeps the body down, and that could be dug away to get up."""
    roofed = grid.flags(beside(feet, Face.UP)) & (SOLID | FALLS) == SOLID
    return roofed and can_tunnel(grid, feet)


def next_stretch(grid: Grid, face: Pos, heading: Heading, hub: Pos) -> Heading | None:
    """Through untouched rock, as close to the hub as can be. None if no way from here pays."""
    worths: dict[Heading, float] = {}
    for way in (heading, *sides_of(heading), (-heading[0], -heading[1])):
        fresh = best = 0.0
        for stretches in range(1, _STRETCHES_AHEAD + 1):
            end = ahead(face, way, STRETCH * stretches)
            cells = [ahead(end, way, -back) for back in range(STRETCH)]
            if not (may_search(grid, end) and all(_can_crawl(grid, cell) for cell in cells)):
                break
            fresh += sum(is_covered(grid, ahead(cell, way, 1)) for cell in cells) / STRETCH
            if (best := max(best, fresh / stretches)) == 1:
                break
        if best >= _WORTH_A_STRETCH:
            x, _, z = end = ahead(face, way, STRETCH)
            rings = max(abs(x - hub[0]), abs(z - hub[2])) / STRETCH
            dark = _IN_THE_DARK * is_deep_dark(grid, end)
            worths[way] = best - _FURTHER * rings - _TURN * (way != heading) - dark
    return max(worths, key=worths.__getitem__, default=None)
