"""Laying out a branch mine: a tunnel, with a peek hole to each side at the end of every bay.

A hole is one block at eye level, as deep as the arm is long. Each of its blocks uncovers five,
where one of a tunnel uncovers four, and holes any closer would find the same veins twice. Ore that
is still covered plays no part in any choice here. What has been searched is read from the land
itself, so that holds for the tunnels of other days and other players too.
"""

import math
from collections.abc import Collection, Sequence
from itertools import product

import numpy as np

from aiplayer_pathfinding.astar.frontier import is_deep_dark
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.cells import UP, Box
from aiplayer_pathfinding.costs import BLOCKED
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FALLS, LAVA, SOLID
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.search import Mask

Heading = tuple[int, int]

BAY, HOLE = 4, 5  # blocks
_SWATH = HOLE + 1  # blocks to each side that the holes uncover
_BAYS_AHEAD = 4
_WORTH_A_BAY, _AS_GOOD_AS_ANY = 0.3, 0.8  # of a heading's swath that is untouched rock
_WORTH_A_DIG = 2.5  # blocks uncovered
_SITE_RANGE = 40  # blocks sideways
_WORTH_A_SITE = 0.5
# What a site must gain in untouched rock: for each block of the way there, and in the deep dark.
_PER_BLOCK, _IN_THE_DARK = 0.006, 0.45
_LOOKOUT = 128  # blocks, for the edge of the deep dark
_CORNERS = [step for step in product((-1, 0, 1), repeat=3) if sum(map(abs, step)) == 2]
_WORTH_A_PROBE = 2  # blocks that touch a vein by an edge


def ahead(pos: Pos, heading: Heading, blocks: int) -> Pos:
    return pos[0] + heading[0] * blocks, pos[1], pos[2] + heading[1] * blocks


def sides_of(heading: Heading) -> tuple[Heading, Heading]:
    return (-heading[1], heading[0]), (heading[1], -heading[0])


def _untouched(grid: Grid, centre: Pos, radius: int) -> Mask:
    """A map [z, x] of where the rock at a miner's feet and eyes is all covered."""
    x, y, z = centre
    box = Box((x - radius, y - 1, z - radius), (x + radius + 1, y + 3, z + radius + 1))
    states = grid.terrain.region(box.low, box.high).ravel()
    solid = grid.materials.flags.take(states) & SOLID != 0
    rock = solid & (grid.materials.natural | grid.materials.disguises).take(states)
    covered: Mask = (rock & ~box.touching(~solid)).reshape(box.shape)[1:3].all(axis=0)
    return covered


def can_tunnel(grid: Grid, feet: Pos) -> bool:
    """On a firm floor, with no liquid, gravel, build or shunned cave in the way."""
    cells, i = grid.at(feet)
    return not cells.toll[i] and BLOCKED not in (cells.clear[i], cells.top[i + UP])


def next_heading(grid: Grid, face: Pos, heading: Heading) -> Heading | None:
    """Straight on while that uncovers new rock. None if no way from here does."""
    radius = BAY * _BAYS_AHEAD + 2
    untouched = _untouched(grid, face, radius)

    def worth(way: Heading) -> float:
        total = 0.0
        for bay in range(1, _BAYS_AHEAD + 1):
            steps = [ahead(face, way, BAY * bay - back) for back in range(BAY)]
            if not (all(can_tunnel(grid, step) for step in steps) and may_search(grid, steps[0])):
                break
            x, z = radius + way[0] * BAY * bay, radius + way[1] * BAY * bay
            dx, dz = (1, _SWATH) if way[0] else (_SWATH, 1)
            total += float(untouched[z - dz : z + dz + 1, x - dx : x + dx + 1].mean())
        return total / _BAYS_AHEAD

    def is_dark(way: Heading) -> bool:
        return is_deep_dark(grid, ahead(face, way, BAY * _BAYS_AHEAD))

    if (straight := worth(heading)) >= _AS_GOOD_AS_ANY and not is_dark(heading):
        return heading
    worths = {heading: straight} | {way: worth(way) for way in sides_of(heading)}
    worths[-heading[0], -heading[1]] = worth((-heading[0], -heading[1]))
    ways = [way for way in worths if worths[way] >= _WORTH_A_BAY]
    return min(ways, key=lambda way: (_dark_ahead(grid, face, way), -worths[way]), default=None)


