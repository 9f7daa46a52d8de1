"""What time does to farm animals: the young grow up, parents rest, and hens lay."""

from itertools import product
from random import Random

from aiplayer.sandbox.items.drops import LIFETIME, PICKUP_DELAY, Drops
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer_world.collision import collides
from aiplayer_world.inventory import Stack

SIMULATED = 160  # blocks from a player: a server's ten chunks

_EGG_TICKS = 6000  # at the least, and at most twice that
_NUDGES = (0.0, -0.125, 0.125, -0.25, 0.25)  # of its new width


class Ageing:
    def __init__(self, habitat: Habitat, drops: Drops) -> None:
        self._terrain = habitat.terrain
        self._drops = drops
        self._rng = Random(f"eggs {habitat.seed}")
        self._egg_in: dict[Mob, int] = {}  # ticks

    def live(self, mob: Mob, ticks: int, awake: bool) -> bool:
        """Whether it has grown up in this time."""
        mob.age = min(mob.age + ticks, 0) if mob.baby else max(mob.age - ticks, 0)
        if mob.baby and not mob.age:
            self._grow_up(mob)
            return True
        if mob.kind == "chicken" and not mob.baby:
            self._lay(mob, ticks, awake)
        return False

    def _grow_up(self, mob: Mob) -> None:
        """The game moves a body that no longer fits, or it would be through the fence."""
        mob.baby = False
        mob.width, mob.height, mob.eye_height = 2 * mob.width, 2 * mob.height, 2 * mob.eye_height
        x, y, z = mob.position
        places = ((x + a * mob.width, y, z + b * mob.width) for a, b in product(_NUDGES, repeat=2))
        free = (place for place in places if not collides(self._terrain, mob.box_at(place)))
        mob.position = next(free, mob.position)

    def _lay(self, hen: Mob, ticks: int, awake: bool) -> None:
        """A far hen stands still, so its eggs can wait until somebody comes, and cost nothing."""
        left = self._egg_in[hen] if hen in self._egg_in else self._next_egg()
        left -= ticks
        while awake and left <= 0:
            if -left < LIFETIME:
                egg = self._drops.add(hen.position, Stack("egg", 1), (0, 0.2, 0), PICKUP_DELAY)
                egg.age = -left
            left += self._next_egg()
        self._egg_in[hen] = left

    def _next_egg(self) -> int:
        return _EGG_TICKS + self._rng.randrange(_EGG_TICKS)
