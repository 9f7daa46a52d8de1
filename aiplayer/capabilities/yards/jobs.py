"""The jobs that level a piece of land and fence it."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.jobs.effects import Area, Effects, Placing
from aiplayer.jobs.job import Coordinate, Height, Id, Job, Progress
from aiplayer.planning.goals import ItemGoal
from aiplayer_world.geometry import Face, Location, Pos
from aiplayer_world.landmarks import Pen, Plot

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer_pathfinding.blueprints.yard import Yard, YardLayout

Side = Annotated[int, Field(ge=3, le=18)]
Crop = Literal[
    "wheat",
    "carrots",
    "potatoes",
    "beetroots",
    "melon_stem",
    "pumpkin_stem",
    "sugar_cane",
    "bamboo",
    "cactus",
    "nether_wart",
]
# The items that a farm is called after; the first names it in replies.
_CALLED: dict[Crop, tuple[str, ...]] = {
    "wheat": ("wheat", "wheat_seeds", "bread"),
    "carrots": ("carrot",),
    "potatoes": ("potato",),
    "beetroots": ("beetroot", "beetroot_seeds"),
    "melon_stem": ("melon", "melon_slice", "melon_seeds"),
    "pumpkin_stem": ("pumpkin", "pumpkin_seeds"),
    "sugar_cane": ("sugar_cane",),
    "bamboo": ("bamboo",),
    "cactus": ("cactus",),
    "nether_wart": ("nether_wart",),
}
_CANE_SIZE = 5, 6  # one trench, and no longer than natural water runs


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
    at: tuple[Coordinate, Height, Coordinate] | None = None

    @classmethod
    def _said(cls, intent: "Intent") -> dict[str, Any]:
        """The second number of "5 by 7" is in the order's `words`."""
        sides = {"width": intent.count, "length": int(intent.words or intent.count or 0)}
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
        from dataclasses import replace

        from aiplayer.capabilities.building.builder import construct
        from aiplayer.capabilities.yards import siting

        site = bot.progress(YardSite)
        if (yard := self._yard(bot)) is None:
            yard = await siting.choose(bot, self._layout(), self.at)
            site.origin, site.front = bot.actor.located(yard.origin), yard.front
            site.inlet, site.timber = yard.inlet, tuple(siting.trees_on(bot.actor, yard)[0])
            bot.say(f"{self.action}_site", place=yard.gate)
        await construct(bot, replace(yard.blueprint(), timber=frozenset(site.timber)))
        return yard


class BuildField(_BuildYard):
    """Lay out a new field: level, water, till, fence and light it. It goes as near to [x, y, z]
    as the land allows or, with no position, near home or the owner."""

    kind = "farm"

    action: Literal["build_field"] = "build_field"
    crop: Crop = "wheat"
    width: Side = 9
    length: Side = 9

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        items = {goal.item for goal in intent.goals}
        crop = next((crop for crop, names in _CALLED.items() if items & {*names}), "wheat")
        usual = dict(zip(("width", "length"), _CANE_SIZE * (crop == "sugar_cane"), strict=False))
        return (cls(crop=crop, **usual | cls._said(intent)),)

    async def run(self, bot: "JobContext") -> None:
        yard = await self._build(bot)
        bot.actor.landmarks.plots[yard.beds[0]] = Plot(self.crop, tuple(yard.beds))
        bot.report("field_built", **self.named()[1], place=yard.gate)

    def is_done(self, bot: "JobContext") -> bool:
        yard = self._yard(bot)
        return yard is not None and yard.beds[0] in bot.actor.landmarks.plots

    def named(self) -> tuple[str, dict[str, Any]]:
        facts = {"item": _CALLED[self.crop][0], "width": self.width, "length": self.length}
        return "to_build_field", facts

    def _layout(self) -> "YardLayout":
        from aiplayer_pathfinding.blueprints.yard import FIELDS

        return FIELDS[self.crop](self.width, self.length)


class BuildPen(_BuildYard):
    """Build an empty pen for animals, with a gate and torches. It goes as near to [x, y, z] as
    the land allows or, with no position, near home or the owner."""

    kind = "build"

    action: Literal["build_pen"] = "build_pen"
    mob: Id | None = None
    width: Side = 7
    length: Side = 7

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return (cls(mob=intent.mob, **cls._said(intent)),)

    @property
    def bill(self) -> tuple[ItemGoal, ...]:
        """On level ground."""
        fences = 2 * (self.width + self.length) + 3
        return ItemGoal("#wooden_fences", fences), ItemGoal("#fence_gates", 1), ItemGoal("torch", 4)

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
        from aiplayer_pathfinding.blueprints.yard import pen

        return pen(self.width, self.length)
