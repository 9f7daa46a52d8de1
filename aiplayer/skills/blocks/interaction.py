"""The one way to touch the world: walk to a stand, check again, act, and be confirmed."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.blocks.footwork import Footwork, can_strike
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks
from aiplayer.skills.movement import doors
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.movement.walking import walk_along
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.sites.stands import lid_over, support_for, work_goal
from aiplayer_pathfinding.tight_spaces.latches import latch_of
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, reaches_into
from aiplayer_world.sight import aim

_STANDS_TRIED = 3


async def dig(
    actor: Actor,
    target: Pos,
    *,
    bidden: bool = False,
    shears: bool = False,
    drops: Callable[[], list[Entity]] | None = None,
) -> None:
    """With `drops`, the bot walks over those and up to the block while it digs."""
    block_actions.check_for_zone(actor, target)

    async def strike() -> None:
        footwork = None
        if drops and can_strike(actor, target):
            footwork = Footwork(actor, target, drops)
            if (step := footwork.step_due()) and await walk_along(actor, [step]):
                footwork = footwork if can_strike(actor, target) else None
        await block_actions.break_block(
            actor,
            target,
            bidden=bidden,
            shears=shears,
            footwork=footwork.press if footwork else None,
        )
        if footwork:
            actor.dimension.trail.visit(actor.feet)

    await _interact(actor, Act.DIG, target, strike, afoot=drops is not None)


async def use(actor: Actor, target: Pos) -> None:
    await _interact(actor, Act.USE, target, partial(_uncover_and_use, actor, target))


async def _uncover_and_use(actor: Actor, target: Pos) -> None:
    """A lid is put back as a door is."""
    hidden = aim(actor.terrain, actor.world.motion.eye, target) is None
    if hidden and (lid := lid_over(actor.grid, actor.feet, target)):
        await doors.swing(actor, latch_of(actor.terrain, lid))
    await block_actions.use_block(actor, target)


async def put(actor: Actor, item: str, target: Pos) -> None:
    """Walk to where a cell's support is in sight, and place a block there for good."""
    block_actions.check_for_zone(actor, target)
    await _interact(actor, Act.PLACE, target, lambda: place(actor, item, target, keep=True))


async def place(
    actor: Actor, item: str, target: Pos, *, keep: bool = False, urgent: bool = False
) -> None:
    """Place a block into a cell that has a support in sight of where the body stands."""
    await clicks.hold_item(actor, item, ordered=keep)
    await block_actions.stand_still(actor)
    support = support_for(actor.grid, actor.world.motion.eye, target)
    if support is None:
        if not keep:  # its caller tries another cell, where `put` tries another stand
            actor.blacklist.add(Ban(Act.PLACE, target, "out of sight"))
        raise Failure(Reason.OUT_OF_SIGHT, target)
    actor.body.look_at(support.point)
    await actor.pause()
    if urgent and reaches_into(actor.world.motion.box, target):
        raise Failure(Reason.OUT_OF_SIGHT, target)  # a blow has knocked it into the cell
    await block_actions.place_against(actor, support, target, keep=keep, urgent=urgent)


async def _interact(
    actor: Actor, act: Act, target: Pos, do: Callable[[], Awaitable[None]], afoot: bool = False
) -> None:
    block = actor.terrain.name(target)

    def changed() -> bool:
        return actor.terrain.name(target) != block

    goal = work_goal(actor.grid, target, act)
    for _ in range(_STANDS_TRIED):
        if afoot and can_strike(actor, target):
            pass
        elif actor.grid.can_stand(actor.feet) and goal.reached(actor.feet):
            await settle_on(actor, actor.feet)
        else:
            await travel(actor, goal, changed, effort=1)
        if changed():
            if act is Act.DIG and not actor.grid.flags(target) & SOLID:
                return  # it was in the way, and the route has dug it
            raise Failure(Reason.CHANGED, target)
        try:
            await do()
            return
        except Failure as failure:
            if failure.reason is not Reason.OUT_OF_SIGHT:
                raise
            actor.blacklist.add(Ban(act, target, "out of sight", stand=actor.feet))
    raise Failure(Reason.OUT_OF_SIGHT, target)
