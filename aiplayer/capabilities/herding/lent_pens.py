"""The owner's pen, kept as the bot's own would be, for a stock order that has their leave."""

from typing import NamedTuple

from aiplayer.capabilities.herding import paddocks
from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.hunting.wild_animals import BREEDING_PAIR
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.geometry import Pos

_LENT = PerDimension[dict[str, Paddock]](dict)  # by kind; it is found again after a restart


class Unasked(NamedTuple):
    """A herd that would serve, of which the owner has said nothing."""

    anchor: Pos  # where their word is to be filed
    use: fenced.Cause


def kept(actor: Actor, kind: str) -> Paddock | None:
    """The bot's own pen for this kind, or else one that is still lent."""
    if paddock := paddocks.own(actor, kind):
        return paddock
    paddock = _LENT.of(actor).get(kind)
    return paddock if paddock and _leave(actor, paddock, "herd") else None


def is_lent(actor: Actor, kind: str) -> bool:
    return bool(kept(actor, kind)) and not paddocks.own(actor, kind)


def may_cull(actor: Actor, kind: str) -> bool:
    return not is_lent(actor, kind) or bool(_leave(actor, _LENT.of(actor)[kind], "cull"))


async def borrow(actor: Actor, kind: str, use: fenced.Cause, base: Pos) -> Unasked | None:
    """The nearest pen by the base that holds a pair, if the bot has none that serves."""
    if kept(actor, kind) and (use != "cull" or may_cull(actor, kind)):
        return None
    _LENT.of(actor).pop(kind, None)
    await paddocks.bring_into_view(actor, base)
    for pen in await paddocks.stocked_by(actor, base):
        if not pen.gate or pen.gate.pos in actor.landmarks.pens:
            continue
        if len(pen.animals(actor, [kind])) < BREEDING_PAIR:
            continue
        if leave := _leave(actor, pen, use):
            _LENT.of(actor)[kind] = pen
            if use == "cull":
                actor.note("say", saying="breeds_your_herd", mob=kind, count=2, place=pen.place)
            return None
        if leave is None and (anchor := fenced.anchor_in(actor, pen.ground, use, pen.place)):
            return Unasked(anchor, use)
    return None


def _leave(actor: Actor, pen: Paddock, use: fenced.Cause) -> bool | None:
    if actor.landmarks.zone_at(pen.place) or paddocks.is_a_neighbours(actor, pen):
        return False
    return fenced.leave_for(actor, pen.ground, use)
