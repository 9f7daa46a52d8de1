"""Planting seed on an order: in the bare beds nearby, or else on new ground."""

import math
from collections import Counter

from aiplayer.capabilities.farming import plots, sowing
from aiplayer.capabilities.farming.fields import field_at, free_beds, nearest_plant
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.rounds import go_round
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import SECOND

NEARBY = 24  # blocks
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
    if plant.ground is not Substrate.FARMLAND:
        made = (
            plant.ground is not Substrate.EARTH
        )  # a shore or sand in a yard is there to be planted

        def is_free(cell: Pos) -> bool:
            return not (actor.grid.protection.closed(cell) if made else actor.grid.off_limits(cell))

        return await plots.spots_for(actor, plant, near, count, NEARBY, is_free)
    await fenced.look_for_fences(actor)
    middle = nearest_plant(actor, near, plant.block, NEARBY)
    if not (beds := free_beds(actor, field_at(actor, middle)) if middle else []):
        return []
    first = min(beds, key=lambda cell: math.dist(cell, near))
    if plant.habit is Habit.STEM:  # the rows between are for the fruit
        beds = [cell for cell in beds if (cell[0] - first[0]) % 2 == 0]
    return sorted(beds, key=lambda cell: (math.dist(cell, first), cell))[:count]


async def sow_beds(actor: Actor, plant: Plant, beds: list[Pos]) -> Counter[str]:
    """Returns how many were left out, by the cause."""

    async def sow(cell: Pos) -> None:
        if sowing.is_sowable(actor, cell, plant):
            await sowing.sow(actor, cell, plant)

    return await go_round(actor, beds, sow, lambda: not plots.seeds(actor, plant))
