"""The jobs that level a piece of land and fence it."""

from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.capabilities.farming.plants import PLANTS, FieldCrop, crop_named
from aiplayer.jobs.effects import Area, Effects, Placing
from aiplayer.jobs.job import Cell, Id, Job, Progress
from aiplayer_world.geometry import Face, Location, Pos
from aiplayer_world.landmarks import Pen, Plot

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer_pathfinding.blueprints.yard import Yard, YardLayout

Side = Annotated[int, Field(ge=3, le=18)]
_CANE_SIZE = {"width": 5, "length": 6}  # one trench, and no longer than natural water runs


class YardSite(Progress):
    origin: Location | None = None
    front: Annotated[int, Field(ge=Face.NORTH, le=Face.EAST)] = Face.NORTH
    inlet: int = 0
    timber: tuple[Pos, ...] = ()  # once the first log is cut, the rest would not pass for a tree


class _BuildYard(Job):
    progress_type = YardSite
    number_field = "width"

    width: Side
    length: Side
    at: Cell | None = None

    @classmethod
    def _said(cls, intent: "Intent") -> dict[str, Any]:
        sides = {"width": intent.count, "length": intent.other_count or intent.count}
        return {"at": intent.position} | (sides if intent.count else {})

    def take_on(self, intake: "Intake") -> None:
        here = intake.pointing.here if intake.intent.here and intake.pointing else None
        intake.task.jobs += (self.model_copy(update={"at": self.at or here}),)

    def effects(self) -> Effects:
        return Effects(breaks=(Area.at(self.at),), places=(Placing(Area.at(self.at)),))

    @abstractmethod
    def _layout(self) -> "YardLayout": ...

    def _yard(self, bot: "JobContext") -> "Yard | None":
        from aiplayer_pathfinding.blueprints.yard import Yard

        site = bot.progress(YardSite)
        return site.origin and Yard(self._layout(), site.origin.pos, Face(site.front), site.inlet)

    async def _build(self, bot: "JobContext") -> "Yard":
        from aiplayer.capabilities.building.builder import construct
        from aiplayer.capabilities.building.clearing import standing_timber
        from aiplayer.capabilities.yards import siting

        site = bot.progress(YardSite)
        if (yard := self._yard(bot)) is None:
            yard = await siting.choose(bot, self._layout(), self.at)
            site.origin, site.front = bot.actor.located(yard.origin), yard.front
            site.inlet, site.timber = yard.inlet, tuple(siting.trees_on(bot.actor, yard)[0])
            bot.say(f"{self.action}_site", place=yard.gate)
        blueprint = replace(yard.blueprint(), timber=frozenset(site.timber))
        await construct(bot, blueprint)
        if logs := standing_timber(bot.actor, blueprint):
            bot.say("timber_left", place=logs[0])
        return yard


class BuildField(_BuildYard):
    """Make a new fenced, watered and lit field near [x, y, z], home or the owner, and sow it."""

    kind = "farm"

    action: Literal["build_field"] = "build_field"
    crop: FieldCrop = "wheat"
    width: Side = 9
    length: Side = 9

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        crop = crop_named(intent.words) or "wheat"
        usual = _CANE_SIZE if crop == "sugar_cane" else {}
        return (cls.model_validate({"crop": crop, **usual, **cls._said(intent)}),)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.yards.first_sowing import sow

        plots, yard = bot.actor.landmarks.plots, self._yard(bot)
        if not (yard and self.is_done(bot)):  # or else the builder would weed out what is sown
            yard = await self._build(bot)
            plots[yard.beds[0]] = Plot(self.crop, tuple(yard.beds))
        plant = PLANTS[self.crop]
        sown = await sow(bot, plots[yard.beds[0]])
        bot.report("field_built", **self.named()[1], place=yard.gate)
        saying = "field_sown" if sown else "field_unsown"
        bot.report(saying, count=sown, beds=len(yard.beds), item=plant.seed)

    def is_done(self, bot: "JobContext") -> bool:
        yard = self._yard(bot)
        return yard is not None and yard.beds[0] in bot.actor.landmarks.plots

    def named(self) -> tuple[str, dict[str, Any]]:
        item = PLANTS[self.crop].called_by
        return "to_build_field", {"item": item, "width": self.width, "length": self.length}

    def _layout(self) -> "YardLayout":
        from aiplayer_pathfinding.blueprints.yard import FIELDS

        return FIELDS[self.crop](self.width, self.length)


class BuildPen(_BuildYard):
    """Build an empty, lit pen for animals, with a gate, near [x, y, z], home or the owner."""

    kind = "build"

    action: Literal["build_pen"] = "build_pen"
    mob: Id | None = None
    width: Side = 7
    length: Side = 7

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return (cls(mob=intent.mob, **cls._said(intent)),)

    async def run(self, bot: "JobContext") -> None:
        yard = await self._build(bot)
        bot.actor.landmarks.pens[yard.gate] = Pen(*yard.corners, self.mob or "")
        bot.report("pen_built", width=self.width, length=self.length, place=yard.gate)

    def is_done(self, bot: "JobContext") -> bool:
        yard = self._yard(bot)
        return yard is not None and yard.gate in bot.actor.landmarks.pens

    def named(self) -> tuple[str, dict[str, Any]]:
        return "to_build_pen", {"width": self.width, "length": self.length}

    def _layout(self) -> "YardLayout":
        from aiplayer_pathfinding.blueprints.yard import YardLayout

        return YardLayout(self.width, self.length)
