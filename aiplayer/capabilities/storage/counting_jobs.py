"""Saying what the chests hold."""

from typing import TYPE_CHECKING, Literal

from aiplayer.capabilities.storage.chest_job import ChestJob
from aiplayer.jobs.effects import Destination, Effects
from aiplayer.jobs.job import Id, Progress
from aiplayer.planning.class_names import ItemClass

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake


class Looked(Progress):
    looked: bool = False


class _Looking(ChestJob):
    kind = "count"
    progress_type = Looked

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True), opens=self.chests)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Looked).looked


class LookInChest(_Looking):
    """Say what is in the allowed chest that the owner looks at, or else in the nearest."""

    in_prompt = False

    action: Literal["look_in_chest"] = "look_in_chest"

    @property
    def at_one_chest(self) -> bool:
        return True

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.counting import tell_contents

        with self.scope(bot.actor):
            await tell_contents(bot)
        bot.progress(Looked).looked = True


class CountItems(_Looking):
    """Say how many of an item or of a group the allowed chests and the backpack hold. With
    neither, what they hold most of."""

    in_prompt = False
    urgent = True  # it is a question, and far chests are answered for from memory

    action: Literal["count_items"] = "count_items"
    item: Id | None = None
    or_item: Id | None = None  # which is counted too
    group: ItemClass | None = None

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.skills.failure import Failure

        try:
            intake.task.jobs += (self.at_the_chests_meant(intake, all_round=True),)
        except Failure:
            if intake.intent.words or intake.intent.at:  # no other will do for the one named
                raise
            intake.task.jobs += (self,)  # there is still the backpack

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.storage.counting import tell_count

        with self.scope(bot.actor):
            await tell_count(bot, self.item or self.group, self.or_item)
        bot.progress(Looked).looked = True
