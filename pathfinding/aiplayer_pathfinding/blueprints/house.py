"""The shape of a small house."""

from dataclasses import dataclass, replace
from itertools import product

from aiplayer_pathfinding.blueprints.blueprint import Blueprint, Course, WayUp
from aiplayer_pathfinding.blueprints.wants import Block, Clear, Footing, Ground, Wall
from aiplayer_world.geometry import Face, Pos, beside

ROOF = 3  # blocks over the floor
_PLANKS = "#planks"


@dataclass(frozen=True, slots=True)
class House:
    """Four walls and a flat roof. `corner` is the lowest wall block with the least x and z."""

    corner: Pos
    size: int
    front: Face

    @property
    def door(self) -> Pos:
        return self._middle_of(self.front)

    @property
    def doorstep(self) -> Pos:
        return beside(self.door, self.front)

    @property
    def torch(self) -> Pos:
        return beside(self._middle_of(self.front.opposite), self.front)

    def layer(self, height: int, margin: int = 0) -> list[Pos]:
        x, y, z = self.corner
        span = range(-margin, self.size + margin)
        return [(x + dx, y + height, z + dz) for dx, dz in product(span, span)]

    def ring(self, height: int, margin: int = 0) -> list[Pos]:
        within = set(self.layer(height, margin - 1))
        return [cell for cell in self.layer(height, margin) if cell not in within]

    def blueprint(self) -> Blueprint:
        floor = [*self.layer(-1), beside(self.doorstep, Face.DOWN)]
        rooms = [cell for height in range(ROOF + 1) for cell in self.layer(height)]
        courses: list[Course] = [
            (Clear(of="leaves"), [c for height in range(ROOF + 1) for c in self.ring(height, 1)]),
            (Clear(), [*rooms, self.doorstep, beside(self.doorstep, Face.UP)]),
            (Footing(_PLANKS), [beside(cell, Face.DOWN) for cell in floor]),
            (Ground(_PLANKS), floor),
            *((Wall(_PLANKS), cells) for cells in self._walls_and_roof()),
            (Block("torch"), [self.torch]),
            (Block("#wooden_doors", self.front.opposite), [self.door]),
        ]
        over_the_steps = self._in_back_wall((0, 2), (1, 2), (1, 1))
        way_up = WayUp(tuple(over_the_steps), tuple(self.ring(ROOF)))
        return replace(Blueprint.of(courses, self.corner[1], self.doorstep), way_up=way_up)

    def _walls_and_roof(self) -> list[list[Pos]]:
        """In batches to be laid one after the other.

        A face above the eye cannot be clicked from below, so the back wall begins as a flight of
        steps. From those one block is set at each height, and the rest are set sideways against it.
        """
        steps = self._in_back_wall((1, 0), (0, 0), (-1, 0), (0, 1), (-1, 1), (-1, 2), (-1, ROOF))
        spared = {*steps, self.door, beside(self.door, Face.UP)}
        rest = [*map(self.ring, range(ROOF + 1)), self.layer(ROOF, -1)]
        return [[step] for step in steps] + [[c for c in each if c not in spared] for each in rest]

    def _in_back_wall(self, *places: tuple[int, int]) -> list[Pos]:
        (x, y, z), (dz, _, dx) = self._middle_of(self.front.opposite), self.front.offset
        return [(x + along * dx, y + up, z + along * dz) for along, up in places]

    def _middle_of(self, side: Face) -> Pos:
        (x, y, z), (dx, _, dz) = self.corner, side.offset
        along = {-1: 0, 0: self.size // 2, 1: self.size - 1}
        return x + along[dx], y, z + along[dz]
