"""The world border: a square that nobody inside can leave, or change anything beyond."""

import math
from typing import NamedTuple

from aiplayer_world.geometry import Box, Pos

WIDEST = 59_999_968.0  # blocks
FURTHEST = 29_999_984  # from the origin, unless the server sets `max-world-size`

_ENDLESS = 1e9


class Square(NamedTuple):
    west: float
    north: float
    east: float
    south: float

    def holds(self, pos: Pos) -> bool:
        """The game goes by a block's north-west corner."""
        return self.west <= pos[0] < self.east and self.north <= pos[2] < self.south

    def depth(self, x: float, z: float) -> float:
        """How far inside a point is; below zero if it is outside."""
        return min(x - self.west, self.east - x, z - self.north, self.south - z)


class Border:
    def __init__(self) -> None:
        self.centre = (0.0, 0.0)
        self.size = self.target = WIDEST
        self.ticks_left = 0
        self.furthest = FURTHEST
        self.orders = 0  # goes up each time that it is set
        self.square = self.square_in(0)

    def place(self, x: float, z: float) -> None:
        self.centre = x, z
        self.resize(self.size, self.target, self.ticks_left)

    def resize(self, size: float, target: float, ticks: int) -> None:
        moves = ticks > 0 and size != target
        self.size, self.target, self.ticks_left = size if moves else target, target, ticks * moves
        self.square = self.square_in(0)
        self.orders += 1

    def tick(self) -> None:
        if self.ticks_left:
            self.size, self.ticks_left = self._size_in(1), self.ticks_left - 1
            self.square = self.square_in(0)

    def square_in(self, ticks: int) -> Square:
        """Where it will be then."""
        (x, z), half, most = self.centre, self._size_in(ticks) / 2, self.furthest
        edges = x - half, z - half, x + half, z + half
        return Square(*(max(-most, min(edge, most)) for edge in edges))

    def walls(self, box: Box) -> list[Box]:
        """Those that a box reaches into from inside. They stand on whole blocks, rounded out."""
        west, north, east, south = self.square
        x0, _, z0, x1, _, z1 = box
        if west <= x0 and x1 <= east and north <= z0 and z1 <= south:
            return []
        west, north, east, south = *map(math.floor, (west, north)), *map(math.ceil, (east, south))
        if x1 <= west or east <= x0 or z1 <= north or south <= z0:
            return []
        far = _ENDLESS
        sides = (
            (x0 < west, (-far, -far, -far, west, far, far)),
            (x1 > east, (east, -far, -far, far, far, far)),
            (z0 < north, (-far, -far, -far, far, far, north)),
            (z1 > south, (-far, -far, south, far, far, far)),
        )
        return [wall for met, wall in sides if met]

    def damage(self, x: float, z: float) -> int:
        """What a player there takes, by the game's default buffer of 5 blocks and 0.2 a block."""
        beyond = -self.square.depth(x, z) - 5
        return max(1, math.floor(beyond * 0.2)) if beyond > 0 else 0

    def _size_in(self, ticks: int) -> float:
        if ticks >= self.ticks_left:
            return self.target
        return self.size + (self.target - self.size) * ticks / self.ticks_left
