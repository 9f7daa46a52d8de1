"""Choosing the site of a pen or a field."""

import math

import numpy as np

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
_HERE = 4  # blocks from the spot, beyond which the owner is told why
_CELLS_A_TICK = 900  # of sites that are checked
_TREE_TOPS = 12  # blocks over the floor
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

    in_the_way: list[Pos] = []

    def is_fit(yard: Yard) -> bool:
        cells = [yard.cell(spot) for spot in yard.cleared]
        if obstacles := [*taken(actor, cells, HEADROOM, at)] or trees_on(actor, yard)[1]:
            sites.rule_out(obstacles)
            in_the_way.extend(obstacles)
        return not obstacles

    def way_in(yard: Yard) -> Goal:
        return exactly(yard.cell(yard.porch[-1]))

    a_tick = math.ceil(_CELLS_A_TICK / (layout.width + 4) / (layout.length + 4))
    if (yard := await first_fit(actor, sites, is_fit, way_in, a_tick)) is None:
        raise Failure(Reason.NO_SITE, near, radius=_RADIUS)
    away = min(math.dist(yard.cell(spot)[::2], near[::2]) for spot in yard.cleared)
    if at and away > _HERE:
        taken_here = any(math.dist(cell, at) < away for cell in in_the_way)
        bot.say("site_is_taken" if taken_here else "site_is_rough", count=round(away))
    return yard


def trees_on(actor: Actor, yard: Yard) -> tuple[list[Pos], list[Pos]]:
    """All the logs of the wild trees on it or over it, and other logs that are in its way."""
    grid, wild, seen, others = actor.grid, set[Pos](), set[Pos](), []
    trunk = grid.protection.builds.signs.trunk
    for x, y, z in map(yard.cell, yard.cleared):
        column = grid.terrain.region((x, y - 2, z), (x + 1, y + _TREE_TOPS, z + 1)).ravel()
        for log in ((x, y - 2 + up, z) for up in np.flatnonzero(trunk[column]).tolist()):
            if log not in seen:
                logs, is_tree = tree_at(grid, log)
                seen |= logs
                wild |= logs if is_tree or log in grid.timber else set()
            if log not in wild and log[1] < y + HEADROOM:
                others.append(log)
    return sorted(log for log in wild if not grid.protection.closed(log)), others
