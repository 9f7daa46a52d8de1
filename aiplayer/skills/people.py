"""Working out of people's way: no pit at their feet, and no rubble for them to pick up."""

import math
from functools import partial
from itertools import product

from aiplayer.skills.actor import Actor
from pathfinding.materials import SOLID
from world.geometry import Pos, Vec, block_at

_ELBOW_ROOM = 2  # blocks
_NOTICED_WITHIN = 32


def spare_the_ground_near_people(actor: Actor) -> None:
    """Makes that ground dear to dig, not forbidden: someone may stand in the only way out."""
    grid, around = actor.grid, range(-_ELBOW_ROOM, _ELBOW_ROOM + 1)
    for x, y, z in map(block_at, people_near(actor)):
        for dx, dy, dz in product(around, range(-1, 4), around):
            pos = (x + dx, y + dy, z + dz)
            brushed_aside = dy >= 0 and grid.materials.foliage[actor.terrain.get(*pos)]
            if grid.flags(pos) & SOLID and not brushed_aside and pos not in grid.kept:
                grid.keep(pos)


def crowds_someone(actor: Actor, pos: Pos) -> bool:
    return any(
        max(abs(x - pos[0] - 0.5), abs(z - pos[2] - 0.5)) <= _ELBOW_ROOM and -3 < y - pos[1] < 2
        for x, y, z in people_near(actor)
    )


def people_near(actor: Actor, within: float = _NOTICED_WITHIN) -> list[Vec]:
    """Where the other players are, the nearest first."""
    distance = partial(math.dist, actor.world.motion.position)
    players = (each.position for each in actor.world.entities.values() if each.kind == "player")
    return sorted((place for place in players if distance(place) < within), key=distance)
