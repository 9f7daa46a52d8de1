"""Taking what the owner throws."""

from typing import TYPE_CHECKING, Literal

from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Count, Id, Job, Progress, Tally
from aiplayer.planning.goals import ItemGoal, goals_in, members

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext


class Taken(Progress):
    moved: Tally


class TakeFromOwner(Job):
    """Go to the owner, and pick up what they throw."""

    kind = "take"
    progress_type = Taken
    urgent = True

    action: Literal["take_from_owner"] = "take_from_owner"
    item: Id | None = None
    count: Count = 1

    def effects(self) -> Effects:
        return Effects(receives=(Lot(self.item, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.skills.failure import Failure, Reason
        from aiplayer.skills.players import following

        actor, moved = bot.actor, bot.progress(Taken).moved
        wanted = members(actor.data, self.item) if self.item else moved
        short = self.count - sum(moved[item] for item in wanted)
        goal = ItemGoal(self.item, short) if self.item and short > 0 else None
        before = actor.inventory.counts()
        try:
            if short > 0 or following.gifts(actor, bot.owner):
                await following.accept(actor, bot.owner, goal)
        except Failure as failure:
            if failure.reason is not Reason.NO_GIFT or not moved:
                raise
        finally:
            moved += actor.inventory.counts() - before
        bot.report("taken", goals=goals_in(moved))

    def is_done(self, bot: "JobContext") -> bool:
        """The owner says how much there is, by throwing no more."""
        return bool(bot.progress(Taken).moved)
