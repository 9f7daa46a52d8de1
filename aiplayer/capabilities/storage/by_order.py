"""Taking out and putting away what an order names, across all allowed chests."""

from collections import Counter

from aiplayer.capabilities.storage import chests
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, allot, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import armour

_KEPT_FOOD = 16


async def withdraw(actor: Actor, task: Task, goal: ItemGoal, moved: Counter[str]) -> None:
    stale = chests.allowed(actor)[::-1]  # the owner may have filled one since it was seen
    if not stale:
        raise chests.none_allowed(actor)
    unopened: Failure | None = None
    while (short := goal.count - moved.total()) > 0:
        if step := _withdrawal(actor, ItemGoal(goal.item, short)):
            with tolerating(Reason.NOT_IN_CHEST):  # it is remembered anew; another may have some
                await chests.withdraw(actor, step, moved)
        elif stale:
            try:
                await chests.look_into(actor, chest := stale.pop())
            except Failure as failure:
                lost_way = failure.reason in (*NO_WAY, Reason.OUT_OF_SIGHT)
                unopened = Failure(Reason.CHEST_UNREACHED, chest) if lost_way else failure
        elif task.goods.all_there_is and +moved:
            found = ItemGoal(goal.item, moved.total())
            task.goods.goals = tuple(found if each == goal else each for each in task.goods.goals)
            return
        elif unopened:  # the goods may well be in that one
            raise unopened
        else:
            raise Failure(Reason.NOT_IN_CHEST, item=goal.item, count=moved.total())


def _withdrawal(actor: Actor, goal: ItemGoal) -> Step | None:
    for chest, contents in chests.known(actor).items():
        for item, count in allot(actor.data, goal, Counter(contents)).items():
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
        if kind and kind.tool:
            cargo[name] = 0
        elif kind and kind.food and not kind.food.harmful and not actor.world.peaceful:
            cargo[name], food = max(0, count - food), max(0, food - count)
    return +cargo
