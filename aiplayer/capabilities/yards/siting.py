"""Choosing the site of a pen or a field."""

import math

from aiplayer.capabilities.building.materials import ticks_to_get
from aiplayer.capabilities.building.siting import first_fit, taken
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory import stations
from aiplayer.skills.players.following import go_to
from aiplayer_pathfinding.blueprints.yard import HEADROOM, Yard, YardLayout
from aiplayer_pathfinding.goals import Goal, exactly
from aiplayer_pathfinding.mining.trees import tree_at
from aiplayer_pathfinding.sites.yards import Wishes, find_sites
from aiplayer_world.geometry import Pos, block_at

_RADIUS = 56  # blocks
_IN_VIEW = 32  # blocks from the place, within which the bot sees all the land round it
_BLOCK_AWAY, _BLOCK_FROM_THE_SPOT = 40, 250  # ticks that one block nearer is worth


class YardReason(BaseReason):
    WATER_BOILS = Remedy.GIVE_UP


async def choose(bot: JobContext, layout: YardLayout, at: Pos | None) -> Yard:
    """With a position, nearness counts for far more than the work."""
    actor = bot.actor
    if layout.springs and actor.world.dimension == "the_nether":
        raise Failure(YardReason.WATER_BOILS)
    owner = bot.task.receiver_position(actor)
    near = at or next(iter(actor.landmarks.homes), block_at(owner) if owner else actor.feet)
    await stations.pack_up(actor)
    if math.dist(near, actor.feet) > _IN_VIEW:
        await go_to(actor, (near[0], None, near[2]))
    bucket = await ticks_to_get(bot, [ItemGoal("water_bucket", 1)]) if layout.springs else 0
    wishes = Wishes(near, _RADIUS, _BLOCK_FROM_THE_SPOT if at else _BLOCK_AWAY, bucket)
    sites = await actor.think(find_sites(actor.grid, layout, wishes))

    def is_fit(yard: Yard) -> bool:
        cells = [yard.cell(spot) for spot in yard.cleared]
        if obstacles := [*taken(actor, cells, HEADROOM)] or trees_on(actor, yard)[1]:
            sites.rule_out(obstacles)
        return not obstacles

    def way_in(yard: Yard) -> Goal:
        return exactly(yard.cell(yard.porch[-1]))

    if yard := await first_fit(actor, sites, is_fit, way_in):
        return yard
    raise Failure(Reason.NO_SITE, near, radius=_RADIUS)


def trees_on(actor: Actor, yard: Yard) -> tuple[list[Pos], list[Pos]]:
    """All the logs of the wild trees in its way, and those in its way that are no wild tree's."""
    grid, wild, others = actor.grid, set[Pos](), []
    for cell in (yard.cell(spot, up) for spot in yard.cleared for up in range(-2, HEADROOM)):
        if grid.protection.builds.signs.trunk[actor.terrain.get(*cell)] and cell not in wild:
            logs, is_tree = tree_at(grid, cell)
            if is_tree or cell in grid.timber:
                wild |= logs
            else:
                others.append(cell)
    return sorted(wild), others
