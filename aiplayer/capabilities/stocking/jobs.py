"""The standing order for so many of an item in a chest."""

from typing import TYPE_CHECKING, Any, Literal

from aiplayer.jobs.effects import Area, Effects, Lot, Placing
from aiplayer.jobs.job import Cell, Count, Id, Job, Progress
from aiplayer.planning.goals import ItemGoal, members
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Location

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer.skills.actor import Actor


class Round(Progress):
    new_chest: Location | None = None  # written down before it is placed
    ended: bool = False


class KeepStocked(Job):
    """Standing order: keep `count` of an item in the chest `at`, or else in the allowed chests."""

    kind = "stock"
    progress_type = Round
    standing = True

    action: Literal["stock"] = "stock"
    item: Id
    count: Count = 64
    at: Cell | None = None
    near: Cell | None = None  # where it puts a chest of its own making, if none is allowed

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return tuple(cls(item=g.item, count=g.count) for g in intent.goals)

    def take_on(self, intake: "Intake") -> None:
        """With no amount it is a stack, or one of what does not stack."""
        from aiplayer.capabilities.stocking.shelf import chest_meant

        kinds = (intake.data.items.of(item) for item in members(intake.data, self.item))
        count = self.count if intake.intent.counted else min(kind.stack_size for kind in kinds)
        here = intake.pointing.here if intake.pointing else intake.actor and intake.actor.feet
        update = {"count": count, "at": chest_meant(intake), "near": here}
        intake.task.jobs += (self.model_copy(update=update),)

    def replaces(self, older: Job) -> bool:
        """But two chests that were each pointed at have a stock each."""
        apart = isinstance(older, KeepStocked) and self.at and older.at and self.at != older.at
        return super().replaces(older) and not apart

    def effects(self) -> Effects:
        """It may set up a chest, and a field, a pen or a tree farm to draw on."""
        return Effects(
            uses=(self.item,),
            deposits=(Lot(self.item, self.count),),
            breaks=(Area(),),
            places=(Placing(Area()),),
        )

    def lead_time(self, data: GameData) -> int:
        from aiplayer.capabilities.stocking.rounds import lead_time

        return lead_time(data, self)

    def is_due(self, actor: "Actor") -> bool:
        from aiplayer.capabilities.stocking.rounds import is_due

        return is_due(actor, self)

    def keep_watch(self, actor: "Actor") -> None:
        from aiplayer.capabilities.stocking.rounds import herd_for

        if herd := herd_for(actor, self):
            herd.spare_founders(actor)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.stocking.rounds import restock

        await restock(bot, self)
        bot.progress(Round).ended = True

    def is_done(self, bot: "JobContext") -> bool:
        """It is a round that is done."""
        return bot.progress(Round).ended

    def named(self) -> tuple[str, dict[str, Any]]:
        saying = "to_stock_at" if self.at else "to_stock"
        return saying, {"goals": [ItemGoal(self.item, self.count)], "at": self.at}
