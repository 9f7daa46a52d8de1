"""Finding whole trees, and taking one down from its foot to its top.

A tree that is begun is written down as a chore, which holds its logs across a restart.
"""

import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace

from aiplayer.capabilities.tidying import errands
from aiplayer.capabilities.tidying.overhead import bring_down
from aiplayer.capabilities.tidying.record import ChoreKind, chores_of, forget, note
from aiplayer.capabilities.tidying.tree_shape import is_soil, survey_tree
from aiplayer.capabilities.tidying.trees import logs_left
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, holdings
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory import clicks, ownership, tool_choice
from aiplayer.skills.inventory.collect import drops_of
from aiplayer.skills.stage import BaseStage, Stage
from aiplayer_pathfinding.goals import near
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.mining.trees import is_lone_trunk, tree_at
from aiplayer_world.geometry import Face, Pos, beside, foot_of
from aiplayer_world.landmarks import Chore
from aiplayer_world.search import blocks_around

_UP_AND_DOWN, _AT_THE_TREE = 16, 3  # blocks
_FROM_THE_GROUND, _FOR_BRANCHES = 5, 2  # blocks
_FALLING_TICKS = 15
_WORTH_AN_AXE, _WORTH_STONE = 12, 40  # logs


class ForestryReason(BaseReason):
    NO_TREES = Remedy.OTHER_SOURCE
    NOT_A_TREE = Remedy.GIVE_UP
    UNFELLED = Remedy.OTHER_SOURCE


class ForestryStage(BaseStage):
    FELLING = "felling a tree"


def feet_near(actor: Actor, place: Pos, radius: int, logs: Iterable[str]) -> list[Pos]:
    """The logs that stand on earth, but a neighbour's, the nearest first. Not all are trees."""
    mask = actor.data.blocks.mask(logs) & actor.grid.protection.builds.signs.trunk
    found = blocks_around(actor.terrain, mask, place, radius, _UP_AND_DOWN)
    within = (log for log in found if math.dist(log[::2], place[::2]) <= radius)
    feet = (log for log in within if is_soil(actor.grid, beside(log, Face.DOWN)))
    return [foot for foot in feet if not actor.grid.protection.holding_at(foot)]


def is_tree(grid: Grid, log: Pos) -> bool:
    """For an order: a torch or a fence at its foot does not make it a build."""
    logs, wild = tree_at(grid, log)
    return bool(wild) or is_lone_trunk(grid, logs)


def first_tree(
    feet: Iterable[Pos], suits: Callable[[Pos], object]
) -> Generator[None, None, Pos | None]:
    for foot in feet:
        if suits(foot):
            return foot
        yield
    return None


def begin(actor: Actor, log: Pos, *, replant: bool) -> Pos:
    """Write down the tree that a log is part of, unless it is begun. Returns its foot."""
    block_actions.check_for_zone(actor, log)
    begun = (
        it for it in chores_of(actor, ChoreKind.TREE).items() if log in logs_left(actor, it[1])
    )
    foot, tree = next(begun, None) or survey_tree(actor.grid, log, actor.terrain.name(log))
    holdings.note_work(actor, foot, "tree")
    note(actor, ChoreKind.TREE, foot, tree if replant else replace(tree, sapling="", spots=()))
    return foot


def begun(actor: Actor, foot: Pos) -> Chore | None:
    return actor.landmarks.chores.get((ChoreKind.TREE, foot))


async def fell(actor: Actor, foot: Pos) -> list[Pos]:
    """A tree that is `begun`, of whose chore only the planting is then left.

    Returns the logs that were out of reach. If all were, it raises Failure.
    """
    if (tree := begun(actor, foot)) is None:
        return []
    if logs := logs_left(actor, tree):
        if not await clicks.make_room_for(actor, {tree.block: len(logs)}):
            raise Failure(Reason.FULL)
        if math.dist(actor.feet, foot) > _AT_THE_TREE:
            actor.doing(Stage.APPROACHING, foot)
            await errands.go(actor, near(foot_of(foot), _AT_THE_TREE))
        actor.doing(ForestryStage.FELLING, foot)
        tool_choice.brief_grid(actor)
        actor.grid.timber.update(logs)
        await bring_down(actor, logs, ForestryStage.FELLING, bidden=True)
        landing = actor.connection.last_break + _FALLING_TICKS - actor.world.tick
        await actor.until(lambda: drops_of(actor, {tree.block}), landing)
    await errands.pick_up(actor, {tree.block, *actor.data.item_tags["saplings"]})
    left = logs_left(actor, tree)
    if tree.spots and foot not in left:
        note(actor, ChoreKind.TREE, foot, replace(tree, cells=()))
    else:
        forget(actor, ChoreKind.TREE, foot)
    if left and len(left) == len(tree.cells):
        raise Failure(Reason.OUT_OF_SIGHT, foot)
    return left


def blocks_to_bring(actor: Actor, foot: Pos) -> ItemGoal | None:
    """For a pillar, where the turf round the tree is not to be dug."""
    if (tree := begun(actor, foot)) is None or not (logs := logs_left(actor, tree)):
        return None
    short = logs[-1][1] - foot[1] - _FROM_THE_GROUND - errands.spare_blocks(actor)
    if short <= 0 or not actor.grid.is_spared(foot):
        return None
    return ItemGoal("dirt", actor.inventory.count("dirt") + short + _FOR_BRANCHES)


def axe_for(actor: Actor, logs: int) -> ItemGoal | None:
    """What to have before felling so many, if there is no axe and one pays."""
    held = ownership.stock(actor)
    has_one = any(stack.item.endswith("_axe") for stack in ownership.at_its_disposal(actor))
    if has_one or logs < _WORTH_AN_AXE:
        return None
    axe = "stone_axe" if logs >= _WORTH_STONE or held["cobblestone"] > 2 else "wooden_axe"
    return ItemGoal(axe, actor.inventory.count(axe) + 1)
