"""Gearing up, putting on what it has, and putting back what it has borrowed."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Count, Id, Job, Progress, Tally
from aiplayer.planning.goals import MAX_GOALS, ItemGoal

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.planning.parser.intent import Intent

_PIECES = ("helmet", "chestplate", "leggings", "boots")
IRON_ARMOUR = tuple(f"iron_{piece}" for piece in _PIECES)
# What "gear up" comes to, the most useful first. Of each row, the first that can be had.
FULL_KIT = (
    ("iron_pickaxe", "stone_pickaxe", "wooden_pickaxe"),
    ("iron_sword", "stone_sword", "wooden_sword"),
    ("iron_chestplate",),
    ("shield",),
    ("iron_leggings",),
    ("iron_helmet",),
    ("iron_boots",),
    ("stone_axe", "wooden_axe"),
    ("stone_shovel", "wooden_shovel"),
)


Items = Annotated[dict[Id, Count], Field(max_length=MAX_GOALS)]


def is_worn(item: str) -> bool:
    return item.rpartition("_")[2] in (*_PIECES, "shield")


class Outfitting(Progress):
    chosen: list[str] | None = None  # of the full kit, what it has set out to make
    hunted: bool = False


class Equip(Job):
    """Get gear for the bot itself, and put it on. With no items: iron armour, a shield, a sword,
    tools and food, as far as they can be had."""

    kind = "equip"
    progress_type = Outfitting

    action: Literal["equip"] = "equip"
    items: Items = Field(default_factory=dict)
    borrow: bool = True  # from an allowed chest, if the owner lends gear

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        items = {goal.item: goal.count for goal in intent.goals}
        if intent.words in ("armour", "new_armour"):
            items = dict.fromkeys(IRON_ARMOUR, 1)
        return (cls(items=items, borrow=not intent.new and intent.words != "new_armour"),)

    @classmethod
    def takes_over(cls, intent: "Intent") -> bool:
        """Goods "for yourself" that are worn, or a bow, and whatever is ordered with them."""
        for_itself = intent.intent == "obtain" and intent.keep
        return for_itself and any(is_worn(goal.item) or goal.item == "bow" for goal in intent.goals)

    @property
    def goals(self) -> tuple[ItemGoal, ...]:
        return tuple(ItemGoal(item, count) for item, count in self.items.items())

    def effects(self) -> Effects:
        if self.items:
            return Effects(equips=self.goals)
        return Effects(uses=tuple(row[0] for row in FULL_KIT))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.gear import outfitting

        if self.items:
            await outfitting.equip(bot, self.goals, borrow=self.borrow)
        else:
            await outfitting.gear_up(bot, bot.progress(Outfitting), borrow=self.borrow)

    def is_done(self, bot: "JobContext") -> bool:
        from aiplayer.capabilities.gear import outfitting

        return outfitting.is_dressed(bot.actor) and not outfitting.lacking(bot.actor, self.goals)

    def named(self) -> tuple[str, dict[str, Any]]:
        return ("to_equip", {"goals": self.goals}) if self.items else ("to_gear_up", {})


class Wear(Job):
    """Put on the armour and the shield that it has or is thrown. It makes none."""

    kind = "equip"
    urgent = True

    action: Literal["wear"] = "wear"
    items: Items = Field(default_factory=dict)  # none: whatever armour there is

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return (cls(items={goal.item: 1 for goal in intent.goals}),)

    def effects(self) -> Effects:
        return Effects(receives=(Lot(),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.gear import outfitting

        await outfitting.wear(bot, list(self.items))

    def is_done(self, bot: "JobContext") -> bool:
        from aiplayer.capabilities.gear import outfitting

        return outfitting.is_dressed(bot.actor)


class Returned(Progress):
    moved: Tally
    # Of those, what is back in its own chest, and where that is.
    at_home: list[tuple[tuple[int, int, int], dict[str, int]]] = Field(default_factory=list)
    borrowed: dict[str, int] | None = None  # when it began


class ReturnGear(Job):
    """Put the gear that it has borrowed from a chest back into an allowed one."""

    kind = "deposit"
    progress_type = Returned
    in_prompt = False
    urgent = True

    action: Literal["return_gear"] = "return_gear"

    def effects(self) -> Effects:
        return Effects(deposits=(Lot(),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.gear import borrowing

        returned = bot.progress(Returned)
        if returned.borrowed is None:
            returned.borrowed = dict(borrowing.borrowed(bot.actor))
        used = borrowing.used_gear(bot.actor)
        await borrowing.put_back(
            bot.actor,
            returned.borrowed,
            returned.moved,
            lambda chest, goods: returned.at_home.append((chest, dict(goods))),
        )
        elsewhere = +returned.moved
        for chest, goods in returned.at_home:
            bot.report("back_in_chest", goods=goods, place=chest)
            elsewhere -= Counter(goods)
        if elsewhere:
            bot.report("stored", goods=elsewhere)
        if lost := bot.actor.provenance.lost_loans:
            bot.report("loans_lost", stacks=list(lost.elements()))
            lost.clear()
        elif not +returned.moved:
            bot.report("nothing_borrowed")
        for piece in used - borrowing.used_gear(bot.actor):
            life = bot.actor.data.items.of(piece.item).durability
            bot.report("returned_worn", item=piece.item, left=life - piece.damage, uses=life)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Returned).borrowed is not None
