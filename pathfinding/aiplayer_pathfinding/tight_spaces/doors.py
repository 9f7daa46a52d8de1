"""Where to stand at a door, and telling that one of iron is what bars the way to a goal."""

from itertools import permutations

import numpy as np

from aiplayer_pathfinding.astar.search import Incremental, find_route
from aiplayer_pathfinding.costs import FOLIAGE
from aiplayer_pathfinding.goals import OPEN_AIR, Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.sites.stands import eye_at
from aiplayer_pathfinding.tight_spaces.latches import Latch, grip
from aiplayer_world.geometry import SIDES, Face, Pos, beside, centre
from aiplayer_world.search import find_blocks
from aiplayer_world.switches import switchgear

_NEAR = 16  # blocks, from the bot or from its goal
_MOST_DOORS = 4
_AT_HAND, _LOWEST = 3.5, 6  # blocks: from the eye to a door, and from a hatch to the floor under it
_NODES = 2_000


def locked_door(
    grid: Grid, feet: Pos, goal: Goal, shut_in: bool
) -> Incremental[tuple[Pos, Pos] | None]:
    """A shut iron door or hatch from whose far side the way leads on, and the step on this side."""
    blocks, gear = grid.data.blocks, switchgear(grid.data)
    shut = (
        gear.hinged & ~gear.by_hand & blocks.where("open", "false") & ~blocks.where("half", "upper")
    )
    near_goal = yield from find_blocks(grid.terrain, shut, centre(goal.target), _NEAR, _MOST_DOORS)
    near_feet = yield from find_blocks(grid.terrain, shut, centre(feet), _NEAR, _MOST_DOORS)
    for x, y, z in np.unique(np.concatenate([near_goal, near_feet]), axis=0).tolist():
        door = (x, y, z)
        for doorstep, beyond in permutations(_either_side(grid, door)):
            if not grid.can_stand(beyond):
                continue
            onward = yield from find_route(grid, beyond, goal, OPEN_AIR, FOLIAGE, _NODES)
            if onward.complete or (shut_in and not onward.enclosed):
                return door, doorstep
    return None


def handle_goal(grid: Grid, latch: Latch) -> Goal:
    """Clear of a door, with it in reach."""

    def accepts(feet: Pos) -> bool:
        if (feet[0], feet[2]) == (latch.door[0], latch.door[2]) and abs(
            feet[1] - latch.door[1]
        ) < 2:
            return False
        return grip(grid.data, grid.terrain, eye_at(feet), latch.handle, _AT_HAND) is not None

    return Goal(latch.door, accepts, radius=3, below=4, above=2)


def _either_side(grid: Grid, door: Pos) -> tuple[Pos, Pos]:
    x, y, z = door
    if grid.terrain.name(door).endswith("_door"):
        facing = Face[grid.terrain.properties(door)["facing"].upper()]
        return beside(door, facing.opposite), beside(door, facing)
    over = (beside((x, y + 1, z), face) for face in SIDES)
    under = ((x, y - depth, z) for depth in range(_LOWEST, 1, -1))
    return next(filter(grid.can_stand, over), (x, y + 1, z)), next(
        filter(grid.can_stand, under), (x, y - 2, z)
    )
