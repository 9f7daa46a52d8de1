"""Ripe crops as a source of items, and crops that the bot grows itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aiplayer.capabilities.farming.plants import PLANTS, Plant, last_age
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.sources import (
    Occurrence,
    Offer,
    Source,
    at_blocks,
    block_yields,
    by_name,
)
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.jobs.recovery import Recovery
    from aiplayer.planning.resolver.resolve import Plan
    from aiplayer.skills.actor import Actor
    from aiplayer.skills.tuning import Sight
    from aiplayer_world.search import Mask

CROPS = dict(
    by_name(
        {
            "wheat carrots potatoes beetroots": Occurrence("overworld", 600, 3),
            "sweet_berry_bush": Occurrence("overworld", 400, 4),
            "cocoa": Occurrence("overworld", 800, 6),
            "nether_wart": Occurrence("the_nether", 800, 3),
        }
    )
)
_OWN_PLOT = Occurrence("overworld", 50, 1)


def origin_of(crop: str) -> str:
    return f"own_{crop}"


ORIGINS = {origin_of(crop): crop for crop in PLANTS}


def plant_of(step: Step) -> Plant:
    return PLANTS[ORIGINS[step.origin or ""]]


class Harvesting(Source):
    """Taking ripe crops, and planting each again."""

    action = "gather"
    saying = "harvest"

    def offers(self, data: GameData) -> Iterator[Offer]:
        for crop, site in CROPS.items():
            for (item, _), mean in block_yields(data, crop, age=last_age(data, crop)).items():
                replanted = data.items.by_name[item].block == crop
                yield Offer(self, item, crop, site, mean - replanted)

    def step(self, step: Step, best: Offer, alike: Sequence[Offer]) -> Step:
        return at_blocks(step, alike)

    def block_states(self, data: GameData, sight: "Sight") -> "Mask":
        from aiplayer.capabilities.farming.ripeness import ripe

        return ripe(data)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.farming.crops import harvest

        await harvest(actor, step)


class Growing(Source):
    """Sowing a plot and reaping it. An offer is open only while `observe` shows its origin."""

    action = "grow"

    def offers(self, data: GameData) -> Iterator[Offer]:
        for origin, crop in ORIGINS.items():
            plant = PLANTS[crop]
            yield Offer(self, plant.produce, origin, _OWN_PLOT, plant.gives, variant=origin)

    def observe(self, actor: "Actor", seen: Situation) -> Situation:
        from aiplayer.capabilities.farming.growing import offered

        return replace(seen, distances={**(seen.distances or {}), **offered(actor)})

    async def look_closer(self, actor: "Actor", plan: "Plan", recovery: "Recovery") -> bool:
        from aiplayer.capabilities.farming.growing import turn_to_growing

        return await turn_to_growing(actor, plan, recovery.dead_end)

    def prepared(
        self, actor: "Actor", steps: Sequence[Step], situation: Situation, errand: bool
    ) -> Step:
        from aiplayer.capabilities.farming.provisions import first_things

        return first_things(actor, steps, situation)

    def ticks_left(self, actor: "Actor", step: Step) -> float:
        from aiplayer.capabilities.farming.forecast import time_for

        return time_for(actor, plant_of(step), step.count)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.farming.growing import grow

        await grow(actor, step)
