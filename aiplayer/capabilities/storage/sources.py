"""The allowed chests as a source of items."""

from dataclasses import replace
from typing import TYPE_CHECKING

from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.sources import Source
from aiplayer.planning.resolver.steps import Step

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor


class Withdrawing(Source):
    """Taking what a plan needs out of an allowed chest."""

    action = "withdraw"

    def observe(self, actor: "Actor", seen: Situation) -> Situation:
        from aiplayer.capabilities.storage.chests import known

        return replace(seen, chests=known(actor))

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.storage.chests import withdraw

        await withdraw(actor, step)
