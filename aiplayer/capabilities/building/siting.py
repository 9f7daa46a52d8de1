"""Choosing where a build goes: clear of other builds, zones and people, and within a walk."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement.walking import route_afoot
from aiplayer.skills.players.people import players
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding import goals
from aiplayer_pathfinding.blueprints.house import ROOF, House
from aiplayer_pathfinding.blueprints.wants import weeds
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.protection.builds import DOUBT, PLOT, YARD
from aiplayer_pathfinding.sites import houses
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of

_Site = TypeVar("_Site")

_SEARCH_RADII = (20, 44)  # blocks
_SITES_PER_TICK, _SITES_WALKED_TO = 16, 6
_WIDEST, _SEARCHES_PER_TICK = 20, 12  # blocks from a way in; sections
_AT_THE_SPOT = 16  # blocks
_CUT_OFF = 6  # blocks round a place to which there is no way


async def choose_house(actor: Actor, size: int, near: Vec) -> House:
    def is_fit(house: House) -> bool:
        return not any(taken(actor, house.layer(0, 1), ROOF))

    for radius in _SEARCH_RADII:
        sites = houses.sites(actor.grid, block_at(near), size, radius)
        if house := await first_fit(
            actor, sites, is_fit, lambda h: goals.near(foot_of(h.doorstep), 2.5)
        ):
            return house
    raise Failure(Reason.NO_SITE, block_at(near), radius=_SEARCH_RADII[-1])


async def first_fit(
    actor: Actor,
    sites: Iterable[_Site],
    is_fit: Callable[[_Site], bool],
    way_in: Callable[[_Site], goals.Goal],
    a_tick: int = _SITES_PER_TICK,
) -> _Site | None:
    """The first that is fit, and can be walked to."""
    actor.doing(Stage.PROSPECTING)
    cut_off: list[Pos] = []
    for number, site in enumerate(sites):
        if number % a_tick == 0:
            await actor.pause()
        goal = way_in(site)
        if any(math.dist(goal.target, other) < _CUT_OFF for other in cut_off):
            continue
        await _look_for_builds(actor, goal.target)
        if not is_fit(site):
            continue
        if (await route_afoot(actor, goal)).complete:
            return site
        cut_off.append(goal.target)
        if len(cut_off) >= _SITES_WALKED_TO:
            break
    return None


async def _look_for_builds(actor: Actor, place: Pos) -> None:
    """On land that is new to the bot, that takes too long for one tick."""
    x, y, z = place
    around = Box((x - _WIDEST, y, z - _WIDEST), (x + _WIDEST, y + 1, z + _WIDEST))
    for searched, _ in enumerate(actor.grid.protection.builds.look_over(around), 1):
        if searched % _SEARCHES_PER_TICK == 0:
            await actor.pause()


def taken(
    actor: Actor, cells: Iterable[Pos], height: int, spot: Pos | None = None
) -> Iterator[Pos]:
    """The cells of a ground floor that may be somebody's, or are beside a player or a plot.

    By a `spot` that the owner has chosen, level turf is free even in the yard of a house.
    """
    plots = actor.landmarks.plots.values()
    spots = [block_at(player.position) for player in players(actor)]
    spots += (cell for plot in plots for cell in plot.cells)
    crowded = {(x + dx, z + dz) for x, _, z in spots for dx in (-1, 0, 1) for dz in (-1, 0, 1)}
    for x, y, z in cells:
        # A floor stays as it is, but a heap or a wall of earth that is in doubt would be dug away.
        column = (((x, y + up, z), YARD if up < 0 else DOUBT) for up in range(-1, height + 1))
        if (
            spot
            and math.dist(spot, (x, y, z)) <= _AT_THE_SPOT
            and _is_turf(actor, (x, y, z), height)
        ):
            column = (((x, y + up, z), PLOT) for up in range(-1, height + 1))
        if (x, z) in crowded or any(actor.grid.off_limits(*each) for each in column):
            yield x, y, z


def _is_turf(actor: Actor, cell: Pos, height: int) -> bool:
    x, y, z = cell
    terrain, soft = actor.terrain, weeds(actor.data)
    above = ((x, y + up, z) for up in range(height))
    clear = (terrain.name(pos) == "air" or soft[terrain.get(*pos)] for pos in above)
    return terrain.name((x, y - 1, z)) == "grass_block" and all(clear)
