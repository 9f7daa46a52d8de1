"""Other players: where they are, what they look at, and keeping out of their way."""

from itertools import product

from aiplayer.skills.actor import Actor
from aiplayer_pathfinding.materials import SOLID
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, block_at, direction
from aiplayer_world.physics import EYE_HEIGHT, HEIGHT, WIDTH
from aiplayer_world.sight import Hit, raycast

_ELBOW_ROOM = 2  # blocks
_FOOTING = 4  # blocks under somebody
_NOTICED_WITHIN = 32  # blocks
_LOOK_RANGE = 6  # blocks; a little beyond a player's reach
_WIDEST = 1.4  # blocks, of the animals that wander about: a horse
_WEIGHTLESS = frozenset({"item", "experience_orb", "arrow", "spectral_arrow", "trident"})


def players(actor: Actor) -> list[Entity]:
    return [entity for entity in actor.world.entities.values() if entity.kind == "player"]


def people_near(actor: Actor, within: float = _NOTICED_WITHIN) -> list[Vec]:
    """Where the other players are, the nearest first."""
    places = (player.position for player in players(actor))
    return sorted((place for place in places if actor.distance(place) < within), key=actor.distance)


def whereabouts(actor: Actor) -> list[Vec]:
    """Of the players in view, and of the owners that it works for as they were last seen."""
    tracks = filter(None, map(actor.tracks.of, actor.job.serving))
    return [each.position for each in players(actor)] + [track.position for track in tracks]


def eye_of(player: Entity) -> Vec:
    return player.x, player.y + EYE_HEIGHT, player.z


def looked_at_by(actor: Actor, player: Entity, within: float = _LOOK_RANGE) -> Hit | None:
    return raycast(actor.terrain, eye_of(player), direction(player.head_yaw, player.pitch), within)


def occupied(actor: Actor, pos: Pos) -> bool:
    """Whether a player or a mob is in a cell, so that the server would refuse a block there."""
    return any(overlaps(entity, pos) for entity in actor.world.entities.values())


def overlaps(entity: Entity, pos: Pos) -> bool:
    x, y, z = pos
    reach = 0.5 + (WIDTH if entity.kind == "player" else _WIDEST) / 2
    beside_it = max(abs(entity.x - x - 0.5), abs(entity.z - z - 0.5)) < reach
    return beside_it and -HEIGHT < entity.y - y < 0.99 and entity.kind not in _WEIGHTLESS


def spare_the_ground_near_people(actor: Actor) -> None:
    """Makes that ground dear to dig, not forbidden: someone may stand in the only way out."""
    grid, around = actor.grid, range(-_ELBOW_ROOM, _ELBOW_ROOM + 1)
    for x, y, z in map(block_at, people_near(actor)):
        for dx, dy, dz in product(around, range(-_FOOTING, 4), around):
            pos = (x + dx, y + dy, z + dz)
            brushed_aside = dy >= 0 and grid.materials.foliage[actor.terrain.get(*pos)]
            if grid.flags(pos) & SOLID and not brushed_aside and pos not in grid.kept:
                grid.keep(pos)


def is_underfoot(actor: Actor, pos: Pos) -> bool:
    """Whether it is the ground that someone stands on, or is about to step on."""
    return any(
        max(abs(x - pos[0]), abs(z - pos[2])) <= _ELBOW_ROOM and 0 < y - pos[1] <= _FOOTING
        for x, y, z in map(block_at, people_near(actor))
    )


def crowds_someone(actor: Actor, pos: Pos) -> bool:
    return any(
        max(abs(x - pos[0] - 0.5), abs(z - pos[2] - 0.5)) <= _ELBOW_ROOM and -3 < y - pos[1] < 2
        for x, y, z in people_near(actor)
    )
