"""The job that has no amount."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Id, Job, Progress
from aiplayer.planning.goals import MAX_GOALS

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.planning.parser.intent import Intent

# What "go mining" is after, in turn. Iron comes first, as the deep ores take an iron pickaxe.
_ORES = ("raw_iron", "coal", "raw_iron", "diamond", "raw_gold", "redstone", "diamond")


class Batches(Progress):
    turn: int = 0
    spent: tuple[str, ...] = ()  # the items of which no more is to be had
    ended: bool = False


class GatherOn(Job):
    """Gather `items`, or with none any ores, until told "that's enough"; then hand them over."""

    kind = "obtain"
    progress_type = Batches
    open_ended = True
    in_prompt = False

    action: Literal["gather_on"] = "gather_on"
    items: Annotated[tuple[Id, ...], Field(max_length=MAX_GOALS)] = ()
    until_full: bool = False  # it ends by itself, with one backpack or with all there is

    @classmethod
    def takes_over(cls, intent: "Intent") -> bool:
        endless = intent.seconds or intent.until
        return intent.intent == "obtain" and bool(endless) and not (intent.counted or intent.keep)

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        from aiplayer.capabilities.storage.jobs import DepositChest

        job = cls(
            items=tuple(goal.item for goal in intent.goals), until_full=intent.until == "full"
        )
        return (job, *([DepositChest()] if intent.into_chest else []))

    @property
    def sought(self) -> tuple[str, ...]:
        return self.items or _ORES

    def effects(self) -> Effects:
        uses = tuple(dict.fromkeys(self.sought))
        return Effects(uses=uses, gives=tuple(map(Lot, uses)))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.open_ended.batches import gather_on

        await gather_on(bot, self, bot.progress(Batches))

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Batches).ended

    def named(self) -> tuple[str, dict[str, Any]]:
        saying = "to_gather_most" if self.until_full else "to_gather_on"
        return (saying, {"kinds": self.items}) if self.items else ("to_go_mining", {})
