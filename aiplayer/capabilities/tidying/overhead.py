"""Getting at blocks overhead: from a pillar, and through the leaves that hide them."""

import math
from dataclasses import dataclass
from itertools import product

from loguru import logger

from aiplayer.capabilities.tidying import errands
from aiplayer.capabilities.tidying.record import ground_level
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import BaseStage
from aiplayer_pathfinding.astar.trail import ground_height
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, SOLID, WATER
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.sites.stands import eye_at
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.sight import REACH, aim, raycast

_STAND_REACH = REACH - 0.3  # the body comes to rest a little off the middle of its stand
_MOST_LEAVES = 8
_FROM_THE_GROUND = 5  # blocks over the feet, of one that can be struck
_FOR_BRANCHES = 2  # more blocks for each climb
_CLIMBS, _MOST_MISSES = 2, 3
_TURF, _ROOTS = range(-7, 8), 2  # blocks from the lowest, that are dug and that are spared
_TALLEST = 40  # blocks
_OF_ONE_BLOCK = (*NO_WAY, Reason.OUT_OF_SIGHT, Reason.UNSAFE, Reason.CHANGED)


async def bring_down(
    actor: Actor, cells: list[Pos], stage: BaseStage, bidden: bool = False
) -> None:
    """Break these, the lowest first, and then the pillar. The caller sees what is left.

    A second climb begins afresh from the ground, with more blocks, and fewer leaves in the way.
    `bidden` is for a tree that the caller has a right to, be it in a garden.
    """
    blocks = {cell: actor.terrain.name(cell) for cell in cells}
    for climb in range(1, _CLIMBS + 1):
        if not (left := [cell for cell in cells if actor.terrain.name(cell) == blocks[cell]]):
            return
        actor.doing(stage, left[0])
        height = max(y - _ground_under(actor, (x, y, z)) for x, y, z in left) - _FROM_THE_GROUND
        aloft = beside(actor.feet, Face.DOWN) in actor.grid.scaffolding  # it was broken in on
        if height > 0 and not aloft:
            await errands.dig_up_blocks(actor, height + climb * _FOR_BRANCHES, _turf(actor, left))
        ground = actor.feet
        await _break_all(actor, left, stage, bidden)
        await tidy_up(actor, ground)
        actor.doing(stage)


def _ground_under(actor: Actor, cell: Pos) -> int:
    x, y, z = cell
    kinds, levels = actor.grid.materials, range(y - 1, y - _TALLEST, -1)
    states = ((level, actor.terrain.get(x, level, z)) for level in levels)
    firm = (level for level, state in states if kinds.natural[state] and not kinds.foliage[state])
    return next((level for level in firm if (x, level, z) not in actor.grid.own), y) + 1


def _turf(actor: Actor, cells: list[Pos]) -> list[Pos]:
    """Those holes are chores too, and get the pillar's blocks back."""
    (x, _, z), feet, grid = cells[0], actor.feet, actor.grid
    offsets = (each for each in product(_TURF, _TURF) if max(map(abs, each)) > _ROOTS)
    columns = ((x + dx, z + dz) for dx, dz in offsets)
    tops = ((a, ground_height(grid, a, b, feet[1] - 4) - 1, b) for a, b in columns)
    turf = [
        top
        for top in tops
        if abs(top[1] + 1 - feet[1]) <= 2 and ground_level(actor, top[0], top[2]) is None
        if not (grid.flags(over := beside(top, Face.UP)) & SOLID or over in grid.own)
    ]
    return sorted(turf, key=lambda top: math.dist(top, feet))


async def _break_all(actor: Actor, cells: list[Pos], stage: BaseStage, bidden: bool) -> None:
    grid, misses = actor.grid, 0
    while misses < _MOST_MISSES and (cells := [c for c in cells if grid.flags(c) & SOLID]):
        in_reach = (cell for cell in cells if _reach_goal(grid, cell).reached(actor.feet))
        cells.remove(cell := next(in_reach, cells[0]))
        actor.doing(stage, cell)
        try:
            if bidden or cell in grid.own or not objection_to(grid, cell):
                await _cut_through_leaves(actor, cell, bidden)
        except Failure as failure:
            if failure.reason not in _OF_ONE_BLOCK:
                raise
            logger.debug("No way to the block at {}: {!r}", cell, failure)
            misses += 1


@dataclass(frozen=True, slots=True)
class _Leaves:
    grid: Grid

    def __contains__(self, pos: object) -> bool:
        assert isinstance(pos, tuple)
        return bool(self.grid.materials.wild_leaves[self.grid.terrain.get(*pos)])


def _reach_goal(grid: Grid, log: Pos) -> Goal:
    """Stands from which only leaves are in the way. None is on leaves, which may decay."""
    leaves = _Leaves(grid)

    def accepts(feet: Pos) -> bool:
        floor = beside(feet, Face.DOWN)
        if log == floor or floor in leaves or grid.flags(feet) & (WATER | CLIMB):
            return False
        return aim(grid.terrain, eye_at(feet), log, _STAND_REACH, None, leaves) is not None

    return Goal(log, accepts, radius=4, below=5, above=3)


async def _cut_through_leaves(actor: Actor, log: Pos, bidden: bool) -> None:
    terrain, motion, leaves = actor.terrain, actor.world.motion, _Leaves(actor.grid)
    await travel(actor, _reach_goal(actor.grid, log), effort=1)
    for _ in range(_MOST_LEAVES):
        await block_actions.stand_still(actor)
        eye = motion.eye
        if aim(terrain, eye, log) or not (spot := aim(terrain, eye, log, REACH, None, leaves)):
            break
        x, y, z = (
            (b - a) / math.dist(eye, spot.point) for a, b in zip(eye, spot.point, strict=True)
        )
        if not (hit := raycast(terrain, eye, (x, y, z), REACH)) or hit.pos not in leaves:
            break
        await block_actions.break_block(actor, hit.pos, bidden=bidden)
    await interaction.dig(actor, log, bidden=bidden)
