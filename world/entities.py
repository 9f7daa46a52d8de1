"""Other players, mobs and dropped items."""

from dataclasses import dataclass
from uuid import UUID

from world.geometry import Vec
from world.inventory import Stack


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

    @property
    def position(self) -> Vec:
        return self.x, self.y, self.z
