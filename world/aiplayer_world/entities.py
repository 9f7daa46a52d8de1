"""Other players, mobs and dropped items."""

from dataclasses import dataclass
from uuid import UUID

from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Box, Face, Vec
from aiplayer_world.inventory import Stack

# Dyes, in the order of their numbers.
COLOURS = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)
_SOLID = ("boat", "_raft", "shulker", "happy_ghast")  # how their names end


def is_solid(kind: str) -> bool:
    """Whether a player collides with it as with a block. Other entities only push."""
    return kind.endswith(_SOLID)


def bulk_of(data: GameData, kind: str, position: Vec) -> Box:
    (x, y, z), body = position, data.entities.by_name[kind]
    half = body.width / 2
    return x - half, y, z - half, x + half, y + body.height, z + half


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
    item: Stack | None = (
        None  # of a drop or a frame, once the server has said and if it could be read
    )
    facing: Face | None = None  # of an item frame: away from the block that it hangs on
    name: str | None = None
    holding: str | None = None  # the item in its main hand
    riders: tuple[int, ...] = ()
    head_yaw: float = 0.0  # where it looks; `yaw` is its body's
    health: float | None = None  # until the server has said
    named: bool = False  # it wears a name tag
    baby: bool = False
    tame: bool = False
    leashed: bool = False
    sheared: bool = False
    sleeping: bool = False
    colour: str = "white"  # of a sheep's wool
    size: int = 1  # of a slime
    swelling: bool = False  # a creeper whose fuse burns
    hovering: bool = False  # a happy ghast that holds still, and only then is solid
    aggressive: bool = False  # it is after somebody
    roamed_at: int | None = None  # the tick when it was last found to be in no pen
    seen_penned: bool = False  # so it is somebody's, even if it strays
    chased_ticks: int = 0  # spent on it by the bot, with no luck so far
    hurt_us_at: int | None = None  # the tick; servers name an attacker since 1.19.4
    last_blow: tuple[int, int] | None = None  # the id of whoever it last hurt, and the tick

    @property
    def position(self) -> Vec:
        return self.x, self.y, self.z
