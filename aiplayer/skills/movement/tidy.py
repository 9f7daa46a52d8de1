"""Taking pillars and bridges away again."""

import math

from loguru import logger

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.people import people_near
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.search import Route, find_route
from aiplayer_pathfinding.costs import FOLIAGE
from aiplayer_pathfinding.goals import OPEN_AIR, Goal, exactly, near
from aiplayer_world.geometry import Face, Pos, beside, foot_of

_WORTH_THE_WALK = 24  # blocks; what is further off is taken down in passing, on the way home
_REACHED_FROM_BELOW = 4  # blocks of a pillar
_IN_VIEW = 128  # blocks
_NODES = 4_000


async def tidy_up(actor: Actor, ground: Pos | None = None) -> None:
    """Undo the scaffolding nearby, the newest first, which leads back the way that the bot came.

    Away from builds, what it needs to get home stays, such as the pillar out of a pit.
    `ground` is a place from which it is known to get home.
    """
    scaffolding = actor.grid.scaffolding
    safe: dict[Pos, bool] = {}
    for pos in reversed(list(scaffolding)):
        if pos not in scaffolding or math.dist(pos, actor.feet) > _WORTH_THE_WALK:
            continue
        actor.doing(Stage.TIDYING, pos)
        start = begun_at(scaffolding, pos)
        if start not in safe:
            safe[start] = bool(actor.grid.off_limits(pos)) or await _leads_home(
                actor, start, ground
            )
        try:
            if safe[start]:
                await _take_down(actor, pos, start)
        except Failure as failure:
            logger.debug("Leaving the scaffolding at {}: {}", pos, failure.reason.name)
            safe[start] = False


def begun_at(scaffolding: dict[Pos, Pos], pos: Pos) -> Pos:
    """Where the bot last stood on firm ground, before it built its way to this block."""
    stand = scaffolding[pos]
    for _ in scaffolding:
        stand = scaffolding.get(beside(stand, Face.DOWN), stand)
    return stand


async def _leads_home(actor: Actor, start: Pos, ground: Pos | None) -> bool:
    """Whether one can walk from there to the nearest player or, with none in view, far off."""
    tool_choice.brief_grid(actor)
    if ground and (await _way(actor, start, near(foot_of(ground), 1.5))).complete:
        return True
    people = people_near(actor, _IN_VIEW)
    home = people[0] if people else (start[0] + _IN_VIEW, start[1], start[2])
    route = await _way(actor, start, near(home, 4))
    return route.complete or not (people or route.enclosed)


async def _way(actor: Actor, start: Pos, goal: Goal) -> Route:
    return await actor.think(find_route(actor.grid, start, goal, OPEN_AIR, FOLIAGE, _NODES))


async def _take_down(actor: Actor, pos: Pos, start: Pos) -> None:
    scaffolding = actor.grid.scaffolding
    stand = scaffolding[pos]
    below = actor.feet[1] <= start[1] and pos[1] - start[1] < _REACHED_FROM_BELOW
    # A pillar's block was placed where the bot stood, so going back there digs it out.
    if not (stand == pos and below):
        await travel(actor, exactly(stand), effort=1)
    if pos in scaffolding:
        await interaction.dig(actor, pos)
