"""Taking down what is left of a felled tree, and planting another in its place."""

import math
from contextlib import suppress
from dataclasses import replace

from aiplayer.capabilities.tidying import errands, holes
from aiplayer.capabilities.tidying.errands import TidyStage, untidy
from aiplayer.capabilities.tidying.overhead import bring_down
from aiplayer.capabilities.tidying.record import ChoreKind, chores_of, forget, note
from aiplayer.capabilities.tidying.saplings import get_saplings, held
from aiplayer.capabilities.tidying.tree_shape import GROW_IN_FOURS, is_soil
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.goals import near
from aiplayer_pathfinding.materials import EMPTY, WET
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import Face, Pos, beside, foot_of
from aiplayer_world.landmarks import Chore

_AT_THE_TREE = 4  # blocks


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
    TARGET_BLOCKS.set(actor, frozenset({tree.block}))
    actor.grid.timber.update(logs)
    await bring_down(actor, logs, TidyStage.TOPPING)
    await errands.pick_up(actor, {tree.block, tree.sapling})


async def replant(actor: Actor, foot: Pos, tree: Chore) -> None:
    """A giant that also grows from one sapling gets as many of its four as can be had."""
    actor.doing(TidyStage.REPLANTING, foot)
    saplings = actor.data.block_tags["saplings"]
    planted = [spot for spot in tree.spots if actor.terrain.name(spot) in saplings]
    if not (bare := [spot for spot in tree.spots if spot not in planted]):
        return
    await _restore_the_soil(actor, bare)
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


async def _restore_the_soil(actor: Actor, spots: list[Pos]) -> None:
    """The bot's next dig often begins where it has just felled."""
    soil = {beside(spot, Face.DOWN) for spot in spots}
    for mouth, hole in chores_of(actor, ChoreKind.HOLE).items():
        if soil.intersection(holes.openings(actor, hole)) and not holes.is_in_use(actor, mouth):
            with suppress(Failure):  # the hole has its own turn
                await holes.cover(actor, mouth, hole)


def _takes_a_sapling(actor: Actor, spot: Pos) -> bool:
    grid = actor.grid
    empty = grid.flags(spot) & (EMPTY | WET) == EMPTY
    return empty and is_soil(grid, beside(spot, Face.DOWN)) and not grid.off_limits(spot)
