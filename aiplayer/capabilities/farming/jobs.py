"""Harvesting a field, sowing, spreading bone meal, and tending the farm for good."""

import math
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.capabilities.farming.orders import (
    AtAPlace,
    Yield,
    bring,
    fail_if_all_missed,
    report_left_out,
    until_full,
)
from aiplayer.capabilities.farming.plants import (
    PLANTS,
    Crop,
    Plant,
    Substrate,
    crop_named,
)
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.jobs.effects import Area, Effects, Lot, Placing
from aiplayer.jobs.job import Job, Progress
from aiplayer_world.geometry import Location, Pos

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer.skills.actor import Actor

_MOST_SOWN, _USUALLY_SOWN = 256, 16
_HELPINGS = 3  # of bone meal, that ripen most crops
_SAME_FIELD = 4  # blocks; two orders for one field do no harm, but a dropped one does


class _OnAField(AtAPlace):
    crop: Crop | None = None

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        words, keep = intent.words or "", intent.intent == "harvest_and_keep"
        trees = any(word in words for word in ("sapling", "tree", "树"))
        return cls.of_order(intent, crop=crop_named(words), keep=keep, saplings=trees)

    def pointed_at(self, intake: "Intake") -> Pos | None:
        from aiplayer.capabilities.farming.fields import signs_of_a_field
        from aiplayer.skills.blocks import holdings

        forms = signs_of_a_field(self.crop)
        looked_at = intake.pointing.block(forms, lambda _: False) if intake.pointing else None
        if looked_at and intake.actor:
            holdings.note_order_for(intake.actor, looked_at, "field")
        return looked_at or super().pointed_at(intake)

    def named(self) -> tuple[str, dict[str, Any]]:
        if self.crop is None:
            return f"to_{self.action}", {}
        return f"to_{self.action}_of", {"item": PLANTS[self.crop].called_by}


class Reaping(Yield):
    opened: tuple[Pos, Crop] | None = None  # written down before the plant is broken

    def note(self, cell: Pos, plant: Plant) -> None:
        self.opened = cell, plant.block

    async def begin(self, actor: "Actor") -> None:
        """Sow the cell that an interruption has left bare."""
        from aiplayer.capabilities.farming import reaping

        self.take_stock(actor, reaping.GOODS)
        if self.opened:
            await reaping.resume(actor, self.opened[0], PLANTS[self.opened[1]])


