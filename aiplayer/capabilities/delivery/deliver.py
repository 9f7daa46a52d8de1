"""Getting what the owner is owed, and bringing it to them, in as many trips as it takes."""

import math
from collections import Counter
from contextlib import suppress

from aiplayer.capabilities.delivery.banking import obtain_and_bank
from aiplayer.capabilities.delivery.handover import hand_over
from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.capabilities.storage import banks, chests, more_chests, unloading
from aiplayer.jobs.recovery import Recovery, errand_for
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, goals_in, goods_for, members, shares
from aiplayer.planning.resolver.makings import makings
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import armour, carried, junk, stations
from aiplayer.skills.inventory.transfers import Fate
from aiplayer.skills.players.player_search import absence
from aiplayer.skills.stage import Stage
from aiplayer_world.ticks import MINUTE

WORKING_SLOTS = 8  # for tools, stations, fuel and rubble
_LEAST_LOAD = 4  # slots; a suit of armour is one trip
_WORTH_A_TRIP = 12  # slots; with fewer, and several trips to come, it first makes room
_WAIT_MINUTES = 5
_GLANCE_TICKS = 20
_MAKING_ROOM_TICKS = 200


async def deliver(actor: Actor, task: Task, recovery: Recovery) -> None:
    """Return once the goods are delivered (with no receiver: held), or raise Failure."""
    while owed := task.goods.owed(actor.data):
        task.goods.bringing = False
        if task.goods.held_only and not task.goods.new:
            await armour.take_off_what_is_lacking(actor, owed)
            await _fetch_what_is_banked(actor, task)
        if not task.goods.held_only:
            await _get_a_load(actor, task, recovery)
        elif not task.goods.in_hand(actor):
            raise _gone(actor, task, owed[0])
        elif not task.has_destination:
            raise Failure(Reason.OWNER_AWAY, actor.feet, cause="unseen")
        if not task.has_destination:
            await stations.pack_up(actor)
            return
        task.goods.bringing = True
        await deliver_what_is_held(actor, task, recovery)


async def _fetch_what_is_banked(actor: Actor, task: Task) -> None:
    """As far as the backpack falls short of a hand-over."""
    while True:
        got = shares(actor.data, task.goods.owed(actor.data), task.goods.in_hand(actor))
        short = (
            members(actor.data, goal.item) for goal, share in got if share.total() < goal.count
        )
        if not await banks.fetch_nearest(actor, dict.fromkeys(frozenset().union(*short), 1)):
            return


def _gone(actor: Actor, task: Task, goal: ItemGoal) -> Failure:
    """Why goods that it had for the receiver are no longer there."""
    dropped = {loss.item for loss in task.goods.losses if loss.fate is Fate.DIED}
    died = dropped & members(actor.data, goal.item)
    return Failure(Reason.DIED_WITH if died else Reason.NO_LONGER_HELD, item=goal.item)


async def deliver_what_is_held(actor: Actor, task: Task, recovery: Recovery) -> None:
    while True:
        await check_nothing_is_astray(actor, task)
        if not (goods := task.goods.in_hand(actor)):
            return
        actor.job.reserved = goods + task.goods.set_aside(actor.data)
        actor.job.drawn = task.goods.drawn
        given = task.goods.delivered.total()
        try:
            await stations.pack_up(actor)
            if task.goods.into_chest:
                with chests.among(actor, [*filter(None, [task.goods.chest])]):
                    await more_chests.store(actor, task, recovery, goods, task.goods.delivered)
            elif task.receiver:
                await _bring(actor, task, task.receiver, goods)
        except Failure as failure:
            task.last_failure = failure
            if failure.reason is Reason.NOT_TAKEN and not failure.facts["missed"]:
                await _give_them_time(actor, task, recovery, task.goods.delivered.total() > given)
            elif failure.reason is not Reason.ASTRAY:
                errand = errand_for(actor, recovery.remedy(failure, None), failure)
                if errand:  # blocks or a pickaxe, to get to the receiver
                    held = goals_in(task.goods.in_hand(actor))
                    await obtain(actor, task, [*held, *errand], recovery)


async def check_nothing_is_astray(actor: Actor, task: Task) -> None:
    """Goods that went astray are not replaced unasked: the next lot might go the same way."""
    if not task.goods.astray:
        return
    task.goods.bringing = True
    actor.doing(Stage.WAITING)
    if sender := task.sender:  # who must be there to hear of it
        await actor.until(lambda: actor.tracks.online(sender), _WAIT_MINUTES * MINUTE)
    raise Failure(Reason.ASTRAY, task.goods.astray[0].place.pos, task.goods.astray[0].item)


