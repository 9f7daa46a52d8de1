"""Taking from and putting into the chests that an owner has allowed, or that an order names."""

from collections import Counter
from typing import TYPE_CHECKING, Literal

from aiplayer.capabilities.storage.chest_job import ChestJob, Exceptions, kind_named, lots_of
from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Count, Id, Job, Progress, Tally
from aiplayer.planning.class_names import ItemClass
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, goals_in, members
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent


class Withdrawn(Progress):
    moved: Tally


class Deposited(Progress):
    moved: Tally
    from_chests: bool = False  # it carried none, so it brings what the other chests hold

    @property
    def put_away(self) -> Counter[str]:
        return self.moved


class WithdrawChest(ChestJob):
    """Take items out of the chests that the owner has allowed."""

    kind = "withdraw"
    progress_type = Withdrawn
    incidental = True

    action: Literal["withdraw_chest"] = "withdraw_chest"
    item: Id
    count: Count = 1
    or_item: Id | None = None  # if the chests hold none of the item
    finest: bool = False  # of several pieces of gear: the named, enchanted or best one

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        """With no amount, it is all there is."""
        named = kind_named(intent)
        items = (lot for lot in lots_of(intent, cls) if "item" in lot)
        others = (lot for lot in lots_of(intent, EmptyChest) if "group" in lot)
        return (
            *(cls.model_validate({"count": MAX_COUNT} | lot | named) for lot in items),
            *(EmptyChest(**lot | named) for lot in others),
        )

    def take_on(self, intake: "Intake") -> None:
        """On an owner's word the goods are also brought, unless they are for the bot."""
        job, items = self.at_the_chests_meant(intake), members(intake.data, self.item)
        if intake.intent.words == "my" and intake.data.items.of(min(items)).durability:
            job = job.model_copy(update={"count": 1, "finest": True})
        intake.task.jobs += (job,)
        goods, goal = intake.task.goods, ItemGoal(job.item, job.count)
        if intake.intent.keep:
            goods.keep += (goal,)
        else:
            goods.goals += (goal,)
        goods.held_only, goods.all_there_is = True, not (intake.intent.counted or job.finest)
        # What it carries is not from the chest.
        goods.new = {**goods.new, self.item: "more"}

    def effects(self) -> Effects:
        return Effects(withdraws=(ItemGoal(self.item, self.count),), opens=self.chests)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage import withdrawals
        from aiplayer.skills.failure import Failure, Reason

        actor, moved = bot.actor, bot.progress(Withdrawn).moved
        with self.scope(actor):
            item = await withdrawals.item_meant(actor, bot.task, self.item, self.or_item, moved)
            if self.finest and not +moved:
                await withdrawals.withdraw_finest(actor, item, moved)
            try:
                await withdrawals.withdraw(actor, bot.task, ItemGoal(item, self.count), moved)
            except Failure as failure:
                if not (failure.reason is Reason.NOT_IN_CHEST and +moved and _is_a_step(bot)):
                    raise
                bot.report("took_fewer", goods=moved)
            bot.task.goods.keep = tuple(
                ItemGoal(item, moved.total()) if goal.item == item else goal
                for goal in bot.task.goods.keep
            )
            if bot.task.goods.all_there_is and (left := withdrawals.left_behind(actor, item)):
                bot.report("left_unlike", stacks=left)

    def is_done(self, bot: "JobContext") -> bool:
        least = 1 if bot.task.goods.all_there_is or _is_a_step(bot) else self.count
        return bot.progress(Withdrawn).moved.total() >= least


def _is_a_step(bot: "JobContext") -> bool:
    """Whether the goods are for the next step of a chain, which goes on with what there is."""
    return bool(bot.task.goods.keep and bot.task.later)


class Emptied(Withdrawn):
    booked: Tally  # of what was moved, what the task is known to owe


class EmptyChest(ChestJob):
    """Bring the owner all items of a class from the chests. No class: all that one chest holds."""

    kind = "withdraw"
    progress_type = Emptied
    in_prompt = False

    action: Literal["empty_chest"] = "empty_chest"
    group: ItemClass | None = None
    but: Exceptions = ()

    @property
    def at_one_chest(self) -> bool:
        return not self.group

    def effects(self) -> Effects:
        return Effects(gives=(Lot(),), rummages=True, opens=self.chests)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.item_classes import chooser
        from aiplayer.capabilities.storage.withdrawals import bring_all

        emptied, wanted = bot.progress(Emptied), chooser(bot.actor.data, [self.group], self.but)
        with self.scope(bot.actor):
            await bring_all(bot, wanted, emptied.moved, emptied.booked, one=self.at_one_chest)
        if not +emptied.moved:
            bot.report("none_to_take" if self.group else "nothing_to_take", item=self.group)

    def is_done(self, bot: "JobContext") -> bool:
        emptied = bot.progress(Emptied)
        return emptied.moved == emptied.booked


