"""Telling that an iron door is what stands between the bot and its goal."""

import numpy as np

from pathfinding.costs import FOLIAGE
from pathfinding.goals import OPEN_AIR, Goal
from pathfinding.grid import Grid
from pathfinding.search import Thought, find_route
from world.geometry import Face, Pos, beside, centre
from world.search import find_blocks

_NEAR = 16  # blocks, from the bot or from its goal
_MOST_DOORS = 4
_NODES = 2_000


def locked_door(
    grid: Grid, feet: Pos, goal: Goal, shut_in: bool
) -> Thought[tuple[Pos, Pos] | None]:
    """A shut iron door from whose far side the way leads on, and the doorstep on this side."""
    blocks = grid.data.blocks
    shut = (
        blocks.mask(["iron_door"]) & blocks.where("open", "false") & blocks.where("half", "lower")
    )
    near_goal = yield from find_blocks(grid.terrain, shut, centre(goal.target), _NEAR, _MOST_DOORS)
    near_feet = yield from find_blocks(grid.terrain, shut, centre(feet), _NEAR, _MOST_DOORS)
    for x, y, z in np.unique(np.concatenate([near_goal, near_feet]), axis=0).tolist():
        door = (x, y, z)
        facing = Face[blocks.properties(grid.terrain.get(*door))["facing"].upper()]
        for face in (facing, facing.opposite):
            doorstep, beyond = beside(door, face.opposite), beside(door, face)
            if not grid.can_stand(beyond):
                continue
            onward = yield from find_route(grid, beyond, goal, OPEN_AIR, FOLIAGE, _NODES)
            if onward.complete or (shut_in and not onward.enclosed):
                return door, doorstep
    return None
