"""Whether a monster is after the bot or after somebody else. No server tells, but its acts do."""

import math
from collections.abc import Sequence

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import is_alive, sees
from aiplayer.skills.players.people import eye_of
from aiplayer_world.entities import Entity

NOTICED = 16  # blocks within which most monsters pick the nearest player in sight, and keep them

_SINGLE_MINDED = ("creeper", "slime", "magma_cube")  # that a blow does not turn
_GRUDGE_TICKS = 300  # for which the others hunt whoever has hit them
_FUSE_LIT = 3.6  # blocks from a creeper's target, with a margin
_IN_DOUBT, _TOO_NEAR = 1.5, 6  # blocks: between two gaps, and from a creeper to a person


class Targets:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._people: Sequence[Entity] = ()
        self._drawn: dict[Entity, int] = {}  # when it last showed that it is after the bot
        self._calm: set[Entity] = set()  # creepers that have not been seen to give chase
        self._chasing: set[Entity] = set()
        self._lit: set[Entity] = set()

    def observe(self, mobs: Sequence[Entity], people: Sequence[Entity]) -> None:
        self._people = people
        creepers = {mob for mob in mobs if mob.kind == "creeper"}
        for creeper in creepers:
            if self._shows_it_is_after_us(creeper):
                self._drawn[creeper] = self._actor.world.tick
            elif not creeper.swelling and self.leeway(creeper) < min(_TOO_NEAR, self._gap(creeper)):
                self._drawn.pop(creeper, None)
        self._chasing = {each for each in creepers if each.aggressive or each in self._chasing}
        self._calm, self._lit = creepers - self._chasing, {c for c in creepers if c.swelling}
        self._drawn = {mob: at for mob, at in self._drawn.items() if self._keeps_up(mob)}

    def note_hit(self, mob: Entity) -> None:
        if mob.kind not in _SINGLE_MINDED:
            self._drawn[mob] = self._actor.world.tick

    def is_drawn(self, mob: Entity) -> bool:
        """Whether it is known to be after the bot."""
        shown = max(self._drawn.get(mob, -math.inf), mob.hurt_us_at or -math.inf)
        recent = self._actor.world.tick - shown < _GRUDGE_TICKS
        return recent and self._keeps_up(mob) and shown > self.struck_them_at(mob)

    def leeway(self, mob: Entity) -> float:
        """The blocks between it and the nearest of the people."""
        gaps = (math.dist(each.position, mob.position) for each in self._people)
        return min(gaps, default=math.inf)

    def struck_them_at(self, mob: Entity) -> float:
        """The tick of its last blow, if that was at one of the people."""
        victim, tick = mob.last_blow or (None, 0)
        return tick if any(each.id == victim for each in self._people) else -math.inf

    def _shows_it_is_after_us(self, creeper: Entity) -> bool:
        """It lights its fuse, or gives chase, where nobody else could be the cause."""
        actor, gap, leeway = self._actor, self._gap(creeper), self.leeway(creeper)
        if creeper.swelling:
            return creeper not in self._lit and gap < _FUSE_LIT < leeway
        if not creeper.aggressive or gap > NOTICED + 1:
            return False
        if creeper in self._calm and sees(actor, creeper):  # it has only now picked its target
            rivals = (each for each in self._people if sees(actor, creeper, eye_of(each)))
            return all(math.dist(r.position, creeper.position) > gap + _IN_DOUBT for r in rivals)
        return leeway > NOTICED + 1

    def _keeps_up(self, mob: Entity) -> bool:
        return is_alive(self._actor, mob) and self._gap(mob) <= NOTICED + 1

    def _gap(self, mob: Entity) -> float:
        return self._actor.distance(mob.position)
