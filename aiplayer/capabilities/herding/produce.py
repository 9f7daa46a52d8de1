"""Taking from a herd: wool, milk, eggs and meat."""

from collections.abc import Callable

from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.herding.troubles import HerdReason
from aiplayer.capabilities.herding.yields import EGGS, loot_of
from aiplayer.capabilities.hunting import pursuit
from aiplayer.capabilities.hunting.wild_animals import BREEDING_PAIR
from aiplayer.skills import status_effects
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import is_spared
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer.skills.movement.walking import route_afoot
from aiplayer.skills.routine import never
from aiplayer_pathfinding.goals import Goal
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import block_at
from aiplayer_world.ticks import MINUTE

_MOST_MISSED = 3
_INSIDE = 3  # blocks from an animal

Enough = Callable[[], bool]


def woolly(actor: Actor, paddock: Paddock) -> list[Entity]:
    return [sheep for sheep in paddock.adults(actor, "sheep") if not sheep.sheared]


def eggs_in(actor: Actor, paddock: Paddock) -> list[Entity]:
    drops = drops_of(actor, EGGS, among=lambda drop: paddock.holds(drop.position))
    return [drop for drop in drops if drop.item]


def to_spare(actor: Actor, paddock: Paddock, kind: str, keep: int) -> list[Entity]:
    """Of the grown ones above that number, and above a pair, those that are nobody's pet."""
    adults = paddock.adults(actor, kind)
    wounded_first = sorted(adults, key=lambda mob: mob.health or 0)
    fair = [mob for mob in wounded_first if not (is_spared(mob) or mob.riders)]
    return fair[: max(0, len(adults) - max(keep, BREEDING_PAIR))]


async def shear(
    actor: Actor, paddock: Paddock, suits: Callable[[Entity], bool], enough: Enough = never
) -> None:
    def flock() -> list[Entity]:
        return list(filter(suits, woolly(actor, paddock)))

    await _each(actor, paddock, flock, pursuit.shear, actor.data.item_tags["wool"], enough)


async def milk(actor: Actor, paddock: Paddock, enough: Enough) -> None:
    await _each(
        actor, paddock, lambda: paddock.adults(actor, "cow"), pursuit.draw_milk, frozenset(), enough
    )


async def cull(
    actor: Actor, paddock: Paddock, kind: str, keep: int, enough: Enough = never
) -> None:
    await status_effects.get_fit_to_strike(actor)
    loot = loot_of(actor.data, kind)
    await _each(
        actor, paddock, lambda: to_spare(actor, paddock, kind, keep), pursuit.kill, loot, enough
    )


async def pick_up(actor: Actor, paddock: Paddock, items: frozenset[str]) -> None:
    """Only what lies in the pen, so that the gate is not opened for the rest."""
    since = actor.world.tick - pursuit.DROP_TICKS
    if items == EGGS and eggs_in(actor, paddock):
        await _check_way_in(actor, paddock)
    await collect(actor, items, since, among=lambda drop: paddock.holds(drop.position))


async def _check_way_in(actor: Actor, paddock: Paddock) -> None:
    """What is killed or shorn over a fence would be lost. A door or a ladder serves as a gate."""
    if paddock.fenced and not paddock.gate and actor.feet not in paddock:
        inside = Goal(paddock.place, paddock.__contains__, radius=_INSIDE, below=2, above=2)
        if not (await route_afoot(actor, inside)).complete:
            raise Failure(HerdReason.GATELESS_PEN, paddock.place)


async def _each(
    actor: Actor,
    paddock: Paddock,
    those: Callable[[], list[Entity]],
    deed: pursuit.Deed,
    drops: frozenset[str],
    enough: Enough,
) -> None:
    missed: list[Entity] = []
    if drops and those():
        await _check_way_in(actor, paddock)
    await pick_up(actor, paddock, drops)  # of a round that was cut short
    while not enough() and (mobs := those()):
        mob = next((mob for mob in mobs if mob not in missed), None)
        if mob is None or len(missed) >= _MOST_MISSED:
            await _check_way_in(actor, paddock)
            raise Failure(Reason.OUT_OF_REACH, block_at(missed[-1].position), mob=missed[-1].kind)
        mob.chased_ticks = 0
        if await pursuit.run_down(actor, mob, deed, MINUTE):
            await actor.pause(pursuit.DROP_TICKS)
            await pick_up(actor, paddock, drops)
        else:
            missed.append(mob)
