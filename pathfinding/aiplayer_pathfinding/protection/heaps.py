"""With no wild source in view: which of the doubtful patches and heaps is least like anybody's."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.protection.signs import ANNEX, OUTBUILDING
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside
from aiplayer_world.landmarks import HOME_RADIUS

_REMOTE = 48  # blocks from anybody; further is no wilder
_DOORSTEP = 16  # blocks from somebody, within which even a deep floor may be theirs
_WALL = 4  # blocks long, if it is nowhere three wide
_TOUCHING = ((1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1))


def likeliest_heap(
    grid: Grid, doubted: Sequence[Pos], people: Sequence[Vec]
) -> tuple[Pos, int] | None:
    """Its middle, and the blocks to each side that it covers."""
    heaps = (_Heap(grid, blocks, people) for blocks in _apart(doubted))
    best = max(filter(_Heap.is_free, heaps), key=_Heap.wildness, default=None)
    return (best.middle, best.length // 2) if best else None


class _Heap:
    def __init__(self, grid: Grid, blocks: list[Pos], people: Sequence[Vec]) -> None:
        builds, spots = grid.protection.builds, {(x, z) for x, _, z in blocks}
        xs, ys, zs = zip(*blocks, strict=True)
        self.middle = (min(xs) + max(xs)) // 2, max(ys), (min(zs) + max(zs)) // 2
        self.length = max(max(xs) - min(xs), max(zs) - min(zs)) + 1
        self.loose = bool(builds.signs.loose[grid.terrain.get(*blocks[0])])
        self.deposit = not all(builds.mark_at(pos) & (ANNEX | OUTBUILDING) for pos in blocks)
        self.sheet = len(blocks) == len(spots)
        on_soil = builds.signs.soil[grid.terrain.get(*beside(blocks[0], Face.DOWN))]
        self.yard = self.sheet and bool(on_soil) and grid.terrain.name(blocks[0]) == "gravel"
        broad = any(all((x + a, z + b) in spots for a, b in _TOUCHING) for x, z in spots)
        self.wall = not broad and self.length >= _WALL
        top = (pos for pos in blocks if pos[1] == self.middle[1])
        self.sunken = all(grid.flags(beside(*each)) & SOLID for each in product(top, SIDES))
        marks = spots if self.wall else [self.middle[::2]]  # a path may lead a long way off
        gaps = (max(abs(a - x), abs(b - z)) for a, b in marks for x, _, z in people)
        self.remoteness = min(gaps, default=math.inf)

    def is_free(self) -> bool:
        """Near a person that is only a deposit, or loose stuff, as if tipped out for the bot."""
        if self.deposit or self.remoteness > HOME_RADIUS:
            return True
        if self.wall or self.yard:
            return False
        return self.loose or (self.sunken and not self.sheet and self.remoteness > _DOORSTEP)

    def wildness(self) -> tuple[bool, bool, float, bool]:
        return self.deposit, not self.wall, min(self.remoteness, _REMOTE), not self.sheet


def _apart(blocks: Sequence[Pos]) -> Iterator[list[Pos]]:
    """In groups that are joined as seen from above, in the order of their first blocks."""
    columns: dict[tuple[int, int], list[Pos]] = {}
    for pos in blocks:
        columns.setdefault((pos[0], pos[2]), []).append(pos)
    while columns:
        edge = [next(iter(columns))]
        group = columns.pop(edge[0])
        while edge:
            x, z = edge.pop()
            for spot in ((x + a, z + b) for a, b in _TOUCHING):
                if spot in columns:
                    group += columns.pop(spot)
                    edge.append(spot)
        yield group
