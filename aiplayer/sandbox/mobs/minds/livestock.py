"""A farm animal's mind. A mate comes before food, and food before a parent or a stroll."""

import math

from aiplayer.sandbox.mobs.minds.mind import Mind
from aiplayer.sandbox.mobs.mob import Mob, Stride
from aiplayer_world.geometry import Pos, Vec, block_at

_BESIDE, _BEGGING, _AT_HEEL = 2, 2.5, 3  # blocks from a mate, from food, and from a parent
_PARENT_RANGE = 8
_WAY_TICKS, _WAY_CELLS = 10, 128
_LAMB_TICKS = 50  # between two meals, on average


class Livestock(Mind):
    _bound_for: Pos | None = None  # the cell of whom it follows
    _rethink_at = 0

    def think(self) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        if now < self._panic_until:
            return super().think()
        if mob.mate:
            return self._follow(mob.mate.position, _BESIDE, 1.0)
        if mob.lure:
            return self._follow(mob.lure.motion.position, _BEGGING, mob.species.tempted)
        if self._bound_for:
            self._way, self._bound_for = [], None
        if mob.baby and now >= self._rethink_at:
            self._be_young()
        stride = super().think()
        if mob.baby:
            mob.idle_until = min(mob.idle_until, self._rethink_at)
        return stride

    def _follow(self, place: Vec, within: float, pace: float) -> Stride | None:
        """The game seeks a way in every tick. Less often gives the same walk."""
        mob, now, goal = self.mob, self._habitat.ticks, block_at(place)
        if math.dist(mob.position, place) < within:
            self._way = []
            return None
        arrived = not self._way and goal != self._bound_for
        if (mob.on_ground or mob.fluid) and (arrived or now >= self._rethink_at):
            self._bound_for, self._rethink_at = goal, now + _WAY_TICKS
            self._head_for(goal, pace, _WAY_CELLS)
            self._rethink_at += 0 if self._way else 2 * _WAY_TICKS  # A fence is in the way.
        return self._walk() if self._way else None

    def _be_young(self) -> None:
        mob = self.mob

        def gap(other: Mob) -> float:
            return math.dist(mob.position, other.position)

        self._rethink_at = self._later(_LAMB_TICKS)
        herd = self._around.awake.values()
        parent = min(
            (it for it in herd if it.kind == mob.kind and not it.baby), key=gap, default=mob
        )
        if _AT_HEEL <= gap(parent) <= _PARENT_RANGE:
            self._head_for(block_at(parent.position), mob.species.trailing, _WAY_CELLS // 4)
            del self._way[: _AT_HEEL - 1]
        elif mob.kind == "sheep":
            self._around.grazing.graze(mob)

    def _graze(self) -> None:
        """One in full wool leaves the grass alone, which keeps the wild as it was generated."""
        if self.mob.sheared:
            self._around.grazing.graze(self.mob)
