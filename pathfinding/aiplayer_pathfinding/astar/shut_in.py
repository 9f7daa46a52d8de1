"""Digging out of natural blocks that shut the bot in, wherever they stand and whoever put them."""

from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.pace import obstacles
from aiplayer_pathfinding.astar.search import Incremental, find_route
from aiplayer_pathfinding.costs import ANY_DIG
from aiplayer_pathfinding.goals import OPEN_AIR, Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_world.geometry import Pos

POCKET = 2_000  # nodes; with no more to reach, the bot is cut off
_NODES = 6_000
_WALLS_TRIED = 3


def is_shut_in(grid: Grid, feet: Pos) -> Incremental[bool]:
    """Whether only a pocket can be walked to from here."""
    route = yield from find_route(grid, feet, Goal(feet, lambda _: False), OPEN_AIR, 0, POCKET)
    return route.enclosed


def leads_out_but_for(grid: Grid, feet: Pos, reason: str) -> Incremental[bool]:
    """Whether the bot's own bans for that reason are all that shuts it in."""
    grid.overlook(reason)
    try:
        return not (yield from is_shut_in(grid, feet))
    finally:
        grid.overlook(None)


def way_through_the_wall(grid: Grid, start: Pos, goal: Goal) -> Incremental[list[Leg]]:
    """Legs up to the first place that is not shut in, or none. The grid is left set for them."""
    grid.break_out(start[1])
    grid.drain_from(start)
    route = yield from find_route(grid, start, goal, OPEN_AIR, ANY_DIG, _NODES)
    digs = [bool(obstacles(grid, leg)) for leg in route.legs]
    through = [n + 1 for n in range(1, len(digs)) if digs[n - 1] and not digs[n]]
    grid.break_out(None)
    for length in through[:_WALLS_TRIED]:
        # What is dug to get into some other sealed place would only be a break-in.
        if not (yield from is_shut_in(grid, route.legs[length - 1].end)):
            grid.break_out(start[1])
            return route.legs[:length]
    return []
