"""Taking out and putting away what an order names, across all allowed chests."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from aiplayer.capabilities.storage import chests
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, allot, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import armour
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack, variant_of

_KEPT_FOOD = 16


async def withdraw(actor: Actor, task: Task, goal: ItemGoal, moved: Counter[str]) -> None:
    """Plain stacks first, from every chest. With no amount, the others only if there are none."""
    stale = chests.allowed(actor)[::-1]  # the owner may have filled one since it was seen
    if not stale:
        raise chests.none_allowed(actor)
    unopened: Failure | None = None
    while (short := goal.count - moved.total()) > 0:
        if step := _first_of(actor, goal.item, short, chests.known(actor)):
            with tolerating(Reason.NOT_IN_CHEST):  # it is remembered anew; another may have some
                await chests.withdraw(actor, step, moved)
        elif stale:
            try:
                await chests.look_into(actor, chest := stale.pop())
            except Failure as failure:
                lost_way = failure.reason in (*NO_WAY, Reason.OUT_OF_SIGHT)
                unopened = Failure(Reason.CHEST_UNREACHED, chest) if lost_way else failure
        elif step := _first_of(actor, goal.item, short, _unlike(actor, task, moved)):
            with tolerating(Reason.NOT_IN_CHEST):
                await chests.withdraw(actor, step, moved, bidden=True)
        elif task.goods.all_there_is and +moved:
            found = ItemGoal(goal.item, moved.total())
            task.goods.goals = tuple(found if each == goal else each for each in task.goods.goals)
            return
        elif unopened:  # the goods may well be in that one
            raise unopened
        else:
            raise Failure(Reason.NOT_IN_CHEST, item=goal.item, count=moved.total())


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


async def deposit(actor: Actor, item: str | None, count: int | None, moved: Counter[str]) -> None:
    if not chests.allowed(actor):
        raise chests.none_allowed(actor)
    if item is None:
        goods = _cargo(actor)
    else:
        actor.job.reserved = Counter(dict.fromkeys(members(actor.data, item), MAX_COUNT))
        await armour.take_off_what_is_lacking(actor, [ItemGoal(item, (count or 1) - moved.total())])
        held = actor.inventory.count(members(actor.data, item)) + moved.total()
        if held < (count or 1):
            raise Failure(Reason.NOT_HELD, item=item, count=held)
        left = ItemGoal(item, (count or held) - moved.total())
        goods = allot(actor.data, left, actor.inventory.counts())
    if goods:
        await chests.deposit(actor, goods, moved)


def _cargo(actor: Actor) -> Counter[str]:
    """All but what the bot works and lives by."""
    cargo, food = actor.inventory.counts(), _KEPT_FOOD
    for name, count in cargo.most_common():
        kind = actor.data.items.by_name.get(name)
        if kind and (kind.tool or name == "shield"):
            cargo[name] = 0
        elif kind and kind.food and not kind.food.harmful and not actor.world.peaceful:
            cargo[name], food = max(0, count - food), max(0, food - count)
    return +cargo
