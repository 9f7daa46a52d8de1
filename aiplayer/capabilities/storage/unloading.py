"""Storing and going on: emptying a backpack that has filled with what the order is not for."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from aiplayer.capabilities.storage import chests, containers, more_chests, shelving
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, junk, ownership, stations

_KEPT = Counter(torch=64, coal=16, stick=16, crafting_table=1, furnace=1, water_bucket=1, arrow=64)
_FOOD_KEPT = 64
_CHEST_SLOTS, _FOR_OTHER_STOCKS = 27, 8
_BLOCKS_KEPT = 64  # to pillar and bridge with


def _surplus(actor: Actor, task: Task) -> Counter[str]:
    """What could go into a chest now. It has a use for none of it, and none is on loan."""
    goods = shelving.cargo(actor, _FOOD_KEPT) - (actor.job.reserved | actor.ordered) - _KEPT
    for item in task.goods.with_makings(actor.data):
        del goods[item]
    for item in [it for it in goods if task.standing and junk.is_junk(actor.data, it)]:
        del goods[item]  # round after round, the seed of a field would fill any chest
    for variant in ownership.borrowed(actor):
        if carried.is_gear(actor, variant):
            del goods[variant.item]
    if blocks := junk.scaffolding(actor):
        goods[max(blocks, key=blocks.__getitem__)] -= _BLOCKS_KEPT
    return +goods


def leaves_room_for(actor: Actor, task: Task, goods: Mapping[str, int]) -> bool:
    """Whether the chests would take these too, as far as is known. The owner may have no room."""
    free = -_FOR_OTHER_STOCKS * task.standing
    for pos in chests.shared(actor):
        held = _slots(actor, chests.contents(actor, pos) or {})
        free += _CHEST_SLOTS * len(containers.halves(actor, pos)) - held
    return free >= _slots(actor, _surplus(actor, task)) + _slots(actor, goods)


def _slots(actor: Actor, counts: Mapping[str, int]) -> int:
    """Each kind with components, and each family, counts as one."""
    kinds = actor.data.items.by_name
    return sum(ceil(n / kinds[key].stack_size) if key in kinds else 1 for key, n in counts.items())


async def unload(actor: Actor, task: Task, recovery: Recovery) -> bool:
    """False if that frees no slot. A chest that the order names is kept for its goods."""
    others = [pos for pos in chests.shared(actor) if pos != task.goods.chest]
    goods, free, stored = _surplus(actor, task), actor.inventory.free_slots(), Counter[str]()
    if not others or actor.landmarks.hauls:  # what it carries for a sort has its own way back
        return False
    if not any(stack.count <= goods[stack.item] for stack in carried.stacks(actor)):
        return False
    await stations.pack_up(actor)
    try:
        with chests.among(actor, others if task.goods.chest else ()):
            await more_chests.store(actor, task, recovery, goods, stored)
    finally:
        if +stored:
            actor.note("say", saying="unloaded", goods=dict(stored.most_common()))
    return actor.inventory.free_slots() > free
