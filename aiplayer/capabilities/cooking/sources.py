"""Recipes that need heat, as a source of items."""

from typing import TYPE_CHECKING

from aiplayer.planning.resolver.sources import Source
from aiplayer.planning.resolver.steps import Step

if TYPE_CHECKING:
    from aiplayer.jobs.unattended import Unattended
    from aiplayer.skills.actor import Actor


class Smelting(Source):
    """Smelting and cooking in a furnace, blast furnace, smoker or campfire."""

    action = "cook"
    by_recipe = True

    def unattended(self, actor: "Actor") -> "Unattended":
        from aiplayer.capabilities.cooking.furnace_scheduling import Furnaces

        return Furnaces(actor)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.cooking.smelt import smelt

        await smelt(actor, step)
