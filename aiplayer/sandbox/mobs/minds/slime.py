"""The slime, which knows no ways: it hops straight on, and hurts whom it touches."""

from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.minds.mind import turned
from aiplayer.sandbox.mobs.mob import Stride
from aiplayer_world.geometry import angles, direction

_TURN = 10  # degrees a tick, to a target
_NOTICES_UP = 4  # blocks
_SWIMMING_PACE = 1.2


class Slime(Hunter):
    shows_anger, single_minded = False, True
    _rest = _turn_at = 0

    def _wants(self, prey: Visitor) -> bool:
        return abs(prey.player.motion.y - self.mob.position[1]) <= _NOTICES_UP

    def _idle(self) -> Stride | None:
        now = self._habitat.ticks
        if now - self.near_at > 100:  # Far from players, its hops would cost more than they matter.
            self.mob.idle_until = now + 100
            return None
        if now >= self._turn_at:
            self._turn_at = now + self._rng.randrange(40, 100)
            self.mob.yaw = self._rng.uniform(-180, 180)
        return self._hop(eager=False)

    def _attack(self, prey: Visitor) -> Stride | None:
        mob = self.mob
        mob.yaw = turned(mob.yaw, angles(mob.position, prey.player.motion.position)[0], _TURN)
        return self._hop(eager=mob.size > 1)

    def _hop(self, eager: bool) -> Stride | None:
        mob = self.mob
        for prey in self._habitat.prey():
            if mob.size > 1 and self._reaches(prey) and self._can_see(prey):
                self._strike(prey)
        if mob.on_ground and not mob.fluid:
            self._rest -= 1
            if self._rest >= 0:
                return None
            self._rest = self._rng.randrange(10, 30) // (3 if eager else 1)
        east, _, south = direction(mob.yaw, 0)
        pace = _SWIMMING_PACE if mob.fluid else 1
        return Stride(east, south, mob.species.speed * pace, jump=True)
