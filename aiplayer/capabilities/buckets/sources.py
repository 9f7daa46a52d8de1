"""Pools as a source of water and lava."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aiplayer.planning.resolver.sources import BucketSource, Occurrence, Offer
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor


class Filling(BucketSource):
    """Filling buckets at a pool."""

    def offers(self, data: GameData) -> Iterator[Offer]:
        yield self.filled("water_bucket", "water", Occurrence("overworld", 60, 1))
        yield self.filled("lava_bucket", "lava", Occurrence("overworld", 500, 2, True))

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.buckets.fill import fill

        await fill(actor, step)
