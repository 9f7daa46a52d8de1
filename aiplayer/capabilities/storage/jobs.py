"""Taking from and putting into the chests that an owner has allowed."""

from collections import Counter
from typing import TYPE_CHECKING, Literal

from aiplayer.jobs.effects import Destination, Effects, Lot
from aiplayer.jobs.job import Count, Id, Job, Progress, Tally
from aiplayer.planning.goals import MAX_COUNT, ItemGoal

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent


Container = Literal["ender_chest", "trapped_chest", "shulker_box"]
_BY_WORD: dict[str, Container] = {
    **dict.fromkeys(("ender", "末影"), "ender_chest"),
    **dict.fromkeys(("trapped", "陷阱"), "trapped_chest"),
    **dict.fromkeys(("shulker", "潜影"), "shulker_box"),
}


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
    container: Container | None = None  # the only kind that will do

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        """With no amount, it is all there is."""
        container = _BY_WORD.get(intent.words or "")
        return tuple(
            cls(
                item=goal.item,
                count=goal.count if intent.counted else MAX_COUNT,
                container=container,
            )
            for goal in intent.goals
        )

    def take_on(self, intake: "Intake") -> None:
        """On an owner's word the goods are also brought, unless they are for the bot."""
        _need_a_chest(intake)
        super().take_on(intake)
        goods, goal = intake.task.goods, ItemGoal(self.item, self.count)
        if intake.intent.keep:
            goods.keep += (goal,)
        else:
            goods.goals += (goal,)
        goods.held_only, goods.all_there_is = True, not intake.intent.counted
        goods.new = {**goods.new, self.item: "more"}  # what it carries is not from the chest

    def effects(self) -> Effects:
        return Effects(withdraws=(ItemGoal(self.item, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.by_order import left_behind, withdraw
        from aiplayer.capabilities.storage.chests import only

        goal = ItemGoal(self.item, self.count)
        with only(bot.actor, self.container):
            await withdraw(bot.actor, bot.task, goal, bot.progress(Withdrawn).moved)
            if bot.task.goods.all_there_is and (left := left_behind(bot.actor, self.item)):
                bot.report("left_unlike", stacks=left)

    def is_done(self, bot: "JobContext") -> bool:
        least = 1 if bot.task.goods.all_there_is else self.count
        return bot.progress(Withdrawn).moved.total() >= least


class DepositChest(Job):
    """Put items into an allowed chest. No count: all of that item. No item: all but tools."""

    kind = "deposit"
    progress_type = Deposited

    action: Literal["deposit_chest"] = "deposit_chest"
    item: Id | None = None
    count: Count | None = None
    container: Container | None = None  # the only kind that will do

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        named = {"container": _BY_WORD.get(intent.words or "")}
        return tuple(job.model_copy(update=named) for job in super().ordered(intent))

    def take_on(self, intake: "Intake") -> None:
        """Goods that are got for a chest go there load by load, as they would to the owner."""
        _need_a_chest(intake)
        if intake.intent.into_chest:
            intake.task.goods.into_chest = True
        else:
            super().take_on(intake)

    def effects(self) -> Effects:
        return Effects(deposits=(Lot(self.item, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.by_order import deposit
        from aiplayer.capabilities.storage.chests import only

        moved = bot.progress(Deposited).moved
        with only(bot.actor, self.container):
            await deposit(bot.actor, self.item, self.count, moved)
        bot.report("stored" if +moved else "nothing_to_store", goods=moved)

    def is_done(self, bot: "JobContext") -> bool:
        return self.item is None or bot.progress(Deposited).moved.total() >= (self.count or 1)


class Looked(Progress):
    looked: bool = False


class LookInChest(Job):
    """Say what is in the allowed chest that the owner looks at, or else in the nearest."""

    kind = "go"
    progress_type = Looked
    in_prompt = False

    action: Literal["look_in_chest"] = "look_in_chest"
    container: Container | None = None  # the only kind that will do

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return (cls(container=_BY_WORD.get(intent.words or "")),)

    def take_on(self, intake: "Intake") -> None:
        _need_a_chest(intake)
        super().take_on(intake)

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage import chests, containers

        actor = bot.actor
        with chests.only(actor, self.container):
            if not (allowed := chests.allowed(actor)):
                raise chests.none_allowed(actor)
            owner = actor.world.player(bot.task.receiver or "")
            meant = chests.meant_by(actor, owner) if owner else None
            meant = meant and chests.listed_half(actor, meant)
            chest = meant if meant and meant in allowed else allowed[0]
            async with chests.opened(actor, chest) as window:
                stacks = [it for slot in chests.own_slots(window) if (it := window.slots[slot])]
        saying = "chest_holds" if stacks else "chest_is_empty"
        bot.report(saying, item=actor.terrain.name(chest), place=chest, stacks=stacks)
        if containers.is_a(actor, chest, containers.ENDER_CHEST):
            bot.report("ender_is_mine")
        bot.progress(Looked).looked = True

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Looked).looked


def _need_a_chest(intake: "Intake") -> None:
    from aiplayer.capabilities.storage import chests
    from aiplayer.skills.failure import Failure, Reason

    if intake.actor is None:
        raise Failure(Reason.NO_CHEST)
    if not chests.allowed(intake.actor, intake.owners):
        raise chests.none_allowed(intake.actor, intake.owners)
