"""What each of the bot's own herds was like when it was last in view."""

from typing import NamedTuple
from uuid import UUID

from aiplayer.capabilities.herding import lent_pens, produce
from aiplayer.capabilities.hunting.wild_animals import BREEDING_PAIR
from aiplayer.skills.actor import Actor
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.geometry import Pos
from aiplayer_world.livestock import CHILDHOOD_TICKS


class Census(NamedTuple):
    tick: int
    adults: int
    young: int
    spare: int  # that may be killed
    colours: frozenset[str]  # of the grown ones

    @property
    def size(self) -> int:
        return self.adults + self.young

    @property
    def is_founded(self) -> bool:
        return self.size >= BREEDING_PAIR

    def may_have_spare(self, now: int) -> bool:
        grown = self.young * min(1, (now - self.tick) / CHILDHOOD_TICKS)
        return self.spare > 0 or self.adults + grown >= BREEDING_PAIR + 1 > self.adults


_LAST = PerDimension[dict[Pos, Census]](dict)
SEEN_IN_ITS_PENS = PerDimension[set[UUID | None]](set)


def census(actor: Actor, kind: str) -> Census | None:
    """None if it has no such herd, or has not had it in view since it joined."""
    if (paddock := lent_pens.kept(actor, kind)) is None:
        return None
    if paddock.is_in_view(actor):
        adults = paddock.adults(actor, kind)
        SEEN_IN_ITS_PENS.of(actor).update(mob.uuid for mob in paddock.animals(actor, [kind]))
        _LAST.of(actor)[paddock.place] = Census(
            actor.world.tick,
            len(adults),
            paddock.young(actor, kind),
            len(produce.to_spare(actor, paddock, kind, BREEDING_PAIR)),
            frozenset(mob.colour for mob in adults),
        )
    return _LAST.of(actor).get(paddock.place)
