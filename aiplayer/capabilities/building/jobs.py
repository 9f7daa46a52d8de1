"""Placing one block, and building a house."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.jobs.effects import Area, Effects, Placing
from aiplayer.jobs.job import Cell, Id, Job, Progress
from aiplayer.planning.goals import ItemGoal, allot, members
from aiplayer_world.geometry import Face, Location

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer_pathfinding.blueprints.house import House


HOUSE_SIDES = range(5, 8)
_ANSWER_TICKS = 20


class Placement(Progress):
    spot: Location | None = None  # written down before the click
    item: str | None = None  # once the server has shown it: sand may fall, and a door has halves


class PlaceBlock(Job):
    """Place one block at [x, y, z], or with no position where the owner looks."""

    kind = "place"
    progress_type = Placement

    action: Literal["place_block"] = "place_block"
    item: Id
    at: Cell | None = None

    def effects(self) -> Effects:
        return Effects(places=(Placing(Area.at(self.at), ItemGoal(self.item, 1)),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.building import placing
        from aiplayer.skills.inventory import stations

        actor, placed = bot.actor, bot.progress(Placement)
        if placed.spot:  # it was broken in on, maybe between the click and the server's answer
            await actor.until(lambda: self.is_done(bot), _ANSWER_TICKS)
        if not self.is_done(bot):
            await bot.do(MakeItem(item=self.item))
            await stations.pack_up(actor)
            (item,) = allot(actor.data, ItemGoal(self.item, 1), actor.inventory.counts())
            at = self.at or (placed.spot and placed.spot.pos)
            at = await placing.make_ready(actor, item, at, bot.task.receiver)
            placed.spot = actor.located(at)
            await placing.place_block(actor, item, at)
            placed.item = item
        assert placed.spot is not None
        item = self._standing(bot) or self.item
        bot.report("placed", item=item, place=placed.spot.pos)

    def is_done(self, bot: "JobContext") -> bool:
        return self._standing(bot) is not None

    def _standing(self, bot: "JobContext") -> str | None:
        """The item, of those wanted, that was seen to go in or whose block stands there."""
        actor, placed = bot.actor, bot.progress(Placement)
        if placed.item or placed.spot is None:
            return placed.item
        block = actor.terrain.name(placed.spot.pos).replace("wall_", "")
        kinds = actor.data.items.by_name
        found = (item for item in members(actor.data, self.item) if kinds[item].block == block)
        return min(found, default=None)


class HouseSite(Progress):
    corner: Location | None = None
    front: Annotated[int, Field(ge=Face.NORTH, le=Face.EAST)] = Face.NORTH


class Build(Job):
    """Build a small wooden house near the owner, gathering what it needs."""

    kind = "build"
    progress_type = HouseSite
    number_field = "size"

    action: Literal["build"] = "build"
    size: Annotated[int, Field(ge=HOUSE_SIDES[0], le=HOUSE_SIDES[-1])] = HOUSE_SIDES[0]

    def effects(self) -> Effects:
        return Effects(breaks=(Area(),), places=(Placing(Area()),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.building import builder, siting

        actor, site = bot.actor, bot.progress(HouseSite)
        if (plan := self._plan(bot)) is None:
            near = bot.task.receiver_position(actor) or actor.world.motion.position
            plan = await siting.choose_house(actor, self.size, near)
            site.corner, site.front = actor.located(plan.corner), plan.front
            bot.say("site", place=plan.door)
        await builder.construct(bot, plan.blueprint())
        bot.report("built", size=self.size, place=plan.door)

    def is_done(self, bot: "JobContext") -> bool:
        plan = self._plan(bot)
        return plan is not None and not plan.blueprint().steps(bot.actor.grid)

    def _plan(self, bot: "JobContext") -> "House | None":
        from aiplayer_pathfinding.blueprints.house import House

        site = bot.progress(HouseSite)
        return House(site.corner.pos, self.size, Face(site.front)) if site.corner else None
