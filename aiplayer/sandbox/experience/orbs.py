"""Experience orbs, after the game's ExperienceOrb. These neither merge nor drift in a current."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from aiplayer.sandbox.boxes import grown, overlap
from aiplayer.sandbox.experience.points import mend
from aiplayer.sandbox.player import Player
from aiplayer_world.collision import sweep
from aiplayer_world.fluids import fluid_at
from aiplayer_world.gamedata import LAVA, WATER
from aiplayer_world.geometry import Box, Vec, block_at
from aiplayer_world.terrain import Terrain

_VALUES = (2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1)
_SIZE, _GRAVITY, _DRAG, _BOUNCE = 0.5, 0.03, 0.98, 0.4
_LIFETIME = 6000
_PULL_RANGE, _PULL = 8.0, 0.1
_TICKS_PER_ORB = 2  # that a player takes up
_STILL: Vec = (0.0, 0.0, 0.0)


@dataclass(slots=True, eq=False)
class Orb:
    id: int
    value: int
    position: Vec
    velocity: Vec
    age: int = 0
    on_ground: bool = False
    follows: Player | None = None

    @property
    def box(self) -> Box:
        x, y, z = self.position
        return x - _SIZE / 2, y, z - _SIZE / 2, x + _SIZE / 2, y + _SIZE, z + _SIZE / 2


class Orbs:
    def __init__(self, terrain: Terrain, seed: int, new_id: Callable[[], int]) -> None:
        self.present: dict[int, Orb] = {}
        self.pickups: list[tuple[int, int]] = []  # this tick's: the orb's id, and the player's
        self.rng = Random(seed)  # its own, so that experience changes nobody's luck with loot
        self._terrain = terrain
        self._new_id = new_id

    def award(self, position: Vec, points: int) -> None:
        spread = self.rng.uniform
        while points > 0:
            value = next(value for value in _VALUES if value <= points)
            speed = spread(-0.2, 0.2), spread(0, 0.4), spread(-0.2, 0.2)
            orb = Orb(self._new_id(), value, position, speed)
            self.present[orb.id], points = orb, points - value

    def tick(self, now: int, players: Sequence[Player]) -> None:
        self.pickups.clear()
        if not self.present:
            return
        players = [player for player in players if player.present]
        for orb in list(self.present.values()):
            orb.age += 1
            self._choose_whom_to_follow(orb, players)
            x, y, z = block_at(orb.position)
            if (orb.follows or orb.velocity != _STILL) and self._terrain.loaded(x, z):
                self._move(orb)
            burnt = orb.velocity != _STILL and fluid_at(self._terrain, orb.position) == LAVA
            if burnt or orb.age >= _LIFETIME or y < self._terrain.min_y - 64:
                del self.present[orb.id]
        for player in players:
            if now >= player.experience.next_orb_at:
                self._offer(player, now)

    def _choose_whom_to_follow(self, orb: Orb, players: Sequence[Player]) -> None:
        def distance(player: Player) -> float:
            return math.dist(player.motion.position, orb.position)

        if orb.follows not in players or (orb.follows and distance(orb.follows) > _PULL_RANGE):
            near = (player for player in players if distance(player) < _PULL_RANGE)
            orb.follows = min(near, key=distance, default=None)

    def _move(self, orb: Orb) -> None:
        (x, y, z), (vx, vy, vz) = orb.position, orb.velocity
        if fluid_at(self._terrain, (x, y + 0.85 * _SIZE, z)) == WATER:
            vx, vy, vz = vx * 0.99, min(vy + 0.0005, 0.06), vz * 0.99
        else:
            vy -= _GRAVITY
        if orb.follows:
            body = orb.follows.motion
            way = body.x - x, (body.y + body.eye[1]) / 2 - y, body.z - z
            far = max(math.hypot(*way), 1e-4)
            pull = (1 - far / _PULL_RANGE) ** 2 * _PULL / far
            vx, vy, vz = vx + way[0] * pull, vy + way[1] * pull, vz + way[2] * pull
        dx, dy, dz = sweep(self._terrain, orb.box, (vx, vy, vz))
        orb.position, orb.on_ground = (x + dx, y + dy, z + dz), vy < 0 and dy != vy
        drag = _DRAG
        if orb.on_ground:
            below = self._terrain.get(*block_at((x + dx, y + dy - 0.999999, z + dz)))
            drag *= self._terrain.blocks.type(below).friction
        rise = vy * drag if dy == vy else -vy * _BOUNCE if vy < -_GRAVITY else 0.0
        orb.velocity = vx * drag * (dx == vx), rise, vz * drag * (dz == vz)
        if orb.on_ground and not orb.follows and math.hypot(*orb.velocity) < 0.02:
            orb.velocity = _STILL

    def _offer(self, player: Player, now: int) -> None:
        reach = grown(player.motion.box, 1, 0.5)
        if touched := [orb for orb in self.present.values() if overlap(reach, orb.box)]:
            orb = self.present.pop(self.rng.choice(touched).id)
            self.pickups.append((orb.id, player.id))
            player.experience.gain(mend(player.backpack, orb.value, self.rng))
            player.experience.next_orb_at = now + _TICKS_PER_ORB
