"""Taking out what an order names, across all allowed chests."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from aiplayer.capabilities.delivery.deliver import deliver
from aiplayer.capabilities.storage import chests, containers, moves
from aiplayer.capabilities.storage.containers import ENDER_CHEST, StorageReason
from aiplayer.jobs.context import JobContext
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, allot, goals_in, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import carried, clicks
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack, variant_of


async def withdraw(actor: Actor, task: Task, goal: ItemGoal, moved: Counter[str]) -> None:
    """Plain stacks first, from every chest. With no amount, the others only if there are none."""
    stale = chests.allowed(actor)[::-1]  # the owner may have filled one since it was seen
    if not stale:
        raise chests.none_allowed(actor)
    unopened: Failure | None = None
    while (short := goal.count - moved.total()) > 0:
        if step := _first_of(actor, goal.item, short, chests.known(actor)):
            with tolerating(Reason.NOT_IN_CHEST):  # it is remembered anew; another may have some
                await moves.withdraw(actor, step, moved)
        elif stale:
            try:
                await chests.look_into(actor, chest := stale.pop())
            except Failure as failure:
                lost_way = failure.reason in (*NO_WAY, Reason.OUT_OF_SIGHT)
                unopened = Failure(Reason.CHEST_UNREACHED, chest) if lost_way else failure
        elif step := _first_of(actor, goal.item, short, _unlike(actor, task, moved)):
            with tolerating(Reason.NOT_IN_CHEST):
                await moves.withdraw(actor, step, moved, bidden=True)
        elif task.goods.all_there_is and +moved:
            found = ItemGoal(goal.item, moved.total())
            task.goods.goals = tuple(found if each == goal else each for each in task.goods.goals)
            return
        elif unopened:  # the goods may well be in that one
            raise unopened
        else:
            too_few = Failure(Reason.NOT_IN_CHEST, item=goal.item, count=moved.total())
            if all(containers.is_a(actor, pos, ENDER_CHEST) for pos in chests.allowed(actor)):
                too_few.facts["left"] = {"saying": "ender_hides_yours"}
            raise too_few


async def item_meant(
    actor: Actor, task: Task, item: str, or_item: str | None, moved: Counter[str]
) -> str:
    """Where the chests hold no ingots, "the iron" is the raw iron. The task's goods follow."""
    if not or_item or (+moved and not moved[or_item]):
        return item
    if not +moved:
        stored = await _stored(actor, {item})
        if any(it.item == item for it in stored) or not any(it.item == or_item for it in stored):
            return item
    task.goods.swap(actor, item, or_item)
    return or_item


async def withdraw_finest(actor: Actor, item: str, moved: Counter[str]) -> None:
    """An owner's own pickaxe is the one that they have named or enchanted, or else the best."""
    items, stored = members(actor.data, item), await _stored(actor, ())

    def fineness(piece: Stack) -> tuple[bool, int, int]:
        levels = sum(level for _, level in piece.enchantments)
        return piece.name is not None, levels, carried.kind_of(actor, piece).durability

    if piece := max((it for it in stored if it.item in items), key=fineness, default=None):
        step = Step("withdraw", piece.item, 1, chest=stored[piece])
        await moves.withdraw(actor, step, moved, bidden=True, variant=piece)


async def _stored(actor: Actor, enough: Collection[str]) -> dict[Stack, Pos]:
    """Each variant with a chest that has it. It looks, unless it knows of one of `enough`."""
    if not any(held.keys() & enough for held in chests.known(actor).values()):
        await chests.look_round(actor, chests.usable(actor))
    places = reversed(chests.usable(actor))
    return {variant_of(key): pos for pos in places for key in chests.contents(actor, pos) or ()}


async def bring_all(
    bot: JobContext,
    wanted: Callable[[str], bool],
    moved: Counter[str],
    booked: Counter[str],
    *,
    one: bool,
) -> None:
    """From all the chests or the nearest `one`, in as many loads as it takes."""
    actor, task = bot.actor, bot.task
    task.goods.held_only = True
    stores = [chests.nearest(actor)] if one else chests.shared(actor)
    others: list[Pos] = []
    if task.goods.into_chest:  # nothing is to go back where it came from
        stores = [pos for pos in stores if pos != task.goods.chest]
        others = [pos for pos in chests.allowed(actor, actor.job.serving) if pos not in stores]
        if not (stores and (others or task.goods.chest)):
            raise Failure(StorageReason.NO_OTHER_CHEST)
    several = len(stores) > 1
    while True:
        for goal in goals_in(moved - booked):
            task.goods.book(actor, goal)
        booked |= moved
        with chests.among(actor, others):
            await deliver(actor, task, bot.recovery)
        if not stores:
            return
        await _draw_a_load(actor, stores, wanted, moved, several)


async def _draw_a_load(
    actor: Actor,
    stores: list[Pos],
    wanted: Callable[[str], bool],
    moved: Counter[str],
    several: bool,
) -> None:
    """A chest that has no more is struck off. So is one of `several` that cannot be opened."""
    before = moved.total()
    while stores:
        pos = stores[0]
        try:
            async with chests.opened(actor, pos) as window:
                for slot in chests.own_slots(window):
                    while (stack := window.slots[slot]) and wanted(stack.item):
                        if not clicks.room_for(actor, stack) and moved.total() > before:
                            return
                        await moves.take_out(actor, pos, slot, stack.count, moved)
        except Failure as failure:
            if not several or failure.reason not in (*chests.UNUSABLE, Reason.CHEST_GONE):
                raise
            actor.note("say", saying="chest_passed_over", place=pos)
        del stores[0]


async def draw_plain(actor: Actor, goods: Counter[str], moved: Counter[str], slots: int) -> None:
    """As much as fills so many slots. What somebody has taken meanwhile is done without."""
    for item, count in goods.items():
        size = actor.data.items.of(item).stack_size
        for chest, held in chests.known(actor).items():
            if part := min(held.get(item, 0), count, slots * size):
                with tolerating(Reason.NOT_IN_CHEST):
                    await moves.withdraw(actor, Step("withdraw", item, part, chest=chest), moved)
                count, slots = count - part, slots - math.ceil(part / size)


def left_behind(actor: Actor, item: str) -> list[Stack]:
    """The stacks of an item in the chests that are not plain."""
    stored = sum(chests.unlike(actor).values(), Counter[Stack]())
    items = members(actor.data, item)
    return [replace(variant, count=n) for variant, n in stored.items() if variant.item in items]


def _unlike(actor: Actor, task: Task, moved: Counter[str]) -> dict[Pos, Counter[str]]:
    """By chest and item, the stacks that are not plain, if the order reaches to them."""
    begun = any(variant_of(key).item in moved for key in task.goods.drawn)
    if task.goods.all_there_is and +moved and not begun:
        return {}
    return {
        chest: sum((Counter({each.item: n}) for each, n in variants.items()), Counter())
        for chest, variants in chests.unlike(actor).items()
    }


def _first_of(
    actor: Actor, wanted: str, most: int, stores: Mapping[Pos, Mapping[str, int]]
) -> Step | None:
    for chest, contents in stores.items():
        for item, count in allot(actor.data, ItemGoal(wanted, most), Counter(contents)).items():
            return Step("withdraw", item, count, chest=chest)
    return None
