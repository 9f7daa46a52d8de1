"""A number that a server keeps for a player, such as `block_break_speed`, and what modifies it."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

ADD, MULTIPLY_BASE, MULTIPLY_TOTAL = range(3)


class Modifier(NamedTuple):
    id: str
    amount: float
    operation: int


@dataclass(frozen=True, slots=True)
class Attribute:
    base: float
    modifiers: tuple[Modifier, ...] = ()

    @property
    def value(self) -> float:
        """As the game's AttributeInstance works it out, before it is held to a range."""
        if not self.modifiers:
            return self.base
        added, of_base, of_total = (
            [each.amount for each in self.modifiers if each.operation == operation]
            for operation in (ADD, MULTIPLY_BASE, MULTIPLY_TOTAL)
        )
        return (self.base + sum(added)) * (1 + sum(of_base)) * math.prod(1 + n for n in of_total)

    def without(self, id: str) -> "Attribute":
        return replace(self, modifiers=tuple(each for each in self.modifiers if each.id != id))

    def modified(self, *modifiers: Modifier) -> "Attribute":
        return replace(self, modifiers=(*self.modifiers, *modifiers))
