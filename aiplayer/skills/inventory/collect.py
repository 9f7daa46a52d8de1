"""Picking up drops."""

import math
from collections.abc import Callable, Collection

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.inventory import clicks, mending
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import never
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.astar.search import find_route
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import OPEN_AIR
from aiplayer_pathfinding.sites.stands import picks_up, pickup_goal
from aiplayer_pathfinding.sites.throws import resting_place
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import block_at
from aiplayer_world.ticks import MINUTE

_RADIUS, _HEAP = 10, 2  # blocks
PICKUP_DELAY = 10  # ticks before a block's drop can be picked up; by then it has landed too
_GLANCE = 200  # nodes
_WORTH = 400  # ticks of chasing for one drop

# By item: the tick of its last pickup, and how many the backpack showed then.
_PICKED_UP = PerDimension[dict[str, tuple[int, int]]](dict)


def expect_slot_update(actor: Actor, drop: Entity) -> None:
    """The server tells of a pickup at once, and of the backpack a tick later."""
    if stack := drop.item:
        _PICKED_UP.of(actor)[stack.item] = actor.world.tick, actor.inventory.count(stack.item)


def _is_on_its_way_in(actor: Actor, items: Collection[str]) -> bool:
    return any(
        item in items and actor.world.tick <= tick + 1 and actor.inventory.count(item) == held
        for item, (tick, held) in _PICKED_UP.of(actor).items()
    )


def drops_of(
    actor: Actor,
    items: Collection[str],
    since: int = 0,
    among: Callable[[Entity], bool] | None = None,
) -> list[Entity]:
    """Drops nearby, or else `among` some, that may be one of the items; the nearest first."""
    drops = [
        drop
        for drop in actor.world.drops()
        if (drop.item.item in items if drop.item else drop.born >= since)
        and (among(drop) if among else actor.distance(drop.position) < _RADIUS)
        and not actor.blacklist.against(Act.COLLECT, block_at(drop.position))
        and not actor.dimension.hazards.against(block_at(drop.position))
        and not actor.crew.taken(actor, block_at(drop.origin))
    ]
    return sorted(drops, key=lambda drop: actor.distance(drop.position))


async def collect(
    actor: Actor,
    items: frozenset[str],
    since: int,
    enough: Callable[[], bool] = never,
    worth: float = math.inf,
    among: Callable[[Entity], bool] | None = None,
) -> None:
    """Pick up those drops that can be had at a fair price, and leave the rest.

    `worth` is the ticks in which another of the items could be got instead.
    """
    await mending.expect_orbs(actor)
    while not enough() and (drops := drops_of(actor, items, since, among)):
        drop = drops[0]
        actor.doing(Stage.COLLECTING, block_at(drop.position))
        # Room on a stack of one kind of log is no room for another.
        if not await clicks.find_room(actor, [drop.item] if drop.item else items):
            fit = (d for d in drops if d.item and clicks.room_for(actor, d.item))
            if (other := next(fit, None)) is None:
                raise Failure(Reason.FULL)
            drop = other
        if await _is_too_dear(actor, drop, worth) or not await fetch(actor, drop):
            actor.blacklist.add(Ban(Act.COLLECT, block_at(drop.position), "out of reach"), MINUTE)
    # What was picked up in passing is neither on the ground nor yet in the backpack.
    await actor.until(lambda: enough() or not _is_on_its_way_in(actor, items), 2)
    await mending.wait_for_orbs(actor)


async def _is_too_dear(actor: Actor, drop: Entity, worth: float) -> bool:
    if worth == math.inf or not (spot := resting_place(actor.grid, drop.position, drop.velocity)):
        return False
    search = find_route(actor.grid, actor.feet, pickup_goal(spot, 0.15), OPEN_AIR, most=_GLANCE)
    route = await actor.think(search)
    return not route.complete or route.ticks > worth * (drop.item.count if drop.item else 1)


async def fetch(actor: Actor, drop: Entity) -> bool:
    """Go and pick up one drop. False if it cannot be had at a fair price."""
    world = actor.world
    deadline = world.tick + _WORTH

    def gone() -> bool:
        return drop.id not in world.entities

    def held() -> int:
        return actor.inventory.count(drop.item.item) if drop.item else 0

    def is_among_a_mates() -> bool:
        near = (d for d in world.drops() if math.dist(d.position, drop.position) < _HEAP)
        return not gone() and any(actor.crew.taken(actor, block_at(d.origin)) for d in near)

    before = held()
    await actor.until(lambda: not is_among_a_mates(), 2 * PICKUP_DELAY)  # or it would take both
    # Servers report a drop only now and then, and some never report its landing. So the first try
    # meets it in flight, the next goes closer, and the last to where its known flight would end.
    young = world.tick < drop.born + PICKUP_DELAY
    for margin, patience, flies in ((0.15, 6, young), (0.7, 25, False), (0.7, 40, True)):
        if gone():
            break
        spot = resting_place(actor.grid, drop.position, drop.velocity if flies else (0, 0, 0))
        if spot is None:
            return False
        try:
            if not picks_up(world.motion.position, spot, margin):
                goal = pickup_goal(spot, margin)
                await travel(actor, goal, lambda: gone() or world.tick > deadline, effort=1)
        except Failure as failure:
            if failure.reason not in (*NO_WAY, Reason.TRAPPED, Reason.LOCKED):
                raise
            return False
        await actor.until_told(gone, patience + max(drop.born + PICKUP_DELAY - world.tick, 0))
    if gone():  # the slot update follows the pickup
        await actor.until(lambda: held() > before, 1)
    return gone()
