"""The jobs that only walk."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field

from aiplayer.jobs.effects import Destination, Effects
from aiplayer.jobs.job import LONGEST_NAME, Coordinate, Height, Job, Progress
from aiplayer_world.geometry import Location

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake


_THERE = 8  # blocks from where the way ended, for a bot that a fight has drawn off since


class Arrival(Progress):
    arrived: Location | None = None


class _Walk(Job):
    kind = "go"
    progress_type = Arrival

    def is_done(self, bot: "JobContext") -> bool:
        there, here = bot.progress(Arrival).arrived, bot.actor.location
        return there is not None and there.distance(here) <= _THERE


class MoveNear(_Walk):
    """Walk to a named place, or to [x, y, z], where y may be null."""

    afterwards = "stay"

    action: Literal["move_near"] = "move_near"
    at: tuple[Coordinate, Height | None, Coordinate] | None = None
    place: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)] | None = None

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.skills.failure import Failure, Reason

        if self.at is None:
            if intake.actor is None:
                raise Failure(Reason.UNKNOWN_PLACE, name=self.place)
            intake.actor.place_named(self.place or "")
        super().take_on(intake)

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(self.at, self.place))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.sleep.indoors import turn_in
        from aiplayer.skills.players.following import go_to
        from aiplayer_world.landmarks import HOMES

        spot = self.at or bot.actor.place_named(self.place or "")
        there = await go_to(bot.actor, spot)
        if self.at is None and self.place in HOMES:
            await turn_in(bot.actor, bot.actor.place_named(self.place))
            there = bot.actor.feet
        bot.report("arrived", place=there)
        bot.progress(Arrival).arrived = bot.actor.location


class _ToTheOwner(_Walk):
    calls_off_work = True
    reply: ClassVar[str]

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.skills.players.following import come

        await come(bot.actor, bot.owner, bot.task.receiver_position(bot.actor))
        bot.report(self.reply)
        bot.progress(Arrival).arrived = bot.actor.location


class Follow(_ToTheOwner):
    """Go to the owner, and from then on follow them whenever there is no work."""

    kind = "follow"
    afterwards = "follow"
    reply = "following"

    action: Literal["follow"] = "follow"


class ReturnToOwner(_ToTheOwner):
    """Walk back to the owner."""

    incidental = True
    reply = "back"

    action: Literal["return_to_owner"] = "return_to_owner"
