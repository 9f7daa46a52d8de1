"""The jobs that end with items in the backpack."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from aiplayer.capabilities.storage.jobs import DepositChest
from aiplayer.jobs.effects import Effects
from aiplayer.jobs.job import Count, Id, Job
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, goods_for, members
from aiplayer.planning.resolver.methods import OVENS
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent


class Obtain(Job):
    """Get several items by one plan. What is in the backpack already counts."""

    kind = "obtain"
    incidental = True

    action: Literal["obtain"] = "obtain"
    goals: tuple[ItemGoal, ...]

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return (cls(goals=intent.goals), *([DepositChest()] if intent.into_chest else []))

    def take_on(self, intake: "Intake") -> None:
        """An owner's goods are booked on the task, which gets and brings them load by load."""
        from aiplayer.capabilities.obtain.open_goals import settled
        from aiplayer.capabilities.obtain.silk_touch import as_the_tools_allow

        intake = replace(intake, intent=settled(intake))
        goods, (goals, new) = intake.task.goods, as_the_tools_allow(intake, intake.intent.goals)
        goods.goals, goods.keep = ((), goals) if intake.intent.keep else (goals, ())
        goods.new = new
        if not intake.intent.into_chest and any(goal.count > MAX_COUNT for goal in goals):
            _send_to_the_chests(intake)

    def effects(self) -> Effects:
        return Effects(gets=self.goals)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.obtain.loop import obtain

        await obtain(bot.actor, bot.task, list(self.goals), bot.recovery)

    def is_done(self, bot: "JobContext") -> bool:
        return goods_for(bot.actor.data, self.goals, bot.actor.inventory.counts()) is not None


def _send_to_the_chests(intake: "Intake") -> None:
    """Nobody could carry it all."""
    from aiplayer.skills.failure import Failure

    goods = intake.task.goods
    goods.goals, goods.keep = goods.wanted, ()
    try:
        DepositChest().take_on(replace(intake, intent=replace(intake.intent, into_chest=True)))
    except Failure as failure:
        failure.facts["left"] = {"saying": "more_than_a_backpack"}
        raise


class _Getting(Job):
    kind = "obtain"
    incidental = True

    item: Id
    count: Count = 1

    @property
    def _obtain(self) -> Obtain:
        return Obtain(goals=(ItemGoal(self.item, self.count),))

    def effects(self) -> Effects:
        return Effects(gets=(ItemGoal(self.item, self.count),))

    async def run(self, bot: "JobContext") -> None:
        await self._obtain.run(bot)

    def is_done(self, bot: "JobContext") -> bool:
        return self._obtain.is_done(bot)

    def named(self) -> tuple[str, dict[str, Any]]:
        return "to_keep", {"goals": self.effects().gets}


class MakeItem(_Getting):
    """Get any item, with all the gathering, hunting, crafting and smelting that it takes."""

    action: Literal["make_item"] = "make_item"


class _OneWay(_Getting):
    """A published name for `make_item`, for the items that come of one kind of work."""

    in_prompt = False

    def corrected(self, data: GameData) -> Job:
        suits = self._suits(data, members(data, self.item))
        return self if suits else MakeItem(item=self.item, count=self.count)

    def _suits(self, data: GameData, items: frozenset[str]) -> bool:
        return True


class GatherTree(_OneWay):
    """Fell wild trees for logs."""

    action: Literal["gather_tree"] = "gather_tree"
    item: Id = "#logs"

    def _suits(self, data: GameData, items: frozenset[str]) -> bool:
        return items <= data.item_tags["logs"]


class GatherStone(_OneWay):
    """Dig natural stone."""

    action: Literal["gather_stone"] = "gather_stone"
    item: Id = "cobblestone"

    def _suits(self, data: GameData, items: frozenset[str]) -> bool:
        return not items.isdisjoint(data.block_tags["mineable/pickaxe"])


class CraftInventory(_OneWay):
    """Craft an item that fits the 2x2 grid."""

    action: Literal["craft_inventory"] = "craft_inventory"

    def _suits(self, data: GameData, items: frozenset[str]) -> bool:
        return any(recipe.fits(2) for item in items for recipe in data.recipes_for(item))


class CraftStation(_OneWay):
    """Craft an item at a crafting table, stonecutter or smithing table."""

    action: Literal["craft_station"] = "craft_station"

    def _suits(self, data: GameData, items: frozenset[str]) -> bool:
        return any(recipe.kind not in OVENS for item in items for recipe in data.recipes_for(item))


class Smelt(_OneWay):
    """Smelt or cook. `item` is the result."""

    action: Literal["smelt"] = "smelt"

    def _suits(self, data: GameData, items: frozenset[str]) -> bool:
        return any(recipe.kind in OVENS for item in items for recipe in data.recipes_for(item))


class FillWater(_OneWay):
    """Fill buckets with water."""

    action: Literal["fill_water"] = "fill_water"
    item: Literal["water_bucket"] = "water_bucket"
