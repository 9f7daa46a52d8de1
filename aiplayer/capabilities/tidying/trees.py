"""Taking down what is left of a felled tree, and planting another in its place."""

import math
from dataclasses import replace
from itertools import product

from loguru import logger

from aiplayer.capabilities.tidying import errands
from aiplayer.capabilities.tidying.boughs import cut_through_leaves, reach_goal
from aiplayer.capabilities.tidying.errands import TidyStage, untidy
from aiplayer.capabilities.tidying.record import ChoreKind, forget, ground_level, note
from aiplayer.capabilities.tidying.saplings import get_saplings, held
from aiplayer.capabilities.tidying.tree_shape import GROW_IN_FOURS, is_soil
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer_pathfinding.astar.trail import ground_height
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.goals import near
from aiplayer_pathfinding.materials import EMPTY, SOLID, WET
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import Face, Pos, beside, foot_of
from aiplayer_world.landmarks import Chore

_FROM_THE_GROUND = 5  # blocks over the feet, of a log that can be struck
_FOR_BRANCHES = 2  # more blocks
_TURF = range(-6, 7)
_AT_THE_TREE = 4  # blocks
_MOST_MISSES = 3
_OF_ONE_LOG = (*NO_WAY, Reason.OUT_OF_SIGHT, Reason.UNSAFE, Reason.CHANGED)


def logs_left(actor: Actor, tree: Chore) -> list[Pos]:
    """The lowest first."""
    left = (log for log in tree.cells if actor.terrain.name(log) == tree.block)
    return sorted(left, key=lambda log: (log[1], log))


async def finish_tree(actor: Actor, foot: Pos, tree: Chore) -> None:
    """Whatever comes of it, the planting is then all that is left of the chore."""
    try:
        await _take_down(actor, foot, tree)
    finally:
        TARGET_BLOCKS.set(actor, frozenset())
    left = logs_left(actor, tree)
    if tree.spots:
        note(actor, ChoreKind.TREE, foot, replace(tree, cells=()))
    else:
        forget(actor, ChoreKind.TREE, foot)
    if left:
        raise untidy("not_mine" if all(_is_spared(actor, log) for log in left) else "too_high")


def _is_spared(actor: Actor, log: Pos) -> bool:
    return bool(actor.grid.off_limits(log) or actor.grid.protection.home_at(log))


async def _take_down(actor: Actor, foot: Pos, tree: Chore) -> None:
    tool_choice.brief_grid(actor)
    if not (logs := [log for log in logs_left(actor, tree) if not _is_spared(actor, log)]):
        return
    actor.doing(TidyStage.TOPPING, foot)
    if math.dist(actor.feet[::2], foot[::2]) > _AT_THE_TREE:
        await errands.go(actor, near(foot_of(foot), _AT_THE_TREE))
    if actor.feet[1] < foot[1] + _AT_THE_TREE:  # and not on its pillar, after an interruption
        await _get_blocks_for_a_pillar(actor, foot, logs[-1][1] - foot[1] - _FROM_THE_GROUND)
    ground, misses = actor.feet, 0
    TARGET_BLOCKS.set(actor, frozenset({tree.block}))
    actor.grid.timber.update(logs)
    while misses < _MOST_MISSES and (logs := [log for log in logs if log in actor.grid.timber]):
        in_reach = (log for log in logs if reach_goal(actor.grid, log).reached(actor.feet))
        logs.remove(log := next(in_reach, logs[0]))
        actor.doing(TidyStage.TOPPING, log)
        try:
            if not objection_to(actor.grid, log):
                await cut_through_leaves(actor, log)
        except Failure as failure:
            if failure.reason not in _OF_ONE_LOG:
                raise
            logger.debug("No way to the log at {}: {!r}", log, failure)
            misses += 1
    await tidy_up(actor, ground)
    actor.doing(TidyStage.TOPPING, foot)
    await errands.pick_up(actor, {tree.block, tree.sapling})


async def _get_blocks_for_a_pillar(actor: Actor, foot: Pos, height: int) -> None:
    """From the turf around. Those holes are chores too, and get the pillar's blocks back."""
    if height <= 0:
        return
    x, y, z = foot
    columns = ((x + dx, z + dz) for dx, dz in product(_TURF, _TURF) if max(abs(dx), abs(dz)) > 2)
    tops = ((a, ground_height(actor.grid, a, b, y - 3) - 1, b) for a, b in columns)
    turf = [
        top
        for top in tops
        if abs(top[1] + 1 - y) <= 2 and ground_level(actor, top[0], top[2]) is None
        if not actor.grid.flags(beside(top, Face.UP)) & SOLID
        if beside(top, Face.UP) not in actor.grid.own
    ]
    feet = actor.feet
    turf.sort(key=lambda top: math.dist(top, feet))
    await errands.dig_up_blocks(actor, height + _FOR_BRANCHES, turf)


async def replant(actor: Actor, foot: Pos, tree: Chore) -> None:
    """A giant that also grows from one sapling gets as many of its four as can be had."""
    actor.doing(TidyStage.REPLANTING, foot)
    saplings = actor.data.block_tags["saplings"]
    planted = [spot for spot in tree.spots if actor.terrain.name(spot) in saplings]
    if not (bare := [spot for spot in tree.spots if spot not in planted]):
        return
    free = [spot for spot in bare if _takes_a_sapling(actor, spot)]
    least = (4 if tree.sapling in GROW_IN_FOURS else 1) - len(planted)
    if len(free) < least:
        raise untidy("not_mine" if any(map(actor.grid.off_limits, bare)) else "no_soil")
    await errands.go(actor, near(foot_of(foot), _AT_THE_TREE))
    await get_saplings(actor, tree.sapling, len(free), foot)
    if held(actor, tree.sapling) < least:
        raise untidy("no_sapling")
    for spot in free[: held(actor, tree.sapling)]:
        actor.doing(TidyStage.REPLANTING, spot)
        await errands.place_from(actor, tree.sapling, spot, work_goal(actor.grid, spot, Act.PLACE))
        actor.grid.keep(beside(spot, Face.DOWN))


def _takes_a_sapling(actor: Actor, spot: Pos) -> bool:
    grid = actor.grid
    empty = grid.flags(spot) & (EMPTY | WET) == EMPTY
    return empty and is_soil(grid, beside(spot, Face.DOWN)) and not grid.off_limits(spot)
