"""Planting seed on an order: in the bare beds nearby, or else on new ground."""

import math
from collections import Counter

from aiplayer.capabilities.farming import plots, sowing
from aiplayer.capabilities.farming.fields import field_at, free_beds, nearest_plant
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.rounds import go_round
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced, holdings
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import SECOND

NEARBY = 24  # blocks
_GAP = 4  # blocks between two spots of one patch; cacti stand 3 apart
_THROW_TICKS = 3 * SECOND


async def catch(actor: Actor, seeds: frozenset[str]) -> None:
    """Pick up those that lie near. With none, wait a moment for the owner to throw some."""
    await actor.until(lambda: actor.inventory.count(seeds) or drops_of(actor, seeds), _THROW_TICKS)
    await collect(actor, seeds, actor.world.tick)


async def seed_at_hand(actor: Actor, crop: str | None) -> Plant | None:
    """The plant whose seed is held or is being thrown. Seeds go before carrots."""
    kinds = [PLANTS[crop]] if crop else [it for it in PLANTS.values() if it.block != "cocoa"]
    await catch(actor, frozenset(plant.seed for plant in kinds))
    held = (plant for plant in kinds if plots.seeds(actor, plant))
    return max(held, key=lambda it: ("seeds" in it.seed, plots.seeds(actor, it)), default=None)


async def beds_near(actor: Actor, plant: Plant, near: Pos, count: int) -> list[Pos]:
    """Where it can go with no tilling: in the nearest field and no other, or on fit ground."""
    await fenced.look_for_fences(actor)
    holdings.check(actor, near, "field")
    if plant.ground is not Substrate.FARMLAND:
        return await _one_patch(actor, plant, near, count)
    middle = nearest_plant(actor, near, plant.block, NEARBY)
    if not (beds := free_beds(actor, field_at(actor, middle)) if middle else []):
        return []
    first = min(beds, key=lambda cell: math.dist(cell, near))
    if plant.habit is Habit.STEM:  # the rows between are for the fruit
        beds = [cell for cell in beds if (cell[0] - first[0]) % 2 == 0]
    return sorted(beds, key=lambda cell: (math.dist(cell, first), cell))[:count]


async def _one_patch(actor: Actor, plant: Plant, near: Pos, count: int) -> list[Pos]:
    """The nearest fit ground and what adjoins it: the next may be a neighbour's.

    A shore or sand in a yard is there to be planted, but wild ground leads into no yard.
    """
    grid, in_yards = actor.grid, plant.ground is not Substrate.EARTH
    barred = grid.protection.closed if in_yards else grid.off_limits
    spots = await plots.spots_for(actor, plant, near, count, NEARBY, lambda it: not barred(it))
    if not spots:
        return []
    first, fence_round = (
        min(spots, key=lambda it: math.dist(it, near)),
        grid.protection.enclosures.around,
    )
    left = {spot for spot in spots if spot != first and fence_round(spot) is fence_round(first)}
    if not grid.off_limits(first):
        left = {spot for spot in left if not grid.off_limits(spot)}
    patch, gap = [first], _GAP - (plant.ground is Substrate.SOUL_SAND) * 2
    for x, _, z in patch:
        patch += (
            adjoining := sorted(it for it in left if max(abs(it[0] - x), abs(it[2] - z)) <= gap)
        )
        left.difference_update(adjoining)
    return patch


async def sow_beds(actor: Actor, plant: Plant, beds: list[Pos]) -> Counter[str]:
    """Returns how many were left out, by the cause."""

    async def sow(cell: Pos) -> None:
        if sowing.is_sowable(actor, cell, plant):
            await sowing.sow(actor, cell, plant)

    return await go_round(actor, beds, sow, lambda: not plots.seeds(actor, plant))
