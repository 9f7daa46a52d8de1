"""A player's levels, and the Mending that takes its share first."""

from dataclasses import dataclass, replace
from random import Random

from aiplayer.sandbox.items.backpack import ARMOUR, OFF_HAND, Backpack

_MENDED_PER_POINT = 2
_DROPPED_PER_LEVEL, _MOST_DROPPED = 7, 100


@dataclass(slots=True)
class Experience:
    level: int = 0
    points: int = 0  # towards the next level
    total: int = 0
    next_orb_at: int = 0  # the tick

    @property
    def needed(self) -> int:
        """For the next level, as in the game's Player.getXpNeededForNextLevel."""
        if self.level >= 30:
            return 112 + (self.level - 30) * 9
        return 37 + (self.level - 15) * 5 if self.level >= 15 else 7 + self.level * 2

    @property
    def dropped_at_death(self) -> int:
        return min(self.level * _DROPPED_PER_LEVEL, _MOST_DROPPED)

    def gain(self, points: int) -> None:
        self.total += points
        self.points += points
        while self.points >= self.needed:
            self.points -= self.needed
            self.level += 1


def mend(backpack: Backpack, points: int, rng: Random) -> int:
    """Repair what is in the hands or worn, and return the points that are left over."""
    while points:
        equipped = ((slot, backpack.slots[slot]) for slot in (backpack.hand, OFF_HAND, *ARMOUR))
        worn = [
            (slot, it) for slot, it in equipped if it and it.damage and it.enchantment("mending")
        ]
        if not worn:
            break
        slot, stack = rng.choice(worn)
        mended = min(points * _MENDED_PER_POINT, stack.damage)
        backpack.slots[slot] = replace(stack, damage=stack.damage - mended)
        points -= mended // _MENDED_PER_POINT
    return points
