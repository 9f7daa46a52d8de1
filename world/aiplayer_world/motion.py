"""A player's body, and the keys that move it."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

from aiplayer_world.geometry import Box, Vec

# Vanilla keeps sizes as 32-bit floats. With a plain 0.6, a player flush against a wall would be
# inside it by the server's reckoning.
WIDTH = 0.6000000238418579
HEIGHT = 1.7999999523162842
EYE_HEIGHT = 1.62
HALF_WIDTH = WIDTH / 2


class Pose(NamedTuple):
    height: float
    eye_height: float


STANDING = Pose(HEIGHT, EYE_HEIGHT)
CROUCHING = Pose(1.5, 1.27)
PRONE = Pose(WIDTH, 0.4)  # swimming or crawling


@dataclass(frozen=True, slots=True)
class Controls:
    forward: int = 0  # -1 is backwards
    strafe: int = 0  # 1 is left
    jump: bool = False
    sneak: bool = False
    sprint: bool = False  # a wish: `Motion.sprinting` says whether the rules grant it


@dataclass(slots=True)
class Motion:
    """All that one tick of physics hands to the next. Speeds are in blocks per tick."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    on_ground: bool = False
    hit_wall: bool = False
    grazed_wall: bool = False  # hit it at so flat an angle that a sprint goes on
    in_water: bool = False
    in_lava: bool = False
    sneaking: bool = False
    sprinting: bool = False
    swimming: bool = False
    eating: bool = False
    jump_cooldown: int = 0
    fall_distance: float = 0.0
    pose: Pose = STANDING
    support: tuple[int, int] | None = None  # x and z of the block stood on, even by its very edge
    snare: Vec | None = None  # how a cobweb or the like scales the next move
    wedged: bool = False  # inside a collision shape, as under fallen gravel

    @property
    def position(self) -> Vec:
        return self.x, self.y, self.z

    @property
    def eye(self) -> Vec:
        return self.x, self.y + self.pose.eye_height, self.z

    @property
    def box(self) -> Box:
        return self.box_in(self.pose)

    def box_in(self, pose: Pose) -> Box:
        x, y, z = self.x, self.y, self.z
        return x - HALF_WIDTH, y, z - HALF_WIDTH, x + HALF_WIDTH, y + pose.height, z + HALF_WIDTH

    def values(self) -> tuple[object, ...]:
        """Every field, to tell later whether any has changed."""
        values: tuple[object, ...] = _values(self)
        return values

    def copy(self) -> "Motion":
        return Motion(*_values(self))


_values = attrgetter(*(field.name for field in fields(Motion)))
