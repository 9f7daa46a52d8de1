"""Recipes that need no heat, as a source of items."""

from typing import TYPE_CHECKING

from aiplayer.planning.resolver.sources import Source
from aiplayer.planning.resolver.steps import Step

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor


class Crafting(Source):
    """Crafting in the backpack, or at a table, stonecutter or smithing table."""

    action = "craft"
    by_recipe = indoors = brief = True

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.crafting.craft import craft

        await craft(actor, step)
