"""Keeping an eye on other players: where each was last seen, heading where, and their gifts."""

import math
from collections import deque
from dataclasses import dataclass, field
from itertools import takewhile

from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec
from aiplayer_world.state import World

_EVERY = 10  # ticks between two points of a track
_POINTS = 5
_FLICKER_TICKS = 100  # at the edge of the view, someone comes and goes without a new track
_ON_THE_MOVE = 3  # blocks from the first point to the last
_HAND_HEIGHT = 1.2  # a throw starts at 1.32, or at 0.97 from someone who sneaks
_FROM_THE_HAND = 0.8  # blocks; the place of someone who walks is reported a little late
_GIFT_RANGE = 8  # blocks
_GIFT_CONE = math.cos(math.radians(35))


@dataclass(slots=True)
class Track:
    points: deque[Vec] = field(default_factory=lambda: deque(maxlen=_POINTS))
    seen: int = 0  # the tick
    let_be_until: int = 0  # the tick, after a walk back to them has failed

    @property
    def position(self) -> Vec:
        return self.points[-1]

    def ahead(self, blocks: float) -> tuple[int, int] | None:
        """The column so far on in the way that they were going. None if they stood still."""
        (x0, _, z0), (x, _, z) = self.points[0], self.position
        stride = math.hypot(x - x0, z - z0)
        if stride < _ON_THE_MOVE:
            return None
        scale = blocks / stride
        return math.floor(x + (x - x0) * scale), math.floor(z + (z - z0) * scale)

    def run_cold(self) -> None:
        """They were not found further on, so only the place is left to go by."""
        self.points = deque([self.position], _POINTS)


class PlayerTracker:
    def __init__(self, world: World) -> None:
        self._world = world
        self._tracks: dict[str, Track] = {}
        self._gifts: dict[int, int] = {}  # the thrower's id, by the drop's

    def tick(self) -> None:
        world = self._world
        entities = world.entities.values()
        if world.tick % _EVERY == 0:
            for player in [entity for entity in entities if entity.kind == "player"]:
                self._mark(player)
        # They are kept in the order in which they came, and there are hundreds.
        newest = list(takewhile(lambda entity: entity.born >= world.tick - 1, reversed(entities)))
        for entity in reversed(newest):
            if entity.kind == "item":
                self._note_throw(entity)

    def of(self, player: str) -> Track | None:
        return self._tracks.get(player.casefold())

    def online(self, player: str) -> bool:
        listed, unproven = self._world.players.items(), self._world.unproven
        return player.casefold() in (name.casefold() for id_, name in listed if id_ not in unproven)

    def gifts_from(self, player: str) -> list[Entity]:
        """What the player threw towards the bot, and still lies there."""
        entities = self._world.entities
        self._forget_gone_gifts()
        thrower = self._world.player(player) if self._gifts else None
        return [entities[drop] for drop, by in self._gifts.items() if thrower and by == thrower.id]

    def forget_gift(self, drop: Entity) -> None:
        self._gifts.pop(drop.id, None)

    def _forget_gone_gifts(self) -> None:
        entities = self._world.entities
        self._gifts = {drop: giver for drop, giver in self._gifts.items() if drop in entities}

    def _mark(self, player: Entity) -> None:
        if player.name is None or player.uuid in self._world.unproven:
            return
        track = self._tracks.setdefault(player.name.casefold(), Track())
        if self._world.tick - track.seen > _FLICKER_TICKS:
            track.points.clear()
        track.points.append(player.position)
        track.seen = self._world.tick

    def _note_throw(self, drop: Entity) -> None:
        here = self._world.motion.position

        def gap(feet: Vec) -> float:
            return math.dist((feet[0], feet[1] + _HAND_HEIGHT, feet[2]), drop.origin)

        if not _flies_towards(drop, here):
            return
        for player in self._world.entities.values():
            alive = player.kind == "player" and player.health != 0  # the dead scatter their things
            if alive and gap(player.position) < min(_FROM_THE_HAND, gap(here)):
                self._forget_gone_gifts()  # nobody asks after a stranger's
                self._gifts[drop.id] = player.id


def _flies_towards(drop: Entity, feet: Vec) -> bool:
    dx, dz = feet[0] - drop.origin[0], feet[2] - drop.origin[2]
    vx, _, vz = drop.velocity
    aimed = vx * dx + vz * dz >= _GIFT_CONE * math.hypot(vx, vz) * math.hypot(dx, dz)
    return aimed and math.dist(feet, drop.origin) < _GIFT_RANGE
