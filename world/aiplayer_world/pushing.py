"""Bodies that overlap push each other apart, a little in every tick."""

import math

from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Vec

PUSH = 0.05  # blocks a tick
GLIDE_TICKS = 3  # in which a client moves an entity to where the server says that it is

Size = tuple[float, float]  # width and height

_TOO_CLOSE = 0.01  # to tell which way
_NEVER_PUSH = ("armor_stand", "bat", "parrot")


def pushing_size(data: GameData, kind: str, scale: float = 1.0) -> Size | None:
    """The size of an entity that pushes players. Only the living do."""
    body = data.entities.by_name.get(kind)
    if body is None or kind in _NEVER_PUSH or not (body.health or kind == "player"):
        return None
    return body.width * scale, body.height * scale


def touch(one: Vec, size: Size, other: Vec, other_size: Size) -> bool:
    """Whether two bodies overlap, each given by its feet."""
    reach = (size[0] + other_size[0]) / 2
    return (
        abs(one[0] - other[0]) < reach
        and abs(one[2] - other[2]) < reach
        and -other_size[1] < other[1] - one[1] < size[1]
    )


def push_from(pusher: Vec, pushed: Vec) -> tuple[float, float]:
    """Along x and z. Up to a block apart, it is the stronger the further they are."""
    dx, dz = pushed[0] - pusher[0], pushed[2] - pusher[2]
    apart = max(abs(dx), abs(dz))
    if apart < _TOO_CLOSE:
        return 0.0, 0.0
    scale = PUSH / max(math.sqrt(apart), apart)
    return dx * scale, dz * scale
