"""The way to a breath of air, for a body under water: by swimming, by a door, or by digging."""

import math
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import LAVA, SOLID, WET
from aiplayer_pathfinding.sites.stands import danger_of_breaking
from aiplayer_world.digging import BETWEEN_DIGS, dig_ticks
from aiplayer_world.geometry import SIDES, Face, Pos, beside

_MOST_PLACES, _PLACES_PER_TICK = 4_000, 250
_OPENING = 15  # ticks, for a door
_DEEPEST_STAND = 3  # blocks under a swimmer's feet, from where the roof is still in reach
_MELTING = ("ice", "frosted_ice")  # they leave water
_SWINGING = ("_door", "_trapdoor", "_fence_gate")


class Stroke(NamedTuple):
    """One cell of the way."""

    feet: Pos
    digs: tuple[Pos, ...] = ()
    stand: Pos | None = None  # on the bed, where digging is five times as quick as afloat


class _Cell(NamedTuple):
    """As it will be once the way is open."""

    wet: bool
    breathable: bool
    block: str | None = None  # to be dug
    built: bool = False
    ticks: float = 0.0


def opens_by_hand(block: str) -> bool:
    return block.endswith(_SWINGING) and not block.startswith("iron_")


def is_somebodys(grid: Grid, pos: Pos) -> bool:
    natural = grid.materials.natural[grid.terrain.get(*pos)] or grid.terrain.name(pos) in _MELTING
    return pos not in grid.own and bool(not natural or grid.off_limits(pos))


def way_to_air(
    grid: Grid, start: Pos, ticks_left: float, effects: Mapping[str, int]
) -> Incremental[list[Stroke]]:
    """The quickest that breaks nothing built or, if that would take too long, the quickest of all.

    Empty if there is none.
    """
    water, order = _Water(grid, effects), count()
    heap: list[tuple[float, int, bool, tuple[Stroke, ...]]] = [(0.0, 0, False, (Stroke(start),))]
    done: set[tuple[Pos, bool]] = set()
    quickest: list[Stroke] = []
    while heap and len(done) < _MOST_PLACES:
        ticks, _, built, way = heappop(heap)
        feet = way[-1].feet
        if quickest and ticks > ticks_left:
            break
        if (feet, False) in done or (feet, built) in done or (built and quickest):
            continue
        done.add((feet, built))
        if len(done) % _PLACES_PER_TICK == 0:
            yield
        if (head := water.cell(beside(feet, Face.UP))) and head.breathable:
            quickest = list(way[1:] or way)
            if not built:
                break
            continue
        for stroke, cost, harms in water.strokes(feet):
            if (stroke.feet, False) not in done:
                heappush(heap, (ticks + cost, next(order), built or harms, (*way, stroke)))
    return quickest


class _Water:
    def __init__(self, grid: Grid, effects: Mapping[str, int]) -> None:
        self._grid = grid
        self._effects = effects
        self._cells: dict[Pos, _Cell | None] = {}
        self._dig_ticks: dict[tuple[str, bool], float] = {}

    def cell(self, pos: Pos) -> _Cell | None:
        """None if there is no getting through it."""
        if pos not in self._cells:
            self._cells[pos] = self._judge(pos)
        return self._cells[pos]

    def strokes(self, feet: Pos) -> Iterator[tuple[Stroke, float, bool]]:
        """Each with its ticks, and whether it breaks something built."""
        x, y, z = feet
        yield from self._stroke(feet, (x, y + 1, z), [(x, y + 2, z)])
        if not self._is_firm((x, y - 1, z)):
            yield from self._stroke(feet, (x, y - 1, z), [(x, y - 1, z)])
        for side in (beside(feet, face) for face in SIDES):
            head = beside(side, Face.UP)
            yield from self._stroke(feet, side, [head, side])
            if self._is_firm(side):
                yield from self._stroke(feet, head, [(x, y + 2, z), beside(head, Face.UP), head])

    def _stroke(
        self, feet: Pos, to: Pos, entered: list[Pos]
    ) -> Iterator[tuple[Stroke, float, bool]]:
        cells, legs = {pos: cell for pos in entered if (cell := self.cell(pos))}, self.cell(to)
        if legs is None or len(cells) < len(entered):
            return
        if not (legs.wet or self._is_firm(beside(to, Face.DOWN))):
            return
        ticks = costs.SWIM + sum(cell.ticks for cell in cells.values())
        digs = {pos: cell.block for pos, cell in cells.items() if cell.block}
        stand = self._bed_under(feet) if digs else None
        ticks += sum(self._digging(block, stand is not None) for block in digs.values())
        ticks += 2 * costs.SWIM * (feet[1] - stand[1]) if stand else 0
        if ticks < math.inf:
            yield Stroke(to, tuple(digs), stand), ticks, any(c.built for c in cells.values())

    def _bed_under(self, feet: Pos) -> Pos | None:
        x, y, z = feet
        depths = range(y, y - _DEEPEST_STAND - 1, -1)
        return next(((x, at, z) for at in depths if self._is_firm((x, at - 1, z))), None)

    def _is_firm(self, pos: Pos) -> bool:
        return bool(self._grid.flags(pos) & SOLID) and not opens_by_hand(
            self._grid.terrain.name(pos)
        )

    def _digging(self, block: str, on_ground: bool) -> float:
        if (block, on_ground) not in self._dig_ticks:
            data = self._grid.data
            tool = costs.best_tool(data, block, self._grid.tools)
            self._dig_ticks[block, on_ground] = BETWEEN_DIGS + dig_ticks(
                data,
                block,
                tool,
                on_ground=on_ground,
                underwater=True,
                effects=self._effects,
                stats=self._grid.dig_stats,
            )
        return self._dig_ticks[block, on_ground]

    def _judge(self, pos: Pos) -> _Cell | None:
        grid = self._grid
        flags, block = grid.flags(pos), grid.terrain.name(pos)
        wet = bool(flags & WET)
        if flags & LAVA or not grid.terrain.border.square.holds(pos):
            return None
        if opens_by_hand(block):
            barred = grid.blacklist.against(Act.USE, pos)
            return None if barred else _Cell(wet, not wet, ticks=_OPENING)
        if not flags & SOLID:
            return _Cell(wet, not wet or block == "bubble_column")
        danger = danger_of_breaking(grid, pos)
        barred = grid.blacklist.against(Act.DIG, pos)
        if barred or block == "unloaded" or danger in ("lava", "gravel"):
            return None
        wet = wet or danger == "water" or block in _MELTING
        return _Cell(wet, not wet, block, is_somebodys(grid, pos))
