"""The animals that no hunt takes: the bot's own, and the wild ones that are to found a herd."""

import math
from dataclasses import dataclass, field
from uuid import UUID

from aiplayer.capabilities.hunting import wild_animals
from aiplayer.skills.actor import Actor
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec
from aiplayer_world.landmarks import Pen

FOUNDERS = 6
FENCE_SLACK = 0.45  # blocks: a small animal may stand in the fence's own cell

_SURELY_SEEN = 32  # blocks


@dataclass(slots=True)
class Founders:
    """The wild ones nearest to where the herd is wanted, each where it was last seen."""

    home: Pos
    until: int = 0  # the tick
    places: dict[UUID | None, Vec] = field(default_factory=dict)
    hunted_out: bool = False  # no more are to be searched for, to be killed
    outlooks: list[Pos] = field(default_factory=list)  # where it has searched, in any round


WANTED = PerDimension[dict[str, Founders]](dict)  # by kind, until its herd has that many


def others(actor: Actor) -> list[Entity]:
    """The rest of the mobs in range, the handiest first."""
    pens, wanted = actor.landmarks.pens.values(), WANTED.of(actor)
    for kind in [kind for kind, founders in wanted.items() if founders.until < actor.world.tick]:
        del wanted[kind]
    mobs = [
        mob
        for mob in wild_animals.in_range(actor)
        if not any(is_in(pen, mob.position) for pen in pens)
    ]
    for kind, founders in wanted.items():
        _choose(actor, founders, [mob for mob in mobs if mob.kind == kind])
    return [
        mob for mob in mobs if mob.kind not in wanted or mob.uuid not in wanted[mob.kind].places
    ]


def is_in(pen: Pen, position: Vec) -> bool:
    sides = zip(pen.low, position, pen.high, strict=True)
    return all(low - FENCE_SLACK <= at <= high + 1 + FENCE_SLACK for low, at, high in sides)


def _choose(actor: Actor, founders: Founders, seen: list[Entity]) -> None:
    far = {key: at for key, at in founders.places.items() if actor.distance(at) > _SURELY_SEEN}
    penned: dict[Pos, bool] = {}
    wild = {mob.uuid: mob.position for mob in seen if wild_animals.is_wild(actor, mob, penned)}
    nearest = sorted((far | wild).items(), key=lambda each: math.dist(each[1], founders.home))
    founders.places = dict(nearest[:FOUNDERS])
