"""Remembering where ore was dug, and going back down there."""

import math
from collections.abc import Callable

from aiplayer.capabilities.mining.torches import TORCHES
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, tolerating
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.frontier import SearchState
from aiplayer_pathfinding.goals import near
from aiplayer_world.geometry import Pos, foot_of
from aiplayer_world.landmarks import Mine

_SHORTEST = 8  # steps; ore that lay nearer the sky than this had no mine
_MOST_MINES = 32
_ON_THE_TRAIL = 3  # blocks
_FURTHEST = 256  # blocks; a new staircase is dug in the time that a longer walk takes
_WAYPOINT_SPACING = 12  # steps


def record_mine(actor: Actor, ore: str) -> None:
    """Note the way from the sky to where the bot stands."""
    trail, mines = tuple(actor.dimension.trail.cells), actor.landmarks.mines
    if len(trail) < _SHORTEST or math.dist(trail[-1], actor.feet) > _ON_THE_TRAIL:
        return
    if actor.dimension.trail.shaft_depth:  # the way out fills it in
        return
    mines.pop(trail[0], None)
    mines[trail[0]] = Mine(ore, trail)
    if len(mines) > _MOST_MINES:
        del mines[next(iter(mines))]


async def revisit_mine(
    actor: Actor, ore: str, search_state: SearchState, found: Callable[[], object]
) -> bool:
    """Go to the face of the nearest mine of this ore, or until `found`. False if none is left."""
    feet, protection = actor.feet, actor.grid.protection

    def way_to(mine: Mine) -> float:
        return math.dist(feet, mine.trail[_nearest_step(actor, mine)])

    mines = [
        mine
        for mouth, mine in actor.landmarks.mines.items()
        if mine.ore == ore and mouth not in search_state.mines and way_to(mine) < _FURTHEST
        if not (protection.closed(face := mine.trail[-1]) or protection.home_at(face))
        if not _is_dangerous(actor, mine)
    ]
    if not mines:
        return False
    mine = min(mines, key=way_to)
    with tolerating(*NO_WAY):
        if not await _descend(actor, mine, found):
            return True
    search_state.mines.add(mine.trail[0])
    return True


def _is_dangerous(actor: Actor, mine: Mine) -> bool:
    return any(map(actor.grid.protection.dangerous, mine.trail))


def _nearest_step(actor: Actor, mine: Mine) -> int:
    """How far along the trail the bot is; at its mouth, if it is not on it."""
    feet = actor.feet
    gap, step = min((math.dist(feet, cell), step) for step, cell in enumerate(mine.trail))
    return step if gap < _ON_THE_TRAIL else 0


async def _descend(actor: Actor, mine: Mine, found: Callable[[], object]) -> bool:
    begun = _nearest_step(actor, mine)
    first = begun + _WAYPOINT_SPACING if begun else 0
    for waypoint in (*mine.trail[first::_WAYPOINT_SPACING], mine.trail[-1]):
        actor.doing(Stage.EXPLORING, waypoint)
        _own_the_torches(actor, mine.trail)
        if not await travel(actor, near(foot_of(waypoint), 1), found, effort=1):
            return False
    return True


def _own_the_torches(actor: Actor, trail: tuple[Pos, ...]) -> None:
    """The bot set them on an earlier day. Taken for a build, they would stop the digging."""
    for cell in trail:
        if actor.terrain.name(cell) == "torch" and cell not in actor.grid.own:
            actor.grid.claim(cell)
            TORCHES.of(actor).append(cell)
