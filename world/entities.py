"""Other players, mobs and dropped items."""

from dataclasses import dataclass
from uuid import UUID

from world.geometry import Vec
from world.inventory import Stack

# Dyes, in the order of their numbers.
COLOURS = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)


@dataclass(slots=True, eq=False)
class Entity:
    id: int
    kind: str
    uuid: UUID | None
    x: float
    y: float
    z: float
    yaw: float = 0.0
    pitch: float = 0.0
    velocity: Vec = (0.0, 0.0, 0.0)
    born: int = 0  # the tick when it was first seen
    origin: Vec = (0.0, 0.0, 0.0)  # where it was first seen
    item: Stack | None = None  # of a drop, once the server has said and if it could be read
    name: str | None = None
    riders: tuple[int, ...] = ()
    head_yaw: float = 0.0  # where it looks; `yaw` is its body's
    health: float | None = None  # until the server has said
    named: bool = False  # it wears a name tag
    baby: bool = False
    tame: bool = False
    leashed: bool = False
    sheared: bool = False
    colour: str = "white"  # of a sheep's wool
    size: int = 1  # of a slime
    swelling: bool = False  # a creeper whose fuse burns
    aggressive: bool = False  # it is after somebody
    roamed_at: int | None = None  # the tick when it was last found to be in no pen
    seen_penned: bool = False  # so it is somebody's, even if it strays
    hurt_us_at: int | None = None  # the tick; servers name an attacker since 1.19.4

    @property
    def position(self) -> Vec:
        return self.x, self.y, self.z
