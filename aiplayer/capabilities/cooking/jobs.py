"""Smelting what is there already, however much that is."""

from typing import TYPE_CHECKING, Any, Literal

from aiplayer.capabilities.storage.chest_job import ChestJob
from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Count, Id, Job, Progress, Tally
from aiplayer.planning.class_names import ItemClass
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent


class Smelted(Progress):
    raw: Tally  # all that is to be smelted
    stored: bool = False  # it is in the chests, to which the results go
    equipped: bool = False  # with furnaces
    drawn: Tally  # of that, what has been taken out
    booked: Tally  # and that whose results the task is known to owe


class SmeltAll(ChestJob):
    """Smelt or cook all there is of an item or group: what is carried, for the owner, or else
    what is in the chests, where the results then go. With neither, all ore and raw food."""

    kind = "smelt"
    progress_type = Smelted
    in_prompt = False
    incidental = True

    action: Literal["smelt_all"] = "smelt_all"
    item: Id | None = None  # the raw item, or the result
    count: Count | None = None
    group: ItemClass | None = None
    stored: bool = False  # only what is in the chests

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        named = {"stored": bool(intent.words or intent.at) and not intent.into_chest}
        return tuple(job.model_copy(update=named) for job in super().ordered(intent))

    def take_on(self, intake: "Intake") -> None:
        to_chest, goods = intake.intent.into_chest, intake.task.goods
        job = self.at_the_chests_meant(intake) if self.stored or to_chest else self
        intake.task.jobs += (self if to_chest else job,)  # the ore may lie in any chest
        if to_chest:
            goods.into_chest, goods.chest = True, next(iter(job.chests), None)

    def takes(self, data: GameData, item: str) -> bool:
        from aiplayer.capabilities.cooking.batches import raw_items

        return not self.stored and any(item in reading for reading in raw_items(data, self))

    def effects(self) -> Effects:
        return Effects(uses=("furnace",), gives=(Lot(),), opens=self.chests)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.cooking.batches import smelt_all

        await smelt_all(bot, self, bot.progress(Smelted))

    def is_done(self, bot: "JobContext") -> bool:
        smelted = bot.progress(Smelted)
        return bool(smelted.raw) and smelted.booked >= smelted.raw

    def named(self) -> tuple[str, dict[str, Any]]:
        saying, facts = super().named()
        return f"{saying}_of" if facts["item"] else saying, facts
