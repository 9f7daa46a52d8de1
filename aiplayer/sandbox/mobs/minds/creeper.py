"""The creeper and its fuse."""

from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.mob import Stride

FUSE_TICKS = 30


class Creeper(Hunter):
    single_minded = True
    _fuse = 0

    def think(self) -> Stride | None:
        lit, self.mob.swelling = self.mob.swelling, False
        if self.target and (gap := self._gap(self.target)) <= 7:
            self.mob.swelling = (lit or gap < 3) and self._can_see(self.target)
        self._fuse = max(0, self._fuse + (1 if self.mob.swelling else -1))
        if self._fuse >= FUSE_TICKS:
            self._around.detonate(self.mob)
        return super().think()

    def _attack(self, prey: Visitor) -> Stride | None:
        return None if self.mob.swelling else self._chase(prey)
