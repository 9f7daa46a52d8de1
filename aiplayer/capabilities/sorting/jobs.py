"""The job that sorts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from pydantic import Field, PrivateAttr

from aiplayer.capabilities.storage.chest_job import ChestJob
from aiplayer.jobs.effects import Effects
from aiplayer.jobs.job import Progress
from aiplayer_world.geometry import Location, Pos
from aiplayer_world.inventory import Stack

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake

Why = Literal["private", "machine", "unopened"]


class Sorting(Progress):
    storeroom: Location | None = None
    # What each chest is to hold, by a stack's key.
    plan: list[tuple[Pos, dict[str, int]]] = Field(default_factory=list)
    moved: int = 0  # items that change chests
    left_out: list[tuple[Pos, Why]] = Field(default_factory=list)
    in_order: bool = False
    _seen: dict[Pos, Sequence[Stack | None]] = PrivateAttr(default_factory=dict)

    @property
    def seen(self) -> dict[Pos, Sequence[Stack | None]]:
        """The slots of each chest. They outlast a fight or a lost connection, but not a restart."""
        return self._seen


class SortChests(ChestJob):
    """Sort the allowed chests: like with like, by their signs and frames or what they hold."""

    kind = "sort"
    progress_type = Sorting

    action: Literal["sort_chests"] = "sort_chests"

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.capabilities.sorting.storeroom import meant

        intake.task.jobs += (self.model_copy(update={"chests": meant(intake, self)}),)

    def effects(self) -> Effects:
        return Effects(rummages=True, opens=self.chests)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.sorting.rounds import sort

        with self.scope(bot.actor):
            await sort(bot, bot.progress(Sorting))

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Sorting).in_order and not bot.actor.landmarks.hauls
