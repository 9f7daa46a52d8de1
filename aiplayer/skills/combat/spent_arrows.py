"""Picking up the arrows that missed. Only a player's can be, and only for a minute."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import clicks
from aiplayer.skills.movement.walking import route_afoot, walk_along
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.sites.stands import pickup_goal
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec, block_at
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import SECOND

_FROM_THE_BOW = 4  # blocks from the eye; it may be first seen a tick into its flight
_WITHIN, _NODES = 32, 600  # blocks; and of the search for a way
_WORTH = 8 * SECOND  # of walking, for one
_MARGIN, _PICKUP_TICKS = 0.4, 12

_SHOTS = PerDimension[deque[tuple[int, Vec]]](lambda: deque(maxlen=32))  # the tick, and the eye


def note_shot(actor: Actor, bow: Stack) -> None:
    if not bow.enchantment("infinity"):  # whose arrows cannot be taken
        _SHOTS.of(actor).append((actor.world.tick, actor.world.motion.eye))


def lying_about(actor: Actor) -> list[Entity]:
    """Its own that it has room for, the nearest first."""
    if not (_SHOTS.of(actor) and clicks.room_for(actor, Stack("arrow", 1))):
        return []
    arrows = (each for each in actor.world.entities.values() if each.kind == "arrow")
    own = (arrow for arrow in arrows if _shot_of(actor, arrow))
    near = [arrow for arrow in own if actor.distance(arrow.position) < _WITHIN]
    return sorted(near, key=lambda arrow: actor.distance(arrow.position))


async def pick_up(actor: Actor, unless: Callable[[], object]) -> None:
    """Each gets one try, on foot."""
    with actor.routine.unless(unless):
        while arrows := lying_about(actor):
            await _fetch(actor, arrows[0])
            if shot := _shot_of(actor, arrows[0]):
                _SHOTS.of(actor).remove(shot)
    actor.rest()


async def _fetch(actor: Actor, arrow: Entity) -> None:
    gone = partial(_is_gone, actor, arrow)
    await actor.until(gone, arrow.born + 2 * SECOND - actor.world.tick)  # it may be in flight
    actor.doing(Stage.COLLECTING, block_at(arrow.position))
    route = await route_afoot(actor, pickup_goal(arrow.position, _MARGIN), _NODES, clears=False)
    if route.complete and route.ticks < _WORTH and await walk_along(actor, route.legs, gone):
        await actor.until(gone, _PICKUP_TICKS)


def _is_gone(actor: Actor, arrow: Entity) -> bool:
    return arrow.id not in actor.world.entities


def _shot_of(actor: Actor, arrow: Entity) -> tuple[int, Vec] | None:
    for tick, eye in _SHOTS.of(actor):
        if 0 <= arrow.born - tick < SECOND and math.dist(arrow.origin, eye) < _FROM_THE_BOW:
            return tick, eye
    return None