def may_search(grid: Grid, place: Pos) -> bool:
    barred = grid.protection.home_at(place) or grid.protection.hazards.against(place)
    return not (barred or grid.blacklist.against(Act.EXPLORE, place))


def _dark_ahead(grid: Grid, face: Pos, heading: Heading) -> float:
    """For how many blocks a tunnel would run in the deep dark, as far as is known."""
    for far in range(0, _LOOKOUT, 8):
        place = ahead(face, heading, BAY * _BAYS_AHEAD + far)
        if far and not grid.terrain.loaded(place[0], place[2]):
            break
        if not is_deep_dark(grid, place):
            return far
    return math.inf


def peek_hole(grid: Grid, feet: Pos, side: Heading) -> list[Pos]:
    """The blocks to dig for a look to one side, as far as they pay and let nothing in."""
    eyes, caves = beside(feet, Face.UP), grid.protection.caves
    cave = caves.around(eyes, HOLE + 1) if caves.shunned else set()
    hole: list[Pos] = []
    gain = best = 0.0
    depth = 0
    for cell in (ahead(eyes, side, far) for far in range(1, HOLE + 1)):
        if not grid.flags(cell) & SOLID:
            continue
        around = [beside(cell, face) for face in Face]
        if not _can_probe(grid, cell) or not cave.isdisjoint(around):
            break
        gain += sum(is_covered(grid, each, hole) for each in around if each not in hole)
        gain -= _WORTH_A_DIG
        hole.append(cell)
        if gain > best:
            best, depth = gain, len(hole)
    return hole[:depth]


def _can_probe(grid: Grid, cell: Pos) -> bool:
    cells, i = grid.at(cell)
    loose = grid.flags(cell) & FALLS or grid.flags(beside(cell, Face.DOWN)) & LAVA
    return cells.top[i] != BLOCKED and not loose and cell not in grid.kept and cell not in grid.own


def is_covered(grid: Grid, pos: Pos, dug: Collection[Pos] = ()) -> bool:
    """Whether a block has no face in the open, nor will once those are `dug`."""
    cells = (pos, *(beside(pos, face) for face in Face))
    return all(grid.flags(cell) & SOLID and cell not in dug for cell in cells)


def probes(grid: Grid, vein: Collection[Pos]) -> list[Pos]:
    """Blocks round a vein that is mined out, the best first, behind which it may go on.

    A tenth of the ore touches the rest of its vein only by an edge.
    """
    edges = {(x + a, y + b, z + c) for x, y, z in vein for a, b, c in _CORNERS}
    covered = {cell for cell in edges if is_covered(grid, cell)}
    walls = {beside(pos, face) for pos in vein for face in Face}
    gains = {
        cell: sum(beside(cell, face) in covered for face in Face)
        for cell in walls
        if grid.flags(cell) & SOLID
    }
    good = [c for c, gain in gains.items() if gain >= _WORTH_A_PROBE and _can_probe(grid, c)]
    if good and grid.protection.caves.shunned and grid.protection.caves.around(good[0], 3):
        return []
    return sorted(good, key=lambda cell: (-gains[cell], cell))


def fresh_ground(grid: Grid, feet: Pos, levels: Sequence[int]) -> Incremental[Pos | None]:
    """Where to begin a mine: in untouched rock near by, at the first level that has any.

    The deep dark comes last.
    """
    x, _, z = feet
    fallback = None
    for level in levels:
        untouched = _untouched(grid, (x, level, z), _SITE_RANGE + _SWATH)
        worths = {}
        for dx, dz in product(range(-_SITE_RANGE, _SITE_RANGE + 1, BAY), repeat=2):
            around = untouched[dz + _SITE_RANGE :, dx + _SITE_RANGE :]
            share = (
                np.count_nonzero(around[: 2 * _SWATH + 1, : 2 * _SWATH + 1]) / (2 * _SWATH + 1) ** 2
            )
            if share >= _WORTH_A_SITE and around[_SWATH, _SWATH] and (dx or dz or level != feet[1]):
                place = x + dx, level, z + dz
                dark = _IN_THE_DARK * is_deep_dark(grid, place)
                worths[place] = share - dark - _PER_BLOCK * (abs(dx) + abs(dz))
        yield
        for place in sorted(worths, key=worths.__getitem__, reverse=True):
            work = grid.work
            if may_search(grid, place) and can_tunnel(grid, place):
                if not is_deep_dark(grid, place):
                    return place
                fallback = fallback or place
                break
            if grid.work > work:
                yield
    return fallback
