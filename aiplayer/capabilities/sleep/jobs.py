"""Sleeping on an order."""

from typing import TYPE_CHECKING, Literal

from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.jobs.effects import Effects
from aiplayer.jobs.job import Job, Progress
from aiplayer_world.geometry import Pos, block_at

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext


BEDS = "#beds"


class Night(Progress):
    told_of_bed: bool = False
    went_to_bed: bool = False  # by night
    slept: bool = False


class Sleep(Job):
    """Sleep in a bed, making one if need be, so that the night can pass."""

    kind = "sleep"
    progress_type = Night

    action: Literal["sleep"] = "sleep"

    def effects(self) -> Effects:
        return Effects(uses=(BEDS,))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.sleep import beds

        actor, night = bot.actor, bot.progress(Night)

        def owner() -> Pos | None:
            seen = bot.task.receiver_position(actor)
            return seen and block_at(seen)

        def in_bed() -> None:
            night.went_to_bed |= actor.world.night
            bot.say("in_bed")

        night.slept |= night.went_to_bed and not actor.world.night  # it was broken in on at dawn
        while not night.slept:
            night.slept = await beds.sleep(actor, in_bed, owner())
            if not night.slept:
                if not night.told_of_bed:
                    night.told_of_bed = True
                    bot.say("making_a_bed")
                with actor.routine.unless(beds.no_need_to_make_one(actor, owner)):
                    await bot.do(MakeItem(item=BEDS))
                bot.task.plan = ()
                actor.rest()
        bot.report("slept")

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Night).slept and not bot.actor.world.vitals.sleeping
