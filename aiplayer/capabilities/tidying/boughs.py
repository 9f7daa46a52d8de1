"""Getting at a log that is hidden in a tree's crown."""

import math
from dataclasses import dataclass

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.movement.travel import travel
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, WATER
from aiplayer_pathfinding.sites.stands import eye_at
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.sight import REACH, aim, raycast

_STAND_REACH = REACH - 0.3  # the body comes to rest a little off the middle of its stand
_MOST_LEAVES = 8


@dataclass(frozen=True, slots=True)
class _Leaves:
    grid: Grid

    def __contains__(self, pos: object) -> bool:
        assert isinstance(pos, tuple)
        return bool(self.grid.materials.wild_leaves[self.grid.terrain.get(*pos)])


def reach_goal(grid: Grid, log: Pos) -> Goal:
    """Stands from which only leaves are in the way. None is on leaves, which may decay."""
    leaves = _Leaves(grid)

    def accepts(feet: Pos) -> bool:
        floor = beside(feet, Face.DOWN)
        if log == floor or floor in leaves or grid.flags(feet) & (WATER | CLIMB):
            return False
        return aim(grid.terrain, eye_at(feet), log, _STAND_REACH, None, leaves) is not None

    return Goal(log, accepts, radius=4, below=5, above=3)


async def cut_through_leaves(actor: Actor, log: Pos) -> None:
    terrain, motion, leaves = actor.terrain, actor.world.motion, _Leaves(actor.grid)
    await travel(actor, reach_goal(actor.grid, log), effort=1)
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
        await block_actions.break_block(actor, hit.pos)
    await interaction.dig(actor, log)
