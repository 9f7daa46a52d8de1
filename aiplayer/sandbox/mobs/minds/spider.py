"""Spiders, which leap and are calm in the light, and cave spiders, which poison."""

from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.mob import Stride
from aiplayer_world.geometry import block_at
from aiplayer_world.ticks import SECOND

_POISON_SECONDS = {"normal": 7, "hard": 15}


class Spider(Hunter):
    def _wants(self, prey: Visitor) -> bool:
        return self._habitat.light.brightness(block_at(self.mob.eye)) < 12

    def _look_for_prey(self) -> None:
        """The light costs more than the line of sight, so it is asked for last."""
        if any(self._notices(prey) and self._can_see(prey) for prey in self._habitat.prey()):
            super()._look_for_prey()

    def _attack(self, prey: Visitor) -> Stride | None:
        mob = self.mob
        if mob.on_ground and 2 <= self._gap(prey) <= 4 and self._rng.random() < 1 / 6:
            leap, (vx, _, vz) = self._stride(prey.player.motion.position), mob.velocity
            mob.launch((leap.east * 0.4 + vx * 0.2, 0.4, leap.south * 0.4 + vz * 0.2))
        elif self._rng.random() < 0.01 and not self._wants(prey):
            self.target = None
        return super()._attack(prey)

    def _strike(self, prey: Visitor) -> bool:
        hurt, seconds = super()._strike(prey), _POISON_SECONDS.get(self._habitat.difficulty)
        if hurt and seconds and self.mob.kind == "cave_spider":
            prey.afflict("poison", seconds * SECOND)
        return hurt
