"""Taking from and putting into the chests that an owner has allowed."""

from collections import Counter
from typing import TYPE_CHECKING, Literal

from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Count, Id, Job, Progress, Tally
from aiplayer.planning.goals import ItemGoal

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext


class Withdrawn(Progress):
    moved: Tally


class Deposited(Progress):
    moved: Tally

    @property
    def put_away(self) -> Counter[str]:
        return self.moved


class WithdrawChest(Job):
    """Take items out of the chests that the owner has allowed."""

    kind = "withdraw"
    progress_type = Withdrawn
    incidental = True

    action: Literal["withdraw_chest"] = "withdraw_chest"
    item: Id
    count: Count = 1

    def effects(self) -> Effects:
        return Effects(withdraws=(ItemGoal(self.item, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.by_order import withdraw

        goal = ItemGoal(self.item, self.count)
        await withdraw(bot.actor, bot.task, goal, bot.progress(Withdrawn).moved)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Withdrawn).moved.total() >= (1 if bot.task.all_there_is else self.count)


class DepositChest(Job):
    """Put items into an allowed chest. No count: all of that item. No item: all but tools."""

    kind = "deposit"
    progress_type = Deposited

    action: Literal["deposit_chest"] = "deposit_chest"
    item: Id | None = None
    count: Count | None = None

    def effects(self) -> Effects:
        return Effects(deposits=(Lot(self.item, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.by_order import deposit

        moved = bot.progress(Deposited).moved
        await deposit(bot.actor, self.item, self.count, moved)
        bot.report("stored" if +moved else "nothing_to_store", goods=moved)

    def is_done(self, bot: "JobContext") -> bool:
        return self.item is None or bot.progress(Deposited).moved.total() >= (self.count or 1)
