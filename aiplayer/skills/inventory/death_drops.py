"""What a death has scattered: which drops those are, and whose each was."""

import math
from collections import Counter
from dataclasses import replace

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.provenance import Origin, Provenance, variants_in
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Location, foot_of
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE

DROPS_LAST = 5 * MINUTE
_FLUNG = 10  # blocks sideways; flung at up to half a block a tick, they go 7 on level ground
_RISE, _FALL = 8, 16  # levels: up through water, and over an edge
_SHOWN_WITHIN = 32  # blocks; every server shows drops so near
_LAST_BLOWS = 30  # of wear, which the server may not have told of before the death


class DeathDrops:
    def __init__(self, place: Location, stacks: list[Stack], provenance: Provenance) -> None:
        self.place = place
        self.stacks = stacks
        self.any_reclaimed = False
        # By variant, the origins of what has yet to be picked up again.
        self.astray = {v: provenance.shares(v, count) for v, count in variants_in(stacks).items()}

    def includes(self, drop: Entity) -> bool:
        """Whether it lies where they may, and is like one of them or has yet to show what it is."""
        (x, y, z), stack = foot_of(self.place.pos), drop.item
        if math.dist(drop.position[::2], (x, z)) > _FLUNG or not -_FALL < drop.y - y < _RISE:
            return False
        return stack is None or any(
            had.variant == stack.variant and 0 <= stack.damage - had.damage <= _LAST_BLOWS
            for had in self.stacks
            if had.item == stack.item
        )

    def in_view(self, actor: Actor) -> list[Entity]:
        return [drop for drop in actor.world.drops() if self.includes(drop)]

    def are_gone(self, actor: Actor) -> bool:
        """Whether the bot is near enough to see that none is left."""
        here = actor.world.dimension == self.place.dimension
        near = here and math.dist(actor.feet, self.place.pos) < _SHOWN_WITHIN
        return near and not self.in_view(actor)

    def reclaim(self, actor: Actor, drop: Entity, most: int) -> int:
        """Give a drop that it has picked up its old origins. Returns how many of it had one."""
        stack, here = drop.item, actor.world.dimension == self.place.dimension
        if not (stack and here and self.includes(drop)):
            return 0
        astray, left = self.astray[stack.variant], most
        for origin in Origin:  # its own last, as in every doubt
            if share := min(astray[origin], left):
                actor.provenance.gained(replace(stack, count=share), origin)
                astray[origin] -= share
                left -= share
        self.any_reclaimed |= left < most
        actor.provenance.lost_loans -= Counter({stack.variant: most - left})
        return most - left

    def loans(self) -> Counter[Stack]:
        """By variant, what is still astray of that which an owner had lent."""
        lent = (Origin.LENT, Origin.BORROWED)
        return +Counter({it: sum(of[o] for o in lent) for it, of in self.astray.items()})

    def limit_to(self, missing: Counter[str]) -> None:
        """The rest never left the backpack, or has come back some other way."""
        for variant, origins in self.astray.items():
            if not missing[variant.item]:
                origins.clear()
