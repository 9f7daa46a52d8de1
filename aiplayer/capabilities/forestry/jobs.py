"""Felling trees, planting them, and keeping a tree farm."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.capabilities.farming.orders import AtAPlace, Yield
from aiplayer.capabilities.forestry.woods import Wood, log_of, wood_named
from aiplayer.jobs.effects import Area, Effects, Lot, Placing
from aiplayer.jobs.job import Job, Progress
from aiplayer_world.geometry import Location, Pos

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer.skills.actor import Actor

MOST_TREES = 64
_RANGE = Field(ge=1, le=MOST_TREES)


class _OnTrees(AtAPlace):
    wood: Wood | None = None

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        replant = intent.intent == "fell_and_replant"
        return cls.of_order(intent, wood=wood_named(intent.words), replant=replant)

    def logs(self, actor: "Actor") -> frozenset[str]:
        return frozenset({log_of(self.wood)}) if self.wood else actor.data.block_tags["logs"]


class Timber(Yield):
    foot: Pos | None = None  # of the tree at hand
    felled: int = 0
    stump: Pos | None = None  # of the last that came down
    enough: bool = False  # the tree at hand is the last

    def end_soon(self) -> bool:
        self.enough = self.foot is not None
        return self.enough


class FellTrees(_OnTrees):
    """Cut down the `count` trees nearest to `at` or the owner, within 16 blocks, and bring them."""

    kind = "fell"
    progress_type = Timber

    action: Literal["fell_trees"] = "fell_trees"
    count: Annotated[int, _RANGE] = 1
    replant: bool = False
    keep: bool = False  # the logs, rather than bring them

    def take_on(self, intake: "Intake") -> None:
        """One tree is the one that they look at, which must be a tree."""
        from aiplayer.capabilities.forestry import clearing

        log = clearing.tree_meant(intake, self) if self.count == 1 and not self.at else None
        AtAPlace.take_on(self.model_copy(update={"at": log or self.at}), intake)

    def effects(self) -> Effects:
        area = Area.at(self.at)
        return Effects(breaks=(area,), places=(Placing(area),), gives=(Lot(),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.forestry.clearing import fell_trees

        await fell_trees(bot, self)

    def is_done(self, bot: "JobContext") -> bool:
        """What it could not fell, it has named."""
        return bot.progress(Timber).worked

    def named(self) -> tuple[str, dict[str, Any]]:
        several = "to_fell_all" if self.count == MOST_TREES else "to_fell_trees"
        return "to_fell_tree" if self.count == 1 else several, {"count": self.count}


class Grove(Progress):
    site: Location | None = None
    spots: dict[str, tuple[Pos, ...]] = Field(default_factory=dict)  # by sapling
    worked: bool = False


class PlantTrees(_OnTrees):
    """Plant saplings near `at` or the owner: those held, or else a few that it gets."""

    kind = "plant"
    progress_type = Grove

    action: Literal["plant_trees"] = "plant_trees"
    count: Annotated[int | None, _RANGE] = None

    def effects(self) -> Effects:
        return Effects(breaks=(Area.at(self.at),), places=(Placing(Area.at(self.at)),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.forestry.planting import plant_trees

        await plant_trees(bot, self)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Grove).worked


class MakeTreeFarm(PlantTrees):
    """Plant trees that are the bot's own from then on, to fell and replant when it needs logs."""

    kind = "farm"

    action: Literal["make_tree_farm"] = "make_tree_farm"  # type: ignore[assignment]


class TendTrees(_OnTrees):
    """From now on, fell and replant the bot's own trees, or those within 10 blocks of `at`."""

    kind = "farm"
    progress_type = Yield
    standing, tends = True, "tree"

    action: Literal["tend_trees"] = "tend_trees"

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.capabilities.forestry.tending import grove_meant

        at = grove_meant(intake, self, self.at or self.pointed_at(intake))
        intake.task.jobs += (self.model_copy(update={"at": at}),)

    def effects(self) -> Effects:
        area = Area.at(self.at)
        return Effects(breaks=(area,), places=(Placing(area),), deposits=(Lot(),))

    def is_due(self, actor: "Actor") -> bool:
        from aiplayer.capabilities.forestry.tending import is_due

        return is_due(actor, self)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.forestry.tending import tend

        await tend(bot, self)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Yield).worked
