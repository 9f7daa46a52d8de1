"""Finding what there is to smelt, and making its results the task's goods, load by load."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from aiplayer.capabilities.cooking.furnace_supply import STONE_EACH
from aiplayer.capabilities.cooking.jobs import SmeltAll, Smelted
from aiplayer.capabilities.delivery.deliver import WORKING_SLOTS, deliver
from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.capabilities.storage import chests, withdrawals
from aiplayer.capabilities.storage.item_classes import chooser, in_class
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.furnace_loads import MOST_FURNACES
from aiplayer.planning.resolver.steps import FURNACE
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory import ownership, stations, tool_choice
from aiplayer_world.gamedata import GameData

_WORTH_A_FURNACE = 32  # items, for stone that may be the owner's


class CookingReason(BaseReason):
    NOTHING_TO_SMELT = Remedy.GIVE_UP
    NOT_SMELTABLE = Remedy.GIVE_UP


async def smelt_all(bot: JobContext, job: SmeltAll, state: Smelted) -> None:
    actor, goods = bot.actor, bot.task.goods
    if not state.raw:
        await _take_stock(bot, job, state)
    if not (state.equipped or state.booked):
        await _equip(bot, state.raw)
        state.equipped = True
    if state.stored:
        goods.into_chest, goods.chest = True, goods.chest or next(iter(job.chests), None)
    while True:
        in_hand = state.drawn if state.stored else state.raw
        for item, count in (in_hand - state.booked).items():
            goods.book(actor, ItemGoal(_results(actor.data)[item], count), "cook")
        state.booked |= in_hand
        if state.booked >= state.raw:  # the last load is smelted and delivered as any goods are
            return
        await deliver(actor, bot.task, bot.recovery)
        with job.scope(actor):
            await _draw_a_load(actor, state)


@lru_cache(maxsize=4)
def _results(data: GameData) -> Mapping[str, str]:
    """By what goes into a furnace. Gear would only be melted down to a nugget."""
    recipes = (recipe for recipe in data.recipes if recipe.kind == "smelting")
    found = {raw: recipe.result for recipe in recipes for raw in recipe.ingredients[0] or ()}
    return {raw: result for raw, result in sorted(found.items()) if not result.endswith("_nugget")}


def raw_items(data: GameData, job: SmeltAll) -> list[list[str]]:
    """The raw items that may be meant, the likelier first: stone is smelted, and comes of it."""
    made, named = _results(data), chooser(data, [job.item or job.group])
    if job.item:
        return [[raw for raw in made if named(raw)], [raw for raw in made if named(made[raw])]]

    def gains(raw: str) -> bool:  # a gem's ore gives more to a pickaxe, and chorus fruit is food
        metal = made[raw].endswith(("_ingot", "_scrap"))
        return metal or in_class(data, "food", made[raw])

    return [[raw for raw in made if named(raw) and gains(raw)]]


async def _take_stock(bot: JobContext, job: SmeltAll, state: Smelted) -> None:
    actor, readings = bot.actor, raw_items(bot.actor.data, job)
    if not any(readings):
        raise Failure(CookingReason.NOT_SMELTABLE, item=job.item or job.group)
    held = Counter() if job.stored else _among(ownership.stock(actor), readings)
    with job.scope(actor):
        if not held:
            await chests.look_round(actor, chests.shared(actor))
        stored = _among(chests.stock(actor), readings)
    if not (raw := held or stored):
        cause = "none_stored" if job.stored else "none_anywhere"
        raise Failure(CookingReason.NOTHING_TO_SMELT, cause=cause)
    if held and stored and not job.count:
        bot.report("more_to_smelt", goods=stored)
    state.raw.update(islice(raw.elements(), job.count))
    state.stored = not held


def _among(stock: Counter[str], readings: list[list[str]]) -> Counter[str]:
    found = (+Counter({raw: stock[raw] for raw in reading}) for reading in readings)
    return next(filter(None, found), Counter())


async def _equip(bot: JobContext, raw: Counter[str]) -> None:
    """For a large batch: furnaces of the stone that is at hand, and a pickaxe to take them down."""
    actor = bot.actor
    lacking = min(raw.total() // _WORTH_A_FURNACE, MOST_FURNACES) - len(
        stations.idle(actor, FURNACE)
    )
    if lacking <= 0:
        return
    with suppress(Failure):  # fewer furnaces will do
        if tool_choice.tool_for(actor, "stone") is None:
            await obtain(actor, bot.task, [ItemGoal("stone_pickaxe", 1)], bot.recovery)
        stock = chests.stock(actor) + ownership.stock(actor) - raw
        stone = sum(stock[item] for item in actor.data.item_tags["stone_crafting_materials"])
        if count := min(lacking, stock[FURNACE] + stone // STONE_EACH):
            await obtain(actor, bot.task, [ItemGoal(FURNACE, count)], bot.recovery)


async def _draw_a_load(actor: Actor, state: Smelted) -> None:
    """It leaves room for the fuel."""
    slots = max(1, (actor.inventory.free_slots() - WORKING_SLOTS) * 3 // 4)
    before = state.drawn.total()
    await withdrawals.draw_plain(actor, state.raw - state.drawn, state.drawn, slots)
    if state.drawn.total() == before:
        if not before:
            raise Failure(Reason.NOT_IN_CHEST, item=next(iter(state.raw)))
        state.raw &= state.drawn
