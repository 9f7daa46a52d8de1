"""Points, boxes, faces and angles, in the game's conventions."""

import math
from enum import IntEnum
from typing import NamedTuple

Pos = tuple[int, int, int]
Vec = tuple[float, float, float]
Box = tuple[float, float, float, float, float, float]  # the low corner, then the high one
Column = tuple[int, int]  # a chunk's x and z

CUBE: tuple[Box, ...] = ((0.0, 0.0, 0.0, 1.0, 1.0, 1.0),)  # the shape of a whole block

_OFFSETS: tuple[Pos, ...] = ((0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0))


OVERWORLD = "overworld"


class Location(NamedTuple):
    """A place with its dimension, for whatever outlives a step."""

    dimension: str
    pos: Pos

    def distance(self, other: "Location") -> float:
        return math.dist(self.pos, other.pos) if self.dimension == other.dimension else math.inf


class Face(IntEnum):
    """A side of a block, numbered as on the wire."""

    DOWN = 0
    UP = 1
    NORTH = 2
    SOUTH = 3
    WEST = 4
    EAST = 5

    @property
    def offset(self) -> Pos:
        return _OFFSETS[self]

    @property
    def opposite(self) -> "Face":
        return Face(self ^ 1)


SIDES = (Face.NORTH, Face.SOUTH, Face.WEST, Face.EAST)


def beside(pos: Pos, face: Face) -> Pos:
    dx, dy, dz = _OFFSETS[face]
    return pos[0] + dx, pos[1] + dy, pos[2] + dz


def block_at(point: Vec) -> Pos:
    return math.floor(point[0]), math.floor(point[1]), math.floor(point[2])


def centre(pos: Pos) -> Vec:
    return pos[0] + 0.5, pos[1] + 0.5, pos[2] + 0.5


def box_of(pos: Pos) -> Box:
    x, y, z = pos
    return x, y, z, x + 1, y + 1, z + 1


def foot_of(pos: Pos) -> Vec:
    """Where the feet are of a body that stands in the middle of a cell."""
    return pos[0] + 0.5, pos[1], pos[2] + 0.5


def angles(origin: Vec, target: Vec) -> tuple[float, float]:
    """Yaw and pitch in degrees: yaw 0 faces +z, 90 faces -x, and positive pitch looks down."""
    dx, dy, dz = target[0] - origin[0], target[1] - origin[1], target[2] - origin[2]
    return math.degrees(math.atan2(-dx, dz)), math.degrees(math.atan2(-dy, math.hypot(dx, dz)))


def direction(yaw: float, pitch: float) -> Vec:
    """The unit vector along a look."""
    turn, tilt = math.radians(yaw), math.radians(pitch)
    return -math.sin(turn) * math.cos(tilt), -math.sin(tilt), math.cos(turn) * math.cos(tilt)


def reaches_into(box: Box, cell: Pos, margin: float = 0) -> bool:
    """Whether part of a box lies in a cell, once it is that much wider on each side."""
    sideways = all(box[n] - margin < cell[n] + 1 and cell[n] < box[n + 3] + margin for n in (0, 2))
    return sideways and box[1] < cell[1] + 1 and cell[1] < box[4]
