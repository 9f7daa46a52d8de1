"""Clearing the furnaces on an order."""

from collections import Counter
from typing import TYPE_CHECKING, Literal

from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Job, Progress
from aiplayer.planning.goals import goals_in

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext


class Clearing(Progress):
    held: dict[str, int] | None = None  # of each thing that cooks, when it began
    furnaces: int = 0  # that there were to see to


class ClearFurnaces(Job):
    """Empty the furnaces that it has loaded, take its own along, and hand over what was cooked."""

    kind = "give"
    progress_type = Clearing
    in_prompt = False

    action: Literal["clear_furnaces"] = "clear_furnaces"

    def effects(self) -> Effects:
        return Effects(gives=(Lot(),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.tidying import errands, furnaces
        from aiplayer.skills.failure import Failure

        actor, clearing, goods = bot.actor, bot.progress(Clearing), bot.task.goods
        places = furnaces.left_behind(actor)
        if clearing.held is None:
            cooking = (load.item for load in actor.landmarks.loads.values())
            clearing.held = {item: actor.inventory.count(item) for item in cooking}
            clearing.furnaces = len(places)
        troubles = {}
        for pos in places:
            try:
                await furnaces.clear(actor, pos)
            except Failure as failure:
                troubles[pos] = errands.why(failure)
        got = +Counter({item: actor.inventory.count(item) - n for item, n in clearing.held.items()})
        if got and not goods.goals:
            goods.hand_over(goals_in(got))
        if left := [pos for pos in furnaces.left_behind(actor) if pos in troubles]:
            saying = "left_furnace_often" if left[1:] else "left_furnace"
            bot.report(saying, place=left[0], more=len(left) - 1, cause=troubles[left[0]])
        else:
            bot.report("furnaces_cleared" if clearing.furnaces else "no_furnaces")

    def is_done(self, bot: "JobContext") -> bool:
        """What it could not clear, it has named."""
        return bot.progress(Clearing).held is not None
