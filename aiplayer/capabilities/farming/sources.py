"""Ripe crops as a source of items."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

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
        from aiplayer.capabilities.farming.crops import ripe

        return ripe(data)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.farming.crops import harvest

        await harvest(actor, step)


def last_age(data: GameData, crop: str) -> str:
    return dict(data.blocks.by_name[crop].properties)["age"][-1]
