"""A skeleton's arrows: their spread, their flight, and what stops them."""

import math
from dataclasses import dataclass

from aiplayer.sandbox.boxes import entry, grown
from aiplayer.sandbox.mobs.habitat import Habitat, towards
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.settings import DIFFICULTIES
from aiplayer_world.fluids import fluid_at
from aiplayer_world.geometry import Box, Vec
from aiplayer_world.sight import raycast

SPEED = 1.6
GRAVITY = 0.05


@dataclass(slots=True, eq=False)
class Arrow:
    id: int
    archer: Mob
    position: Vec
    velocity: Vec
    power: float  # damage for each block a tick of speed

    @classmethod
    def shot(cls, habitat: Habitat, entity_id: int, archer: Mob, target: Box) -> "Arrow":
        """Aimed a third up the target, and higher by a fifth of the way there."""
        rng, skill = habitat.rng, DIFFICULTIES.index(habitat.difficulty)
        x, y, z = archer.eye
        x0, y0, z0, x1, y1, z1 = target
        start = x, y - 0.1, z
        dx, dy, dz = towards(start, ((x0 + x1) / 2, y0 + (y1 - y0) / 3, (z0 + z1) / 2))
        aim = dx, dy + 0.2 * math.hypot(dx, dz), dz
        spread, length = 0.0172275 * (14 - 4 * skill), math.hypot(*aim)
        vx, vy, vz = (SPEED * (part / length + rng.triangular(-spread, spread)) for part in aim)
        power = 2 + 0.11 * skill + rng.triangular(-0.57425, 0.57425)
        return cls(entity_id, archer, start, (vx, vy, vz), power)

    def fly(self, habitat: Habitat) -> bool:
        """One tick. False once it has struck something."""
        (x, y, z), (vx, vy, vz) = self.position, self.velocity
        speed = math.hypot(vx, vy, vz)
        wall = raycast(habitat.terrain, self.position, self.velocity, speed)
        for prey in habitat.prey():
            away = entry(grown(prey.player.motion.box, 0.3, 0.3), self.position, self.velocity)
            if away <= (wall.distance if wall else speed):
                prey.struck(math.ceil(speed * self.power), "arrow", self.archer, self.velocity)
                return False
        self.position = x + vx, y + vy, z + vz
        drag = 0.6 if fluid_at(habitat.terrain, self.position) else 0.99
        self.velocity = vx * drag, vy * drag - GRAVITY, vz * drag
        return wall is None and y > habitat.terrain.min_y
