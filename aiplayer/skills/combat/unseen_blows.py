"""Blows from an attacker that the server does not show where it is: walls, or flight."""

import math

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import shelter
from aiplayer.skills.combat.strafing import Strafe
from aiplayer.skills.combat.threats import Threats
from aiplayer.skills.inventory import eat
from aiplayer.skills.stage import Stage
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_FRESH, _CALM = 20, 160  # ticks after a blow: in which it calls for an answer, and until it is over
_AT_HAND, _FAR = 5, 40  # blocks


def is_struck(actor: Actor, within: int = _FRESH) -> bool:
    at = actor.world.vitals.struck_unseen_at
    return at is not None and actor.world.tick - at < within


def must_evade(actor: Actor, threats: Threats) -> bool:
    return is_struck(actor) and not _is_set_upon(threats)


def _is_set_upon(threats: Threats) -> bool:
    """A foe that is shown close by, it can do more about."""
    return any(threats.gap(foe) < _AT_HAND for foe in threats.foes())


async def evade(actor: Actor, threats: Threats) -> None:
    with actor.routine.unless(lambda: _is_set_upon(threats)):
        await _wall_up_or_run(actor)
    actor.rest()


async def _wall_up_or_run(actor: Actor) -> None:
    """Walls are tried once: if the blows come through them, there is only flight."""
    world = actor.world
    actor.doing(Stage.FLEEING)
    actor.rest()
    await actor.until(lambda: world.motion.on_ground or world.motion.in_water, _FRESH)
    cells = shelter.gaps(actor, [])
    if shelter.can_fill(actor, cells):
        await shelter.wall_up(actor, cells)
        if not shelter.gaps(actor, []) and await _lie_low(actor):
            return
    await _run(actor)


async def _lie_low(actor: Actor) -> bool:
    """False if a blow gets through."""
    vitals = actor.world.vitals
    last = vitals.struck_unseen_at
    actor.doing(Stage.RESTING)
    with actor.routine.unless(lambda: vitals.struck_unseen_at != last):
        await eat.eat(actor)
        await actor.until(lambda: not is_struck(actor, _CALM), _CALM)
    return vitals.struck_unseen_at == last


async def _run(actor: Actor) -> None:
    scene, strafe = actor.feet, Strafe(actor)

    def safety(feet: Pos) -> float:
        return min(math.dist(feet, scene), _FAR)

    actor.doing(Stage.FLEEING)
    for _ in range(MINUTE // 2):
        if not is_struck(actor, _CALM):
            break
        if not strafe.flee("unseen", safety, []) and is_struck(actor):
            scene = actor.feet
        await actor.pause()
    actor.rest()
