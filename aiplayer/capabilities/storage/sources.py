"""The allowed chests as a source of items."""

from dataclasses import replace
from typing import TYPE_CHECKING

from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.sources import Source
from aiplayer.planning.resolver.steps import Step

if TYPE_CHECKING:
    from aiplayer.jobs.recovery import Recovery
    from aiplayer.jobs.unattended import Unattended
    from aiplayer.planning.resolver.resolve import Plan
    from aiplayer.skills.actor import Actor


class Withdrawing(Source):
    """Taking what a plan needs out of an allowed chest."""

    action = "withdraw"
    brief = True

    def observe(self, actor: "Actor", seen: Situation) -> Situation:
        from aiplayer.capabilities.storage.chests import known

        return replace(seen, chests=known(actor))

    async def look_closer(self, actor: "Actor", plan: "Plan", recovery: "Recovery") -> bool:
        from aiplayer.capabilities.storage.chest_choice import look_into_one

        needs_more = not plan.feasible or any(step.origins for step in plan.steps)
        if needs_more:
            at_stake = plan.ticks if plan.feasible else 0
            return await look_into_one(actor, recovery.looked_into, at_stake)
        # No makings are spent on a tool that may lie ready in a chest.
        made = (step.item for step in plan.steps if step.action == "craft")
        tools = any(actor.data.items.of(it).durability and not actor.ordered[it] for it in made)
        return tools and await look_into_one(actor, recovery.looked_into)

    def unattended(self, actor: "Actor") -> "Unattended":
        from aiplayer.capabilities.storage.banks import Banks

        return Banks(actor)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.storage.moves import withdraw

        await withdraw(actor, step)
