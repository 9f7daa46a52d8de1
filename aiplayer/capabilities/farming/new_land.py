"""More land for a crop that the resolver grows: a shore, else round a well, else dry ground."""

import math
from functools import partial

from aiplayer.capabilities.buckets.fill import pour
from aiplayer.capabilities.farming import plots, sowing
from aiplayer.capabilities.farming.fields import FarmReason, bring_into_view
from aiplayer.capabilities.farming.plants import Plant, Substrate
from aiplayer.capabilities.farming.rounds import attempt
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import tolerating
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.people import whereabouts
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.sites.beds import WATERED_WITHIN, find_well
from aiplayer_pathfinding.sites.pools import find_shore
from aiplayer_world.geometry import Face, Pos, beside, block_at
from aiplayer_world.ticks import MINUTE

WATER_BUCKET = "water_bucket"
_HANDY_SHORE, _FAR_SHORE, _WELL_WITHIN = 56, 96, 40  # blocks
_WORTH_A_PLOT = 12  # plants
_FETCHING = 15 * MINUTE  # iron for a bucket, and water

_WATER_UNTIL = PerDimension[int | None](lambda: None)  # while it is out for water: when it gives up


def base_of(actor: Actor) -> Pos:
    """Plants grow only while a player is near."""
    known = (*actor.landmarks.chests, *actor.landmarks.homes)
    places = [*map(block_at, whereabouts(actor)), *known]
    return min(places, key=actor.distance, default=actor.feet)


def wants_water(actor: Actor) -> bool:
    until = _WATER_UNTIL.of(actor)
    return bool(until and actor.world.tick < until and not actor.inventory.count(WATER_BUCKET))


async def extend(actor: Actor, plant: Plant, count: int) -> None:
    """By up to so many plants. It may only come to want water, which is tried once.

    Raises Failure if it has no land, and finds none.
    """
    own = plots.plots_of(actor, plant.block)
    near = own[0].cells[0] if own else base_of(actor)
    add = partial(plots.add_plot, actor, plant.block, count, at_home=False)
    await bring_into_view(actor, near)
    if plant.ground is Substrate.FARMLAND:
        with tolerating(FarmReason.NO_GROUND):
            await add(near, radius=_HANDY_SHORE, least=min(count, _WORTH_A_PLOT), dry=False)
            return
        if actor.inventory.count(WATER_BUCKET):
            if well := await _dig_a_well(actor, near):
                _WATER_UNTIL.set(actor, None)
                await add(well, radius=2 * WATERED_WITHIN)
                return
        elif wants_water(actor):
            return
        elif _WATER_UNTIL.of(actor) is None and await _sees_water(actor):
            _WATER_UNTIL.set(actor, actor.world.tick + _FETCHING)
            return
    with tolerating(*[FarmReason.NO_GROUND] * bool(own)):
        await add(
            near, radius=_FAR_SHORE, least=min(count, _WORTH_A_PLOT) if own else 1, dry=not own
        )


async def _sees_water(actor: Actor) -> bool:
    """That a bucket may be filled from, as a field's own may not. A well is not worth a search."""
    search = find_shore(actor.grid, actor.feet, "water", actor.tuning.scan_radius, shallow=False)
    return await actor.think(search) is not None


async def _dig_a_well(actor: Actor, near: Pos) -> Pos | None:
    """One that is left unsown is a shore like any other."""

    async def dig(cell: Pos) -> None:
        await sowing.clear(actor, cell)
        rim = beside(cell, Face.UP)
        await travel(actor, Goal(rim, lambda feet: math.dist(feet, rim) == 1, radius=1))
        await pour(actor, WATER_BUCKET, cell)

    is_free = plots.free_land(actor, at_home=False)
    well = await actor.think(find_well(actor.grid, near, _WELL_WITHIN, is_free))
    return None if well is None or await attempt(actor, well, dig) else well
