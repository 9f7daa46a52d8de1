"""Putting away what an order names."""

from collections import Counter
from itertools import islice

from aiplayer.capabilities.storage import chests, more_chests, shelving, withdrawals
from aiplayer.capabilities.storage.item_classes import chooser
from aiplayer.capabilities.storage.jobs import DepositChest, Deposited
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, allot, members
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import armour, carried, kit


async def deposit(bot: JobContext, job: DepositChest, state: Deposited) -> None:
    actor, moved = bot.actor, state.moved
    if not chests.allowed(actor):
        raise chests.none_allowed(actor)
    if job.chests and (job.item or job.group) and chests.shared(actor):  # no ender chest
        held = any(job.takes(actor.data, item) for item in kit.counts(actor))
        state.from_chests |= not (held or +moved)
    if state.from_chests:
        await _bring_over(bot, job, moved)
    if job.item:
        goods = await _named(actor, job, job.item, moved)
    else:
        goods = _chosen(actor, job)
    if goods:
        await more_chests.store(actor, bot.task, bot.recovery, goods, moved)


async def _bring_over(bot: JobContext, job: DepositChest, moved: Counter[str]) -> None:
    """From the other allowed chests into the one that is named, load by load."""
    actor = bot.actor
    others = [pos for pos in chests.allowed(actor, actor.job.serving) if pos not in job.chests]

    def due(stock: Counter[str]) -> Counter[str]:
        wanted = Counter({item: n for item, n in stock.items() if job.takes(actor.data, item)})
        return Counter(islice(wanted.elements(), job.count and job.count - moved.total()))

    with chests.among(actor, others):
        await chests.look_round(actor, others)
    while others:
        if goods := due(actor.inventory.counts()):
            await more_chests.store(actor, bot.task, bot.recovery, goods, moved)
        with chests.among(actor, others):
            drawn, slots = Counter[str](), actor.inventory.free_slots() or 1
            await withdrawals.draw_plain(actor, due(chests.stock(actor)), drawn, slots)
        if not +drawn:
            break
    if job.count and 0 < moved.total() < job.count:
        raise Failure(Reason.NOT_IN_CHEST, item=job.item, count=moved.total())


async def _named(actor: Actor, job: DepositChest, item: str, moved: Counter[str]) -> Counter[str]:
    wanted = chooser(actor.data, [item, None if job.count else job.or_item], job.but)
    actor.job.reserved = Counter(dict.fromkeys(members(actor.data, item), MAX_COUNT))
    await armour.take_off_what_is_lacking(actor, [ItemGoal(item, (job.count or 1) - moved.total())])
    held = Counter({name: n for name, n in actor.inventory.counts().items() if wanted(name)})
    if (count := held.total() + moved.total()) < (job.count or 1):
        raise Failure(Reason.NOT_HELD, item=item, count=count)
    return allot(actor.data, ItemGoal(item, job.count - moved.total()), held) if job.count else held


def _chosen(actor: Actor, job: DepositChest) -> Counter[str]:
    """An owner who says which gear to keep wants all the rest put away."""
    wanted = chooser(actor.data, [job.group], job.but)
    kit = (stack for stack in carried.stacks(actor) if carried.is_gear(actor, stack))
    literal = job.group or not all(wanted(stack.item) for stack in kit)
    held = actor.inventory.counts() if literal else shelving.cargo(actor)
    return Counter({item: count for item, count in held.items() if wanted(item)})


async def book_a_chestful(bot: JobContext, item: str) -> None:
    """Make it the task's goods: as many of the item as the nearest chest has room for."""
    actor, goods = bot.actor, bot.task.goods
    chest, items = chests.nearest(actor), members(actor.data, item)
    size = min(actor.data.items.of(each).stack_size for each in items)
    async with chests.opened(actor, chest) as window:
        stacks = chests.stacks_in(window)
        room = size * (len(chests.own_slots(window)) - len(stacks))
    if len(items) == 1:
        room += sum(size - stack.count for stack in stacks if stack.item == item and stack.plain)
    if room <= 0:
        raise Failure(Reason.CHEST_FULL, chest)
    goods.into_chest, goods.chest = True, chest
    goods.book(actor, ItemGoal(item, room))
