"""Farm animals notice a player who holds their food, even through a wall."""

import math
from collections.abc import Collection

from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.player import Player
from aiplayer_world.inventory import OFF_HAND
from aiplayer_world.livestock import ANY_FODDER, CALM_TICKS, FODDER, TEMPT_RANGE


class Luring:
    def __init__(self) -> None:
        self._lured: list[Mob] = []
        self._calm_at: dict[Mob, int] = {}

    def tick(self, now: int, mobs: Collection[Mob], visitors: list[Visitor]) -> None:
        """As the game's goals are, this is weighed in every other tick."""
        if now % 2:
            return
        offering = [(each.player, food) for each in visitors if (food := _offered(each.player))]
        before, self._lured = self._lured, []
        self._calm_at = {mob: at for mob, at in self._calm_at.items() if at > now}
        for mob in mobs if offering else ():
            if mob.kind in FODDER and mob not in self._calm_at and not mob.mate:
                self._tempt(mob, offering)
        for mob in before:
            if mob not in self._lured:
                mob.lure, self._calm_at[mob] = None, now + CALM_TICKS

    def _tempt(self, mob: Mob, offering: list[tuple[Player, frozenset[str]]]) -> None:
        def gap(player: Player) -> float:
            return math.dist(player.motion.position, mob.position)

        tempting = (player for player, food in offering if not food.isdisjoint(FODDER[mob.kind]))
        if (nearest := min(tempting, key=gap, default=None)) and gap(nearest) <= TEMPT_RANGE:
            mob.lure, mob.idle_until = nearest, 0
            self._lured.append(mob)


def _offered(player: Player) -> frozenset[str]:
    hands = player.backpack.held, player.backpack.slots[OFF_HAND]
    return ANY_FODDER.intersection(stack.item for stack in hands if stack and player.present)
