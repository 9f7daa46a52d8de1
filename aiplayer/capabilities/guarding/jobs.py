"""Guarding the owner, guarding a base, and a rescue.

They fight only what threatens, as the bot does for itself, so they declare no kills.
"""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.jobs.effects import Destination, Effects
from aiplayer.jobs.job import Cell, Job, Progress
from aiplayer_world.geometry import Pos

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.skills.actor import Actor

SWORDS = ("wooden_sword", "stone_sword")  # that it makes for a watch, in this order


class _GuardDuty(Job):
    kind = "guard"
    standing = urgent = True

    def replaces(self, older: Job) -> bool:
        """It cannot stand guard in two places."""
        return isinstance(older, _GuardDuty)

    def take_on(self, intake: "Intake") -> None:
        older = (
            job for task in intake.queue if task.sender == intake.task.sender for job in task.jobs
        )
        if intake.actor and any(self.replaces(job) and job != self for job in older):
            intake.actor.note("say", saying="one_watch")
        super().take_on(intake)

    def is_done(self, bot: "JobContext") -> bool:
        return True  # a round ends only when there is no more to watch over


class Guard(_GuardDuty):
    """Stay with the owner and fight off monsters, until told to stop."""

    calls_off_work = True

    action: Literal["guard"] = "guard"

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True), uses=SWORDS)

    def is_due(self, actor: "Actor") -> bool:
        return any(map(actor.tracks.online, actor.job.serving))

    def is_emergency(self, actor: "Actor") -> bool:
        from aiplayer.capabilities.guarding.watch import is_under_attack

        return any(is_under_attack(actor, owner) for owner in actor.job.serving)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.guarding.watch import guard_player

        await guard_player(bot)


class GuardBase(_GuardDuty):
    """Keep monsters away from [x, y, z], or else from home, until told to stop. It stands guard at
    night, and by day when a monster comes."""

    number_field = "radius"

    action: Literal["guard_base"] = "guard_base"
    at: Cell | None = None
    radius: Annotated[int, Field(ge=4, le=48)] = 16

    def take_on(self, intake: "Intake") -> None:
        """With no home, or on "guard here", the base is where the speaker stands."""
        from aiplayer.skills.failure import Failure, Reason

        at = self.at
        if at is None and intake.actor and intake.intent.words != "here":
            at = min(intake.actor.landmarks.homes, key=intake.actor.distance, default=None)
        if at is None and intake.pointing:
            at = intake.pointing.here
        if at is None:
            raise Failure(Reason.NO_OWNER)
        _GuardDuty.take_on(self.model_copy(update={"at": at}), intake)

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(self.at, owner=self.at is None), uses=SWORDS)

    def is_due(self, actor: "Actor") -> bool:
        from aiplayer.capabilities.guarding.watch import base_needs_a_guard

        post = self._post(actor)
        return post is None or base_needs_a_guard(actor, post, self.radius)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.guarding.watch import GuardReason, guard_base
        from aiplayer.skills.failure import Failure

        if (post := self._post(bot.actor)) is None:
            raise Failure(GuardReason.NO_BASE)
        await guard_base(bot, post, self.radius)

    def named(self) -> tuple[str, dict[str, Any]]:
        return ("to_guard_place", {"at": self.at}) if self.at else ("to_guard_base", {})

    def _post(self, actor: "Actor") -> Pos | None:
        return self.at or next(iter(actor.landmarks.homes), None)


class Rescued(Progress):
    safe: bool = False


class Rescue(Job):
    """Run to the owner at once and fight off what attacks them. Other work then goes on."""

    kind = "guard"
    progress_type = Rescued
    urgent = True

    action: Literal["rescue"] = "rescue"

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.guarding.watch import rescue

        await rescue(bot)
        bot.progress(Rescued).safe = True

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Rescued).safe
