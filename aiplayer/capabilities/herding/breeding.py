"""Feeding animals in pairs, and waiting for their young."""

import math
from uuid import UUID

from aiplayer.capabilities.herding import fodder
from aiplayer.capabilities.herding.leading import Drove
from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.herding.troubles import HerdStage
from aiplayer.capabilities.hunting.pursuit import ANSWER_TICKS, run_down, use_on
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.hiding_fodder import hide_fodder
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.entities import Entity
from aiplayer_world.livestock import CHILDHOOD_TICKS, LOVE_TICKS, MATING_RANGE, REST_TICKS
from aiplayer_world.ticks import MINUTE

_COURTSHIP_TICKS = 200
_CHASE_TICKS = MINUTE // 2
_LEFT_BY_A_MEAL = 0.9  # of a young one's childhood

# No client is told whether an animal is ready. By animal: the tick when it is worth an offer.
_READY_AT = PerDimension[dict[UUID | None, int]](dict)
_GROWN_AT = PerDimension[dict[UUID | None, float]](dict)  # nor how old a young one is


def ready(actor: Actor, paddock: Paddock, kind: str) -> list[Entity]:
    """The grown ones that are not known to be resting, the nearest first."""
    ready_at, now = _READY_AT.of(actor), actor.world.tick
    return [mob for mob in paddock.adults(actor, kind) if ready_at.get(mob.uuid, 0) <= now]


def ticks_to_a_change(actor: Actor, paddock: Paddock, kind: str) -> int:
    """Until another pair can be fed, or a young one has grown up."""
    ready_at, now = _READY_AT.of(actor), actor.world.tick
    rested = sorted(ready_at.get(mob.uuid, 0) for mob in paddock.adults(actor, kind))
    grown = (_grown_at(actor, mob) for mob in paddock.animals(actor, [kind]) if mob.baby)
    soonest = min((at for at in (*rested[1::2], *grown) if at > now), default=now + REST_TICKS)
    return math.ceil(soonest - now)


def _grown_at(actor: Actor, young: Entity) -> float:
    return _GROWN_AT.of(actor).setdefault(young.uuid, actor.world.tick + CHILDHOOD_TICKS)


def meals_to_rear(actor: Actor, paddock: Paddock, kind: str, count: int) -> dict[Entity, int]:
    """For so many of the young, the eldest first: what has them grown when their parents rest."""
    young = [mob for mob in paddock.animals(actor, [kind]) if mob.baby]
    young.sort(key=lambda mob: _grown_at(actor, mob))
    left = {mob: _grown_at(actor, mob) - actor.world.tick for mob in young[: max(count, 0)]}
    return {
        mob: math.ceil(math.log(REST_TICKS / ticks, _LEFT_BY_A_MEAL))
        for mob, ticks in left.items()
        if ticks > REST_TICKS
    }


async def rear(actor: Actor, meals: dict[Entity, int], kept: int) -> None:
    """Feed the young, as far as the food goes beyond what is `kept`."""
    for mob, count in meals.items():
        for _ in range(min(count, fodder.held(actor, mob.kind) - kept)):
            if not (mob.baby and await _eats(actor, mob)):
                break
            now = actor.world.tick
            _GROWN_AT.of(actor)[mob.uuid] = now + (_grown_at(actor, mob) - now) * _LEFT_BY_A_MEAL
    await hide_fodder(actor)


def pairs_up_to(actor: Actor, paddock: Paddock, kind: str, size: int) -> int:
    """How many can be bred now, for a herd of at most that size."""
    room = size - len(paddock.animals(actor, [kind]))
    return max(0, min(len(ready(actor, paddock, kind)) // 2, room))


async def breed(actor: Actor, paddock: Paddock, kind: str, pairs: int) -> int:
    """Feed up to so many pairs with the food that is held. Returns how many animals ate."""
    young, fed, refused = paddock.young(actor, kind), list[Entity](), False
    while fodder.held(actor, kind) and len(fed) < 2 * pairs:
        hungry, single = ready(actor, paddock, kind), fed[-1] if len(fed) % 2 else None
        # One that has refused may be waiting for a mate since before a restart.
        if min(len(hungry), fodder.held(actor, kind)) < (1 if single or refused else 2):
            break
        mob = hungry[0]
        if single and math.dist(single.position, mob.position) > MATING_RANGE - 2:
            await Drove(actor, kind, [single]).to(mob.position, 2)
        if await _feed(actor, mob):
            fed.append(mob)
        else:
            refused = True
    await hide_fodder(actor)
    await await_young(actor, paddock, kind, young + max(len(fed) // 2, refused))
    if len(fed) % 2 and not refused:
        _READY_AT.of(actor)[fed[-1].uuid] = actor.world.tick + LOVE_TICKS
    return len(fed)


async def await_young(actor: Actor, paddock: Paddock, kind: str, count: int) -> None:
    actor.doing(HerdStage.FEEDING, paddock.place)
    await actor.until(lambda: paddock.young(actor, kind) >= count, _COURTSHIP_TICKS)


async def _feed(actor: Actor, mob: Entity) -> bool:
    ate = await _eats(actor, mob)
    rest = REST_TICKS + _COURTSHIP_TICKS if ate else MINUTE
    _READY_AT.of(actor)[mob.uuid] = actor.world.tick + rest
    return ate


async def _eats(actor: Actor, mob: Entity) -> bool:
    """The server takes the food only if the animal eats it."""
    before = fodder.held(actor, mob.kind)

    def eaten() -> bool:
        return fodder.held(actor, mob.kind) < before

    async def offer(actor: Actor, mob: Entity) -> bool:
        await fodder.show(actor, mob.kind)
        actor.doing(HerdStage.FEEDING, actor.target)
        return await use_on(actor, mob)

    await fodder.show(actor, mob.kind)
    ate = await run_down(actor, mob, offer, _CHASE_TICKS) and await actor.until(eaten, ANSWER_TICKS)
    mob.chased_ticks = 0
    return ate
