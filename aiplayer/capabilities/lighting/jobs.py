"""Lighting an area, and placing a number of torches."""

import math
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from aiplayer.jobs.effects import Area, Effects, Placing
from aiplayer.jobs.job import Cell, Job, Progress
from aiplayer_world.geometry import Location, Pos, block_at

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake

_HOME_NEARBY = 48  # blocks within which "the house" is the home
_APART = 5  # blocks between a number of torches


class Torches(Progress):
    middle: Location | None = None
    planned: list[Pos] = Field(default_factory=list)  # written down before any is placed
    placed: list[Pos] = Field(default_factory=list)
    barred: list[Pos] = Field(default_factory=list)  # where none could be placed
    complete: bool = False


class _Torching(Job):
    progress_type = Torches

    at: Cell | None = None

    def take_on(self, intake: "Intake") -> None:
        """Around where the speaker stands as they speak, or else around their home."""
        actor, at = intake.actor, intake.pointing.here if intake.pointing else None
        if actor and intake.intent.words == "home":
            homes = actor.landmarks.homes
            at = next((home for home in homes if math.dist(home, at or home) < _HOME_NEARBY), at)
        intake.task.jobs += (self.model_copy(update={"at": self.at or at}),)

    def effects(self) -> Effects:
        return Effects(places=(Placing(Area.at(self.at)),))

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Torches).complete

    def _begun(self, bot: "JobContext") -> Torches:
        actor, torches = bot.actor, bot.progress(Torches)
        if torches.middle is None:
            owner = bot.task.receiver_position(actor)
            torches.middle = actor.located(self.at or (block_at(owner) if owner else actor.feet))
        return torches


class LightArea(_Torching):
    """Place as few torches as stop monsters from spawning within `radius` of [x, y, z], or of the
    owner. If `indoors`, only on this side of any door. It makes the torches."""

    kind = "light"
    number_field = "radius"

    action: Literal["light_area"] = "light_area"
    radius: Annotated[int, Field(ge=2, le=32)] = 16
    indoors: bool = False

    def take_on(self, intake: "Intake") -> None:
        indoors = self.indoors or intake.intent.words == "room"
        _Torching.take_on(self.model_copy(update={"indoors": indoors}), intake)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.lighting.torching import light_up

        await light_up(bot, self._begun(bot), self.radius, self.indoors)


class PlaceTorches(_Torching):
    """Place `count` torches, spaced out around [x, y, z] or the owner. It makes the torches."""

    kind = "place"

    action: Literal["place_torches"] = "place_torches"
    count: Annotated[int, Field(ge=1, le=64)] = 4

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.lighting.torching import space_out

        radius = math.ceil(_APART * max(math.sqrt(self.count) - 1, 1) / 2) + 1
        await space_out(bot, self._begun(bot), radius, self.count)
