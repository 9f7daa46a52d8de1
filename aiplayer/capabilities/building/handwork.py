"""The work on one cell of a blueprint: walk to a stand, and dig, place, till, pour or shut."""

import math
from collections.abc import Collection, Container

from aiplayer.capabilities.buckets.fill import pour
from aiplayer.planning.goals import members
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction, tilling
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import clicks
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.people import occupied, overlaps
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.blueprints.blueprint import BuildStep, need_at
from aiplayer_pathfinding.blueprints.wants import Block, Need
from aiplayer_pathfinding.goals import Goal, exactly, near
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.physics import Controls

_ABOUT_THE_SITE = 800  # nodes of a search
_MOST_STROKES = 4  # at one cell: dig, place, and till twice
_MOST_COMPARED = 48  # cells
_SLOT_TICKS, _PUSHING_TICKS = 10, 40
_AT_ITS_SIDE = 1.5  # blocks


async def carry_out(actor: Actor, step: BuildStep, needs: Container[Need]) -> None:
    """Until the cell has none of these needs. One that cannot be got at now is left."""
    with working_at(actor, step.cell):
        for _ in range(_MOST_STROKES):
            need = need_at(actor.grid, step.cell, step.want)
            if need not in needs or not await go_to(actor, _stand(actor, step, need)):
                return
            # The walk may have brushed it aside.
            if need_at(actor.grid, step.cell, step.want) is need:
                await _stroke(actor, step, need)


def working_at(actor: Actor, cell: Pos) -> tolerating:
    actor.doing(Stage.BUILDING, cell)
    return tolerating(*NO_WAY, Reason.CHANGED, Reason.OUT_OF_SIGHT)


async def go_to(actor: Actor, stand: Goal) -> bool:
    """On foot, for a hole or a pillar would spoil the site."""
    return await walk(actor, stand, nodes=_ABOUT_THE_SITE)


async def push_on(actor: Actor, cell: Pos) -> None:
    """Walk at whatever is in a cell, for a moment."""
    mob = next((it for it in actor.world.entities.values() if overlaps(it, cell)), None)
    if mob and await go_to(actor, near(mob.position, _AT_ITS_SIDE)):
        actor.body.look_at(mob.position)
        actor.body.controls = Controls(forward=1, sneak=True)  # a sneak goes over no edge
        await actor.until(lambda: not occupied(actor, cell), _PUSHING_TICKS)
        actor.rest()


def handiest(actor: Actor, cells: Collection[Pos], act: Act) -> Pos:
    """The nearest cell that can be worked without a step, or else the nearest."""
    feet = actor.feet
    nearest = sorted(cells, key=lambda cell: math.dist(cell, feet))[:_MOST_COMPARED]
    in_reach = (cell for cell in nearest if work_goal(actor.grid, cell, act).reached(feet))
    return next(in_reach, nearest[0])


def _stand(actor: Actor, step: BuildStep, need: Need) -> Goal:
    cell, want = step.cell, step.want
    if isinstance(want, Block) and want.facing is not None and need is not Need.DIG:
        return exactly(beside(cell, want.facing.opposite))
    if need is Need.POUR:  # from further off, the rim hides the bed
        rim = {beside(beside(cell, Face.UP), side) for side in SIDES}
        return Goal(cell, rim.__contains__, radius=1, above=1)
    act = {Need.DIG: Act.DIG, Need.PLACE: Act.PLACE}.get(need, Act.USE)
    return work_goal(actor.grid, cell, act)


async def _stroke(actor: Actor, step: BuildStep, need: Need) -> None:
    cell, item = step.cell, step.want.item
    block_actions.check_for_zone(actor, cell)
    if need is Need.DIG:
        await interaction.dig(actor, cell, bidden=True)
    elif need is Need.TILL:
        await tilling.till(actor, cell)
    elif need is Need.PLACE and item:
        await _put(actor, _one_of(actor, item), cell)
    else:
        await (
            pour(actor, item, cell)
            if need is Need.POUR and item
            else block_actions.use_block(actor, cell)
        )
        await actor.until(
            lambda: need_at(actor.grid, step.cell, step.want) is not need, clicks.ANSWER_TICKS
        )


async def _put(actor: Actor, item: str, cell: Pos) -> None:
    held = actor.inventory.count(item)
    try:
        await interaction.put(actor, item, cell)
    except Failure as failure:
        if failure.reason is not Reason.REFUSED or not occupied(actor, cell):
            raise
        # It was an animal that walked in, and the cell is not to be shunned for that.
        actor.blacklist.add(Ban(Act.PLACE, cell, "refused"), 0)
        raise Failure(Reason.CHANGED, cell) from None
    # The backpack's update may come after the block's, and the hand may be empty by then.
    await actor.until(lambda: actor.inventory.count(item) < held, _SLOT_TICKS)


def _one_of(actor: Actor, family: str) -> str:
    """The kind in its hand, or else the one that it has most of: a wall is not a patchwork."""
    kinds, held = members(actor.data, family), actor.inventory.held
    if held and held.item in kinds:
        return held.item
    stock = actor.inventory.counts()
    item = max(sorted(kinds), key=lambda kind: stock[kind])
    if not stock[item]:
        raise Failure(Reason.MISSING, item=family)
    return item
