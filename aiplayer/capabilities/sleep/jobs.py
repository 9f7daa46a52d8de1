"""Sleeping, and shutting a door, on an order."""

from typing import TYPE_CHECKING, Literal

from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.jobs.effects import Destination, Effects
from aiplayer.jobs.job import Job, Progress
from aiplayer_world.geometry import SIDES, Location, Pos, beside, block_at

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


class Doorway(Progress):
    door: Location | None = None


class CloseDoor(Job):
    """Shut the open door or gate that is nearest to the owner, or else to the bot."""

    kind = "go"
    progress_type = Doorway
    urgent = True
    in_prompt = False

    action: Literal["close_door"] = "close_door"

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.sleep import shutting
        from aiplayer.skills.failure import Failure

        actor, doorway = bot.actor, bot.progress(Doorway)
        if doorway.door is None:
            owner = bot.task.receiver_position(actor)
            places = (*([block_at(owner)] if owner else []), actor.feet)
            doors = (door for at in places for door in shutting.open_doors_near(actor, at))
            if (nearest := next(doors, None)) is None:
                raise Failure(shutting.DoorReason.NO_OPEN_DOOR)
            doorway.door = actor.located(nearest)
        door = doorway.door.pos
        for leaf in (door, *(beside(door, side) for side in SIDES)):  # it may be a double door
            if actor.terrain.name(leaf) == actor.terrain.name(door):
                await shutting.shut(actor, leaf)
        bot.report("door_shut", item=actor.terrain.name(door), place=door)

    def is_done(self, bot: "JobContext") -> bool:
        door = bot.progress(Doorway).door
        return door is not None and bot.actor.terrain.properties(door.pos).get("open") == "false"


class Inside(Progress):
    got_in: bool = False


class GoInside(Job):
    """Go into a room at home or, with no home near, by the owner. Shut its doors, and stay."""

    kind = "go"
    progress_type = Inside
    afterwards = "stay"
    urgent = True
    in_prompt = False

    action: Literal["go_inside"] = "go_inside"

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.sleep.indoors import IndoorReason, go_in, home_nearby
        from aiplayer.skills.failure import Failure

        actor, owner = bot.actor, bot.task.receiver_position(bot.actor)
        place = home_nearby(actor) or (block_at(owner) if owner else actor.feet)
        if await go_in(actor, place) is None:
            raise Failure(IndoorReason.NO_HOUSE, place)
        bot.progress(Inside).got_in = True
        bot.report("inside", place=actor.feet)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Inside).got_in
