"""Getting down on all fours under a trapdoor, into a hole one block high, and up again."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks, ownership, tool_choice
from aiplayer.skills.inventory.clicks import ANSWER_TICKS
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.movement.passages import apply_steer
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer_pathfinding.astar.steering import Pilot
from aiplayer_pathfinding.materials import SOLID
from aiplayer_world.geometry import Face, Pos, beside, block_at, foot_of
from aiplayer_world.motion import PRONE
from aiplayer_world.physics import Controls
from aiplayer_world.sight import Hit

TRAPDOORS = "wooden_trapdoors"  # the item tag

_WITHIN_CELL = 0.15  # blocks off the middle, with no part of the body in the next
_CRAWLING_TICKS = 80  # for a few blocks
_PICKUP_TICKS = 25


def trapdoor(actor: Actor) -> str | None:
    return min(ownership.spare(actor).keys() & actor.data.item_tags[TRAPDOORS], default=None)


def is_crawling(actor: Actor) -> bool:
    motion = actor.world.motion
    return motion.pose is PRONE and motion.on_ground and not motion.in_water


def can_stand_up(actor: Actor) -> bool:
    """Whether it lies under ground that it may dig away."""
    if not is_crawling(actor):
        return False
    head = beside(block_at(actor.world.motion.position), Face.UP)
    return bool(actor.grid.flags(head) & SOLID or head in actor.grid.own) and actor.grid.may_clear(
        head
    )


async def stand_up(actor: Actor) -> None:
    feet = block_at(actor.world.motion.position)
    await crawl_to(actor, feet)
    await block_actions.break_block(actor, beside(feet, Face.UP))
    await actor.until(lambda: not is_crawling(actor), ANSWER_TICKS)
    actor.body.controls = Controls(forward=1)  # no packet tells the pose, but a step shows it
    await actor.pause()
    await settle_on(actor, feet)


async def crawl_to(actor: Actor, feet: Pos) -> None:
    """In a straight line, and to rest."""
    motion, (x, y, z) = actor.world.motion, foot_of(feet)
    for _ in range(int(_CRAWLING_TICKS * actor.grid.slowed)):
        pilot = Pilot(actor.grid, motion)
        if math.hypot(*pilot.miss(x, y, z)) < _WITHIN_CELL:
            actor.rest()
            return
        apply_steer(actor, pilot.towards(x, y, z))
        await actor.pause()
    actor.rest()
    raise Failure(Reason.STUCK, feet)


async def lie_down(actor: Actor, side: Face) -> None:
    """Dig a step to that side and a hole beyond it, and end up in the hole with the trapdoor.

    No block can be placed where a body is. So the trapdoor goes up from here and is opened, and
    then is shut on the bot's head. If it has to get up again for the drop, it stays up.
    """
    item, step = trapdoor(actor), beside(actor.feet, side)
    if item is None:
        raise Failure(Reason.MISSING, step)
    head, hole = beside(step, Face.UP), beside(step, side)
    for cell in (head, step, hole):
        if actor.grid.flags(cell) & SOLID:
            await block_actions.break_block(actor, cell)
    await settle_on(actor, beside(step, side.opposite))
    await _hang(actor, item, head, side)
    try:
        await _swing(actor, head)
        await settle_on(actor, step)
        await _swing(actor, head)
        if not await actor.until(lambda: is_crawling(actor), ANSWER_TICKS):
            raise Failure(Reason.STUCK, step)
        await crawl_to(actor, hole)
    except Failure:
        await _take_down(actor, item, head)
        raise
    await _take_down(actor, item, head)


async def _hang(actor: Actor, item: str, cell: Pos, side: Face) -> None:
    """On the lower half of the far wall, so that shut it leaves the height of one block."""
    (x, y, z), (dx, _, dz) = cell, side.offset
    point = x + 0.5 + dx / 2, y + 0.3, z + 0.5 + dz / 2
    await clicks.hold_item(actor, item)
    await block_actions.stand_still(actor)
    actor.body.look_at(point)
    await actor.pause()
    wall = Hit(beside(cell, side), side.opposite, point, math.dist(actor.world.motion.eye, point))
    await block_actions.place_against(actor, wall, cell)


async def _swing(actor: Actor, cell: Pos) -> None:
    before = actor.terrain.get(*cell)
    await block_actions.use_block(actor, cell)
    if not await actor.until(lambda: actor.terrain.get(*cell) != before, ANSWER_TICKS):
        raise Failure(Reason.REFUSED, cell)


async def _take_down(actor: Actor, item: str, cell: Pos) -> None:
    held, began = actor.inventory.count(item), actor.world.tick
    await clicks.make_room(actor, 2)  # rubble may yet take one slot
    await block_actions.break_block(actor, cell)
    if is_crawling(actor):  # as near to where it falls as can be, without getting up
        (x, _, z), motion = foot_of(cell), actor.world.motion
        apply_steer(actor, Pilot(actor.grid, motion).towards(x, motion.y, z))
        await actor.until(lambda: math.hypot(x - motion.x, z - motion.z) < 0.7, _PICKUP_TICKS)
        actor.rest()
    if not await actor.until_told(lambda: actor.inventory.count(item) > held, _PICKUP_TICKS):
        if can_stand_up(actor):
            await stand_up(actor)
        await collect(actor, frozenset({item}), began)


async def burrow(actor: Actor, cell: Pos) -> None:
    """Dig the next block of a hole, and crawl up to it meanwhile: that takes nearly as long."""
    if tool := tool_choice.tool_for(actor, actor.terrain.name(cell)):
        await clicks.hold(actor, lambda stack: stack == tool)  # no click may be made on the move
    with _pressing_on(actor):
        await block_actions.break_block(actor, cell)
    actor.body.controls = Controls(forward=1)


@contextmanager
def _pressing_on(actor: Actor) -> Iterator[None]:
    actor.manner = lambda _: Controls(forward=1)
    try:
        yield
    finally:
        actor.manner = None