async def _get_a_load(actor: Actor, task: Task, recovery: Recovery) -> None:
    owed = task.goods.owed(actor.data)
    in_one = not task.has_destination
    if in_one or goods_for(actor.data, owed, task.goods.in_hand(actor)):
        await obtain(actor, task, owed, recovery)
        return
    cramped = (room := _room(actor, task)) < _WORTH_A_TRIP and _load(actor, owed, room) != owed
    if cramped and unloading.leaves_room_for(actor, task, {g.item: g.count for g in owed}):
        with suppress(Failure):  # smaller loads will do
            await unloading.unload(actor, task, recovery)
    load = _load(actor, owed, _room(actor, task))
    while True:
        try:
            await obtain_and_bank(actor, task, load, recovery)
            return
        except Failure as failure:
            # The ingredients may take far more room than what is made of them.
            if failure.reason is not Reason.FULL:
                raise
            if task.goods.in_hand(actor):
                return
            if await unloading.unload(actor, task, recovery):
                continue
            if sum(goal.count for goal in load) == 1:
                raise
            load = [ItemGoal(load[0].item, math.ceil(load[0].count / 2))]


def _room(actor: Actor, task: Task) -> int:
    """The slots that one trip's goods may fill. What is smelted gives up its own."""
    data = actor.data
    goods = frozenset().union(
        *(members(data, goal.item) for goal in task.goods.owed(data)),
        *(makings(data, item) for item, way in task.goods.new.items() if way == "cook"),
    )
    slots = actor.inventory.player.slots
    cleared = sum(
        stack.item not in goods for slot in junk.junk_slots(actor) if (stack := slots[slot])
    )
    begun = sum(stack.item in goods for stack in carried.stacks(actor))
    return max(_LEAST_LOAD, actor.inventory.free_slots() + cleared + begun - WORKING_SLOTS)


def _load(actor: Actor, owed: list[ItemGoal], slots: int) -> list[ItemGoal]:
    """As much of the goals as fills the slots, the first named first."""
    items, load = actor.data.items.by_name, []
    for goal in owed:
        size = min(items[item].stack_size for item in members(actor.data, goal.item))
        if count := min(goal.count, slots * size):
            load.append(ItemGoal(goal.item, count))
            slots -= math.ceil(count / size)
    return load


async def _bring(actor: Actor, task: Task, receiver: str, goods: Counter[str]) -> None:
    try:
        await hand_over(actor, receiver, task.receiver_position(actor), goods, task.goods.delivered)
    except Failure as failure:
        # An order from the terminal ends with the goods kept: nobody is expected back for them.
        if failure.facts.get("cause") != "unseen" or task.sender is None:
            raise
        await _wait_for(actor, task, receiver)
    else:
        task.goods.waited = 0


async def _wait_for(actor: Actor, task: Task, receiver: str) -> None:
    """They are told where the goods wait, and told again if they log in somewhere else."""
    actor.doing(Stage.WAITING, actor.feet)
    told = False
    while not actor.world.player(receiver):
        if (left := _WAIT_MINUTES * MINUTE - task.goods.waited) <= 0:
            raise Failure(Reason.OWNER_AWAY, actor.feet, cause=absence(actor, receiver))
        online = actor.tracks.online(receiver)
        if online and not told:
            minutes = math.ceil(left / MINUTE)
            actor.note("say", saying="waiting_at", place=actor.feet, minutes=minutes)
        told = online
        task.goods.waited += _GLANCE_TICKS
        await actor.pause(_GLANCE_TICKS)
        if not online and actor.tracks.online(receiver):  # they are listed before they are shown
            await actor.until(lambda: actor.world.player(receiver), _GLANCE_TICKS)


async def _give_them_time(actor: Actor, task: Task, recovery: Recovery, took_some: bool) -> None:
    """Someone with a full inventory may be emptying it. If not, an allowed chest gets the rest."""
    assert task.last_failure is not None
    try:
        if not took_some:
            recovery.remedy(task.last_failure, None)
    except Failure:
        if not (allowed := chests.shared(actor)):
            raise
        task.goods.into_chest, task.goods.handed = True, task.goods.delivered.copy()
        actor.note("say", saying="left_in_chest", place=allowed[0])
        return
    actor.note("say", saying="make_room")
    actor.doing(Stage.WAITING)
    await actor.pause(_MAKING_ROOM_TICKS)
