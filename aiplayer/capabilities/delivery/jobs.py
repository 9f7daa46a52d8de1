"""Handing over what the bot holds, taking what the owner throws, and throwing things away."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from aiplayer.capabilities.storage.chest_job import Exceptions, lots_of, with_class_named
from aiplayer.capabilities.storage.jobs import WithdrawChest
from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Count, Id, Job, Progress, Tally
from aiplayer.planning.class_names import ItemClass
from aiplayer.planning.goals import ItemGoal, goals_in, members

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent


class Give(Job):
    """Hand over what the task owes. Every task ends with it."""

    kind = "give"
    urgent = True  # what it carries now may be used up by the time that the queue is through

    action: Literal["give"] = "give"
    goals: tuple[ItemGoal, ...] = ()  # that an owner has named, of what the bot holds

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return (cls(goals=intent.goals),)

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.capabilities.delivery.held_goods import lies_in_its_ender_chest, promise

        if self.goals and all(lies_in_its_ender_chest(intake, goal) for goal in self.goals):
            for job in WithdrawChest.ordered(replace(intake.intent, words="ender")):
                job.take_on(intake)
        else:
            promise(intake, self.goals)

    def effects(self) -> Effects:
        return Effects(gives=tuple(Lot(goal.item, goal.count) for goal in self.goals) or (Lot(),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.delivery.deliver import deliver
        from aiplayer.capabilities.delivery.held_goods import still_cooking

        await deliver(bot.actor, bot.task, bot.recovery)
        if bot.task.goods.held_only and (loads := still_cooking(bot.actor, bot.task.goods.goals)):
            goods = sum((Counter({it.item: it.count}) for it in loads.values()), Counter[str]())
            bot.report("more_in_furnaces", goods=goods, place=min(loads))

    def is_done(self, bot: "JobContext") -> bool:
        """With nobody to bring them to, the bot holds the goods."""
        task = bot.task
        return not (task.goods.owed(bot.actor.data) and task.has_destination)


class Taken(Progress):
    moved: Tally
    held: dict[str, int] | None = None  # when it began to wait, for as long as it waits

    def add_gain(self, counts: Counter[str]) -> None:
        if self.held is not None:
            self.moved += counts - Counter(self.held)
        self.held = None


class TakeFromOwner(Job):
    """Go to the owner, and pick up what they throw."""

    kind = "go"  # to the owner: no kind is published for taking a gift
    progress_type = Taken
    urgent = True

    action: Literal["take_from_owner"] = "take_from_owner"
    item: Id | None = None
    count: Count = 1

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        """It takes whatever else is thrown too."""
        return tuple(cls(item=goal.item, count=goal.count) for goal in intent.goals[:1]) or (cls(),)

    def effects(self) -> Effects:
        return Effects(receives=(Lot(self.item, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.skills.failure import Failure, Reason
        from aiplayer.skills.players import following

        actor, taken = bot.actor, bot.progress(Taken)
        taken.add_gain(actor.inventory.counts())  # of a wait that a restart cut short
        moved = taken.moved
        wanted = members(actor.data, self.item) if self.item else moved
        short = self.count - sum(moved[item] for item in wanted)
        goal = ItemGoal(self.item, short) if self.item and short > 0 else None
        taken.held = dict(actor.inventory.counts())
        try:
            if short > 0 or following.gifts(actor, bot.owner):
                await following.accept(actor, bot.owner, goal)
        except Failure as failure:
            if failure.reason is not Reason.NO_GIFT or not moved:
                raise
        finally:
            taken.add_gain(actor.inventory.counts())
        bot.report("taken", goals=goals_in(moved))

    def is_done(self, bot: "JobContext") -> bool:
        """The owner says how much there is, by throwing no more."""
        return bool(bot.progress(Taken).moved)


class Discarded(Progress):
    going: dict[str, int] | None = None
    staying: dict[str, int] = Field(default_factory=dict)  # of the same items


class Discard(Job):
    """Throw items away for good. No count: all of that item. No item: the junk, or a group."""

    kind = "discard"
    progress_type = Discarded
    in_prompt = False

    action: Literal["discard"] = "discard"
    item: Id | None = None
    count: Count | None = None
    group: ItemClass = "junk"
    but: Exceptions = ()

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return tuple(cls(**fields) for fields in lots_of(intent, cls))

    def take_on(self, intake: "Intake") -> None:
        """Who says "drop the diamonds" wants to pick them up."""
        from aiplayer.skills.inventory.junk import is_junk

        data, intent = intake.data, intake.intent
        good = tuple(it for it in intent.goals if not is_junk(data, min(members(data, it.item))))
        if intent.words == "drop" and any(goal.item == self.item for goal in good):
            Give(goals=good).take_on(intake)
        else:
            super().take_on(intake)

    def effects(self) -> Effects:
        by_class = None if self.group == "junk" else self.group
        return Effects(discards=(Lot(self.item or by_class, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.delivery.discarding import discard

        await discard(bot, self, bot.progress(Discarded))

    def is_done(self, bot: "JobContext") -> bool:
        from aiplayer.capabilities.delivery.discarding import plain_count

        state = bot.progress(Discarded)
        gone = (plain_count(bot.actor, item) <= kept for item, kept in state.staying.items())
        return state.going is not None and all(gone)

    def named(self) -> tuple[str, dict[str, Any]]:
        return with_class_named(*super().named())
