"""The order in which to break a site's blocks, so that their drops fall where the bot walks."""

import math
from collections.abc import Callable, Collection
from itertools import islice

from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.mining.mineable import is_root, objection_to
from aiplayer_pathfinding.sites.closing_in import landing_under
from aiplayer_pathfinding.sites.stands import eye_at, work_goal
from aiplayer_world.geometry import Pos, centre

LOW_LOGS = 6  # of a trunk, which can be reached from its foot
_MOST_WEIGHED = 24
_HIGHEST = 2  # blocks over the feet; the drop of a higher one may catch on the wall
# In steps. A step on the level is walked while the next block is dug, but one up or down is not.
_DOWN, _HOLLOW, _LEDGE, _KEPT, _STRAYING = 6, 3, 0.7, 8, 0.8


def next_block(
    grid: Grid,
    feet: Pos,
    blocks: Collection[Pos],
    may_take: Callable[[Pos], bool] = lambda _: True,
    in_reach: Callable[[Pos], bool] = lambda _: False,
    middle: Pos | None = None,
) -> Pos | None:
    """Of a site's blocks, the one to break next; None if the rest are not worth staying for.

    `in_reach` tells of blocks that the body can strike though the middle of its cell could not. A
    quarry keeps round its `middle`, or it would run off as a tunnel that has to be walked back.
    """

    def bother(pos: Pos) -> tuple[float, Pos]:
        straying = math.hypot(pos[0] - middle[0], pos[2] - middle[2]) if middle else 0
        return _bother(grid, feet, pos) + _STRAYING * straying, pos

    handiest = sorted(blocks, key=bother)
    fallback = None
    for pos in islice(filter(may_take, handiest), _MOST_WEIGHED):
        if objection_to(grid, pos) or is_root(grid, pos):
            continue
        if in_reach(pos) or work_goal(grid, pos, Act.DIG).reached(feet):
            return pos
        if fallback is None and pos[1] - feet[1] < LOW_LOGS:
            fallback = pos
    return fallback


def _bother(grid: Grid, feet: Pos, pos: Pos) -> float:
    """Roughly the steps from here to the block's drop; between equals, the nearer block."""
    (x, y, z), rise = feet, pos[1] - feet[1]
    sideways = max(abs(pos[0] - x), abs(pos[2] - z))
    steps: float = max(sideways - 1, 0) + _DOWN * max(-rise, 0) + _KEPT * (pos in grid.kept)
    if rise >= 0:
        ledge = landing_under(grid, pos)[1] - y
        steps += _HOLLOW if ledge < 0 else _LEDGE * ledge**2 + max(rise - _HIGHEST, 0)
    elif not grid.flags((pos[0], pos[1] - 1, pos[2])) & SOLID:
        steps += _HOLLOW
    return steps + math.dist(eye_at(feet), centre(pos)) / 10