class ClearedOut(Withdrawn):
    going: dict[str, int] | None = None
    staying: dict[str, int] | None = None  # what it carried of the same items
    over: bool = False


class DiscardStored(ChestJob):
    """Throw away for good what the allowed chests hold of an item. No item: of junk, or a group."""

    kind = "discard"
    progress_type = ClearedOut
    in_prompt = False

    action: Literal["discard_stored"] = "discard_stored"
    item: Id | None = None
    count: Count | None = None
    group: ItemClass = "junk"
    but: Exceptions = ()

    def effects(self) -> Effects:
        lot = Lot(self.item or (None if self.group == "junk" else self.group), self.count)
        return Effects(discards=(lot,), rummages=True, opens=self.chests)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.clearing_out import clear_out

        with self.scope(bot.actor):
            await clear_out(bot, self, bot.progress(ClearedOut))

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(ClearedOut).over


class DepositChest(ChestJob):
    """Put items into allowed chests, like with like. No count: all of that item. No item or
    group: all but tools. `but` lists items and groups to keep."""

    kind = "deposit"
    progress_type = Deposited

    action: Literal["deposit_chest"] = "deposit_chest"
    item: Id | None = None
    count: Count | None = None
    or_item: Id | None = None  # it goes too, if there is no count
    group: ItemClass | None = None
    but: Exceptions = ()

    def take_on(self, intake: "Intake") -> None:
        """Goods that are got for a chest go there load by load, as they would to the owner."""
        job, goods = self.at_the_chests_meant(intake), intake.task.goods
        if intake.intent.into_chest:
            goods.into_chest, goods.chest = True, next(iter(job.chests), None)
        else:
            intake.task.jobs += (job,)

    def takes(self, data: GameData, item: str) -> bool:
        from aiplayer.capabilities.storage.item_classes import chooser

        return chooser(data, [self.item, self.or_item, self.group], self.but)(item)

    def effects(self) -> Effects:
        return Effects(deposits=(Lot(self.item, self.count),), opens=self.chests)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage import deposits, shelving

        moved = bot.progress(Deposited).moved
        with self.scope(bot.actor):
            await deposits.deposit(bot, self, bot.progress(Deposited))
        if not +moved:
            bot.report("none_to_store" if self.group else "nothing_to_store", item=self.group)
        elif len(self.chests) == 1:
            block = bot.actor.terrain.name(self.chests[0])
            bot.report("stored_at", goods=moved, item=block, place=self.chests[0])
        else:
            bot.report("stored", goods=moved)
        if misfits := shelving.MISLAID.of(bot.actor) & moved:
            bot.report("no_label_suits", goods=misfits)

    def is_done(self, bot: "JobContext") -> bool:
        return self.item is None or bot.progress(Deposited).moved.total() >= (self.count or 1)


class Filled(Progress):
    booked: bool = False


class FillChest(ChestJob):
    """Get as many of an item as one allowed chest has room for, and put them in."""

    kind = "deposit"
    progress_type = Filled
    in_prompt = False
    incidental = True

    action: Literal["fill_chest"] = "fill_chest"
    item: Id

    @property
    def at_one_chest(self) -> bool:
        return True

    def effects(self) -> Effects:
        return Effects(uses=(self.item,), rummages=True, opens=self.chests)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.delivery.deliver import deliver
        from aiplayer.capabilities.storage.deposits import book_a_chestful
        from aiplayer.skills.failure import Reason, tolerating

        filled = bot.progress(Filled)
        if not filled.booked:
            with self.scope(bot.actor):
                await book_a_chestful(bot, self.item)
            filled.booked = True
        with tolerating(Reason.CHEST_FULL):  # sooner than reckoned, if the logs are of two kinds
            await deliver(bot.actor, bot.task, bot.recovery)
        if left := bot.task.goods.in_hand(bot.actor):
            bot.report("left_over", goods=left)
        bot.task.goods.goals = goals_in(bot.task.goods.delivered)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Filled).booked and not bot.task.goods.owed(bot.actor.data)
