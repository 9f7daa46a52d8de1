"""Going into a pen and out again, with no animal getting out."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiplayer.capabilities.herding import fodder
from aiplayer.capabilities.herding.leading import Drove
from aiplayer.capabilities.herding.paddocks import Gate, Paddock
from aiplayer.capabilities.herding.troubles import HerdStage
from aiplayer.capabilities.sleep import shutting
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import is_alive
from aiplayer.skills.failure import NO_WAY, Failure, tolerating
from aiplayer.skills.inventory.hiding_fodder import hide_fodder
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import exactly, near
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import block_at, foot_of
from aiplayer_world.livestock import FODDER

_DOORWAY, _DOORWAY_TICKS = 2.0, 90  # blocks from the middle of the gate; the wait for that
_TRIES = 2


@asynccontextmanager
async def visiting(
    actor: Actor, paddock: Paddock, bot: JobContext | None = None
) -> AsyncIterator[None]:
    """A pen with no gate is worked from wherever its animals can be reached.

    With the `bot` of an order, food is fetched from a chest for one that slips out.
    """
    herd = paddock.animals(actor, FODDER)
    if paddock.gate and actor.feet not in paddock.ground:
        with tolerating(*NO_WAY):
            await _pass(actor, herd, paddock.gate, inwards=True)
    try:
        yield
    except Failure:
        await leave(actor, paddock, herd, bot)
        raise
    finally:
        await hide_fodder(actor)
    await leave(actor, paddock, herd, bot)


async def leave(
    actor: Actor, paddock: Paddock, herd: list[Entity], bot: JobContext | None = None
) -> None:
    """Any of the herd that is out is led back, or else told of."""
    await hide_fodder(actor)
    if (gate := paddock.gate) is None:
        return
    herd = list(dict.fromkeys([*herd, *paddock.animals(actor, FODDER)]))  # with the newborn
    for tries_left in reversed(range(_TRIES + 1)):
        if actor.feet in paddock.ground:
            await _pass(actor, paddock.animals(actor, FODDER), gate, inwards=False)
        strays = [mob for mob in herd if is_alive(actor, mob) and not paddock.holds(mob.position)]
        if bot and strays and tries_left:
            with tolerating(*NO_WAY):
                await fodder.fetch(bot, strays[0].kind, 0, 1)
        lured = next((mob for mob in strays if fodder.held(actor, mob.kind)), None)
        if not (lured and tries_left):
            break
        with tolerating(*NO_WAY):
            await travel(actor, near(lured.position, 3), effort=1)
        flock = (mob for mob in strays if mob.kind == lured.kind)
        await Drove(actor, lured.kind, flock).into(paddock, gate)
    await hide_fodder(actor)
    for kind in dict.fromkeys(mob.kind for mob in strays):
        out = [mob for mob in strays if mob.kind == kind]
        actor.note(
            "say", saying="got_out", mob=kind, count=len(out), place=block_at(out[0].position)
        )


async def _pass(actor: Actor, herd: list[Entity], gate: Gate, *, inwards: bool) -> None:
    here, there = (gate.outside, gate.inside) if inwards else (gate.inside, gate.outside)
    await hide_fodder(actor)
    actor.doing(Stage.APPROACHING, gate.pos)
    await travel(actor, exactly(here))
    actor.doing(HerdStage.AT_THE_GATE, gate.pos)

    def is_clear() -> bool:
        living = (mob for mob in herd if is_alive(actor, mob))
        return all(math.dist(mob.position, foot_of(gate.pos)) > _DOORWAY for mob in living)

    await actor.until(is_clear, _DOORWAY_TICKS // 3 if inwards else _DOORWAY_TICKS)
    await travel(actor, exactly(there))
    if not inwards:
        await shutting.shut(actor, gate.pos)
