"""What a plan may count on from the bot's own herds, and the steps that take it."""

import math
from collections.abc import Iterator
from dataclasses import replace

from aiplayer.capabilities.herding import breeding, lent_pens, paddocks, produce
from aiplayer.capabilities.herding.census import Census, census
from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.herding.upkeep import BREEDERS, REARED
from aiplayer.capabilities.herding.visits import visiting
from aiplayer.capabilities.herding.yields import herd_origin
from aiplayer.capabilities.hunting.breeding_stock import WANTED
from aiplayer.capabilities.hunting.wild_animals import BREEDING_PAIR
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.livestock import CHILDHOOD_TICKS, FODDER, REST_TICKS

_HANDY = 128  # blocks within which a herd comes before any wild animal
_UNBORN_TICKS = 4 * CHILDHOOD_TICKS  # what a herd that is yet to be founded costs a plan
_KINDS = {"milking_herd": "cow", "laying_herd": "chicken"}


def with_herds(actor: Actor, seen: Situation) -> Situation:
    """An order that rears a herd hunts no more once it is founded, or the wild has none left."""
    mobs, barred = dict(seen.mobs), set(seen.barred)
    for kind in FODDER:
        paddock = lent_pens.kept(actor, kind)
        herd = census(actor, kind)
        if paddock:
            trip = max(0.0, actor.distance(paddock.place) - _HANDY) * STEP
            mobs |= dict.fromkeys(_origins(actor, kind, herd), trip)
        if kind in REARED.of(actor):
            founders = WANTED.of(actor).get(kind)
            founded = founders is None or bool(herd and herd.is_founded)
            for origin in [herd_origin(kind)] if founded else _origins(actor, kind, None):
                mobs.setdefault(origin, _UNBORN_TICKS)
            if founded or (founders and founders.hunted_out and kind not in seen.mobs):
                barred.add(kind)
    return replace(seen, mobs=mobs, barred=frozenset(barred))


def _origins(actor: Actor, kind: str, herd: Census | None) -> Iterator[str]:
    """One that it has not seen lately is taken to be as a herd usually is."""
    if lent_pens.may_cull(actor, kind) and (herd is None or herd.may_have_spare(actor.world.tick)):
        yield herd_origin(kind)
    if herd is None or herd.adults:
        yield from (origin for origin, giver in _KINDS.items() if giver == kind)
        if kind == "sheep":
            yield from (herd_origin(kind, each) for each in (herd.colours if herd else ["white"]))


async def cull_for(actor: Actor, step: Step) -> None:
    """A herd that is reared keeps its breeders, unless the order can be met with them."""
    kind = next(kind for kind in FODDER if herd_origin(kind) == step.origin)
    wanted = actor.inventory.count(step.accepts) + step.count
    paddock = await _go_to(actor, kind, step)
    mean = next(drop.mean for drop in actor.data.mob_drops[kind] if drop.item == step.item)
    kills = math.ceil(step.count / mean)
    suffices = len(produce.to_spare(actor, paddock, kind, BREEDING_PAIR)) >= kills
    keep = BREEDING_PAIR if suffices or kind not in REARED.of(actor) else BREEDERS

    def enough() -> bool:
        return actor.inventory.count(step.accepts) >= wanted

    if spare := len(produce.to_spare(actor, paddock, kind, keep)):
        async with visiting(actor, paddock):
            room = paddock.capacity + min(spare, kills)
            await breeding.breed(
                actor, paddock, kind, breeding.pairs_up_to(actor, paddock, kind, room)
            )
            await produce.cull(actor, paddock, kind, keep, enough)
    _check(actor, kind, paddock, step, enough())


async def take_produce(actor: Actor, step: Step) -> None:
    kind = _KINDS.get(step.origin or "", "sheep")
    wanted = actor.inventory.count(step.accepts) + step.count
    paddock = await _go_to(actor, kind, step)

    def enough() -> bool:
        return actor.inventory.count(step.accepts) >= wanted

    if kind == "cow":
        async with visiting(actor, paddock):
            await produce.milk(actor, paddock, enough)
    elif kind == "chicken" and produce.eggs_in(actor, paddock):
        async with visiting(actor, paddock):
            await produce.pick_up(actor, paddock, step.accepts)
    elif kind == "sheep" and produce.woolly(actor, paddock):
        async with visiting(actor, paddock):
            await produce.shear(
                actor, paddock, lambda it: f"{it.colour}_wool" in step.accepts, enough
            )
    _check(actor, kind, paddock, step, enough())


async def _go_to(actor: Actor, kind: str, step: Step) -> Paddock:
    if founders := WANTED.of(actor).get(kind):
        founders.hunted_out = True
    if (paddock := lent_pens.kept(actor, kind)) is None:
        raise Failure(Reason.UNRIPE, actor.feet, step.item, ticks=REST_TICKS)
    await paddocks.come_up_to(actor, paddock)
    return paddock


def _check(actor: Actor, kind: str, paddock: Paddock, step: Step, enough: bool) -> None:
    census(actor, kind)
    if not enough:
        ticks = breeding.ticks_to_a_change(actor, paddock, kind)
        raise Failure(Reason.UNRIPE, paddock.place, step.item, ticks=ticks)
