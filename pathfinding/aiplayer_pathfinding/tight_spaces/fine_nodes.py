"""The spots of the fine search as node ids, beside those of whole cells.

A spot at which the body can rest in the middle of a cell shares that cell's id. Any other has a
tag on top of it, and is never the end of a route.
"""

from collections.abc import Callable

from aiplayer_pathfinding.astar.leg import Leg, Move, Option
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.tight_spaces.fine_moves import FineMoves
from aiplayer_pathfinding.tight_spaces.passage import passages
from aiplayer_pathfinding.tight_spaces.strides import Spot, Stride
from aiplayer_world.geometry import Pos

TAG = 1 << 30
CELL = TAG - 1  # the part of an id that names the cell
_STUMBLE_RADIUS = 2  # blocks round a failed leg, in which only strides are trusted


class Striding(Move):
    """Stands for a stride until the route is made."""

    def __init__(self, stride: Stride) -> None:
        self.stride = stride


class FineNodes:
    def __init__(self, grid: Grid, node_of: Callable[[Pos], int]) -> None:
        self.moves = FineMoves(grid)
        self._grid = grid
        self._node_of = node_of
        self._ids: dict[Spot, int] = {}

    def locate(self, cell: Pos, arrival: Move | None) -> tuple[Spot | None, bool]:
        """The spot of a node, and whether the moves between whole cells go on from it."""
        grid, moves = self._grid, self.moves
        if isinstance(arrival, Striding):
            spot = arrival.stride.end
            plain = self._ids[spot] < TAG and moves.is_plain(spot)
            return spot, plain and not self.stumbled_near(cell)
        if not moves.applies(cell):
            return None, True
        body = grid.body
        if arrival is None and body and not grid.can_stand(cell) and grid.footing(body) == cell:
            return (under := moves.spot_under(body.position)), under is None
        return (found := moves.spot_in(cell)), not (found and self.stumbled_near(cell))

    def find(self, node: int, spot: Spot, only_up: bool, out: list[Option]) -> None:
        for stride, ticks in self.moves.moves(spot):
            end = stride.end
            if only_up and end.y <= spot.y:
                continue
            if (after := self._ids.get(end)) is None:
                tag = 0 if self.moves.is_rest(end) else TAG * (len(self._ids) + 1)
                after = self._ids[end] = self._node_of(end.cell) + tag
            out.append((after - node, ticks, Striding(stride)))

    def legs(self, strides: list[Stride]) -> list[Leg]:
        return passages(strides, self.moves.is_rest)

    def stumbled_near(self, cell: Pos) -> bool:
        place = self._grid.stumbled
        return place is not None and all(
            abs(a - b) <= _STUMBLE_RADIUS for a, b in zip(cell, place, strict=True)
        )