class HarvestField(_OnAField):
    """Harvest what is ripe in the field nearest to `at` or the owner, replant, and bring it."""

    kind = "harvest"
    progress_type = Reaping

    action: Literal["harvest_field"] = "harvest_field"
    keep: bool = False  # the harvest, rather than bring it
    but: Crop | None = None  # which is left standing

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        if intent.intent == "harvest_all_but":
            return cls.of_order(intent, but=crop_named(intent.words))
        return super().ordered(intent)

    def named(self) -> tuple[str, dict[str, Any]]:
        return (
            ("to_harvest_but", {"item": PLANTS[self.but].called_by})
            if self.but
            else super().named()
        )

    def effects(self) -> Effects:
        area = Area.at(self.at)
        return Effects(breaks=(area,), places=(Placing(area),), gives=(Lot(),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.farming.fields import go_to_field
        from aiplayer.capabilities.farming.open_fields import note_as_the_owners
        from aiplayer.capabilities.farming.reaping import reap_all
        from aiplayer.capabilities.farming.ripeness import ripe_part

        actor, reaping = bot.actor, bot.progress(Reaping)
        await reaping.begin(actor)
        field = await go_to_field(
            actor, reaping.site.pos if reaping.site else self.place(bot), self.crop
        )
        reaping.site = actor.located(field.middle)
        cells = [cell for cell in field.of(self.crop) if field.plants[cell].block != self.but]
        green = sum(ripe_part(actor.data, actor.terrain, cell) is None for cell in cells)
        missed = Counter[str]()
        with until_full(bot, reaping):
            missed = await reap_all(actor, cells, reaping.note)
        if got := reaping.gain(actor):
            bot.report("harvested", place=field.middle)
            bring(bot, got, keep=self.keep)
        else:
            fail_if_all_missed(bot, field.middle, missed)
            bot.report("nothing_ripe", place=field.middle, count=green)
        report_left_out(bot, missed)
        note_as_the_owners(actor, field.middle)
        reaping.worked = True

    def is_done(self, bot: "JobContext") -> bool:
        """What it could not reap, it has named."""
        return bot.progress(Reaping).worked


class Sowing(Progress):
    crop: Crop | None = None
    site: Location | None = None
    beds: tuple[Pos, ...] = ()
    worked: bool = False


class SowSeeds(_OnAField):
    """Plant a crop, or else the seed that is held, in bare farmland nearby or on new ground."""

    kind = "plant"
    progress_type = Sowing

    action: Literal["sow_seeds"] = "sow_seeds"
    count: Annotated[int | None, Field(ge=1, le=_MOST_SOWN)] = None

    def effects(self) -> Effects:
        return Effects(breaks=(Area.at(self.at),), places=(Placing(Area.at(self.at)),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.farming import planting, plots, tending
        from aiplayer.capabilities.farming.ripeness import plant_at
        from aiplayer.skills.blocks import holdings
        from aiplayer_pathfinding.sites.beds import is_watered

        actor, sowing = bot.actor, bot.progress(Sowing)
        if sowing.site is None:
            await self._choose(bot, sowing)
        assert sowing.crop is not None
        plant, place = PLANTS[sowing.crop], sowing.beds[0]
        holdings.note_work(actor, place, "field")
        if plot := actor.landmarks.plots.get(place):
            missed = await tending.sow_plots(bot, [plot])
        else:
            missed = await planting.sow_beds(actor, plant, list(sowing.beds))
        if not (sown := sum(plant_at(actor.terrain, cell) is plant for cell in sowing.beds)):
            fail_if_all_missed(bot, place, missed or Counter(unreachable=1))
        bot.report("sown", goods={plant.seed: sown}, place=place)
        if plant.ground is Substrate.FARMLAND and not is_watered(actor.grid, place):
            bot.report("sown_dry")
        report_left_out(bot, missed)
        if sown < (self.count or sown + plots.seeds(actor, plant)) and not missed:
            left = plots.seeds(actor, plant)
            bot.report("no_more_room" if left else "no_more_seed", goods={plant.seed: left})
        sowing.worked = True

    async def _choose(self, bot: "JobContext", sowing: Sowing) -> None:
        from aiplayer.capabilities.farming import planting, plots
        from aiplayer.capabilities.farming.fields import FarmReason, bring_into_view
        from aiplayer.skills.blocks.block_actions import check_for_zone
        from aiplayer.skills.failure import Failure

        actor, near = bot.actor, self.place(bot)
        check_for_zone(actor, near)
        plant = await planting.seed_at_hand(actor, self.crop)
        if self.crop and (plant is None or plots.seeds(actor, plant) < (self.count or 0)):
            plant = PLANTS[self.crop]
            if plant.block == "wheat" or not plots.seeds(actor, plant):
                await bot.do(MakeItem(item=plant.seed, count=self.count or _USUALLY_SOWN))
        if plant is None:
            raise Failure(FarmReason.NO_SEED)
        await bring_into_view(actor, near)
        count = min(plots.seeds(actor, plant), self.count or _MOST_SOWN)
        if not (beds := await planting.beds_near(actor, plant, near, count)):
            plot = await plots.add_plot(actor, plant.block, count, near, radius=planting.NEARBY)
            beds = list(plot.cells)
        sowing.crop, sowing.beds, sowing.site = plant.block, tuple(beds), actor.located(beds[0])

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Sowing).worked


class Spreading(Progress):
    held: int | None = None  # when it began
    worked: bool = False


class UseBoneMeal(_OnAField):
    """Use the bone meal and bones that are held on the crops or saplings near `at` or the owner."""

    kind = "farm"
    progress_type = Spreading

    action: Literal["use_bone_meal"] = "use_bone_meal"
    saplings: bool = False  # and no crops

    def effects(self) -> Effects:
        return Effects(places=(Placing(Area.at(self.at)),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.farming import fields, sowing
        from aiplayer.skills.blocks.fenced import look_for_fences
        from aiplayer.skills.failure import Failure

        actor, spreading, near = bot.actor, bot.progress(Spreading), self.place(bot)
        await fields.bring_into_view(actor, near)
        await look_for_fences(actor)
        cells = [] if self.crop else fields.saplings_near(actor, near)
        if not self.saplings and (not cells or fields.nearest_plant(actor, near, self.crop)):
            cells = (await fields.go_to_field(actor, near, self.crop)).of(self.crop)
        if spreading.held is None:
            if not (
                meal := sowing.bone_meal_to_be_had(actor) or await _meal_in_chests(actor, cells)
            ):
                raise Failure(fields.FarmReason.NO_BONE_MEAL)
            await bot.do(MakeItem(item=sowing.BONE_MEAL, count=meal))
            spreading.held = actor.inventory.count(sowing.BONE_MEAL)
        missed = await sowing.fertilise(actor, cells)
        if not (used := spreading.held - actor.inventory.count(sowing.BONE_MEAL)):
            fail_if_all_missed(bot, near, missed)
        bot.report("fertilised" if used else "nothing_to_fertilise", count=used)
        report_left_out(bot, missed)
        spreading.worked = True

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Spreading).worked


async def _meal_in_chests(actor: "Actor", cells: list[Pos]) -> int:
    """About as much as those plants take."""
    from aiplayer.capabilities.farming.sowing import BONE_MEAL, takes_bone_meal
    from aiplayer.capabilities.storage import chests

    await chests.look_for(actor, [BONE_MEAL], 1)
    plants = sum(takes_bone_meal(actor, cell) for cell in cells)
    return min(chests.stock(actor)[BONE_MEAL], max(plants, 1) * _HELPINGS)


class TendFarm(_OnAField):
    """From now on, harvest and replant the field near `at` or the owner, and the bot's own."""

    kind = "farm"
    progress_type = Reaping
    standing, tends = True, "field"

    action: Literal["tend_farm"] = "tend_farm"

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.capabilities.farming import fields
        from aiplayer.skills.blocks import fenced

        actor, at = intake.actor, self.at
        if actor:
            fenced.look_at_once(actor, at or actor.feet, intake.owners)
        if actor and (at is None or fields.nearest_plant(actor, at, self.crop)):
            at = fields.place_meant(actor, at or self.pointed_at(intake) or actor.feet, self.crop)
        intake.task.jobs += (self.model_copy(update={"at": at}),)

    def replaces(self, older: Job) -> bool:
        if not isinstance(older, TendFarm) or self.crop not in (None, older.crop):
            return False
        return not (self.at and older.at) or math.dist(self.at, older.at) < _SAME_FIELD

    def effects(self) -> Effects:
        area = Area.at(self.at)
        return Effects(breaks=(area,), places=(Placing(area),), deposits=(Lot(),))

    def is_due(self, actor: "Actor") -> bool:
        from aiplayer.capabilities.farming import tending

        return tending.is_due(actor, self.at, self.crop)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.farming import produce, tending

        actor, reaping = bot.actor, bot.progress(Reaping)
        await reaping.begin(actor)
        missed = await tending.tend(bot, self.at, self.crop, reaping.note)
        reaping.opened = None
        await produce.store(bot, reaping.gain(actor))
        produce.report_trouble(bot, self.at or actor.feet, missed)
        reaping.worked = True

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Reaping).worked
