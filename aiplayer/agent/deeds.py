"""The skills behind each action of the manifest. Each may be begun again after an interruption."""

from collections import Counter
from typing import assert_never

from aiplayer.capabilities.building import house, placing
from aiplayer.capabilities.delivery.deliver import take_off_what_is_lacking
from aiplayer.capabilities.hunting import hunt
from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.capabilities.sleep import beds
from aiplayer.capabilities.storage import chests
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task, allot, goals_in
from aiplayer.planning import actions
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import stations
from aiplayer.skills.players import following
from aiplayer.skills.routine import Stopped
from aiplayer_world.geometry import Pos, block_at

_KEPT_FOOD = 16
_ANSWER_TICKS = 20


async def do(actor: Actor, task: Task, recovery: Recovery, action: actions.Action) -> None:
    """Leaves what there is to tell in `task.reports`, once the server has confirmed it."""
    match action:
        case actions.Getting():
            await obtain(actor, task, [action.goal], recovery)
        case actions.WithdrawChest():
            await _withdraw(actor, task, ItemGoal(action.item, action.count))
        case actions.DepositChest():
            await _deposit(actor, task, action)
        case actions.TakeFromOwner():
            await _accept(actor, task, action)
        case actions.PlaceBlock():
            await _place(actor, task, recovery, action)
        case actions.Build():
            await _build(actor, task, recovery, action.size)
        case actions.Attack():
            while (slain := _slain(actor, task, action.mob)) < action.count:
                await hunt.attack(actor, action.mob, action.count - slain)
                await actor.pause()
            task.report("slain", mob=action.mob, count=slain)
        case actions.MoveNear():
            spot = action.at or actor.landmarks.places.get(action.place or "")
            if spot is None:
                raise Failure(Reason.UNKNOWN_PLACE, name=action.place)
            task.report("arrived", place=await following.go_to(actor, spot))
        case actions.Sleep():
            await _sleep(actor, task)
        case actions.Follow() | actions.ReturnToOwner():
            await following.come(actor, _owner(task), task.receiver_seen)
            task.report("following" if isinstance(action, actions.Follow) else "back")
        case _:
            assert_never(action)


def _owner(task: Task) -> str:
    if task.receiver is None:
        raise Failure(Reason.NO_OWNER)
    return task.receiver


def _slain(actor: Actor, task: Task, mob: str) -> int:
    return sum(count for kind, count in task.slain.items() if hunt.is_meant(actor.data, kind, mob))


async def _sleep(actor: Actor, task: Task) -> None:
    try:
        await beds.sleep(actor, block_at(task.receiver_seen) if task.receiver_seen else None)
    except Failure as failure:
        if failure.reason is Reason.NEEDS and task.last_failure is None:
            actor.note("say", saying="making_a_bed")
        raise
    task.report("slept")


async def _accept(actor: Actor, task: Task, action: actions.TakeFromOwner) -> None:
    wanted = members(actor.data, action.item) if action.item else task.moved
    short = action.count - sum(task.moved[item] for item in wanted)
    goal = ItemGoal(action.item, short) if action.item and short > 0 else None
    before = actor.inventory.counts()
    try:
        if short > 0 or following.gifts(actor, _owner(task)):
            await following.accept(actor, _owner(task), goal)
    except Failure as failure:
        if failure.reason is not Reason.NO_GIFT or not task.moved:
            raise
    finally:
        task.moved += actor.inventory.counts() - before
    task.report("taken", goals=goals_in(task.moved))


async def _place(actor: Actor, task: Task, recovery: Recovery, action: actions.PlaceBlock) -> None:
    if task.spot:  # it was broken in on, maybe between the click and the server's answer
        await actor.until(lambda: _standing(actor, task.spot, action.item), _ANSWER_TICKS)
    if item := _standing(actor, task.spot, action.item):
        task.report("placed", item=item, place=task.spot)
        return
    await obtain(actor, task, [ItemGoal(action.item, 1)], recovery)
    await stations.pack_up(actor)
    (item,) = allot(actor.data, ItemGoal(action.item, 1), actor.inventory.counts())
    try:
        at = await placing.place_block(actor, item, action.at or task.spot, task.receiver)
    except Stopped:
        task.spot = actor.target if actor.stage is Stage.BUILDING else task.spot
        raise
    task.report("placed", item=item, place=at)


def _standing(actor: Actor, spot: Pos | None, wanted: str) -> str | None:
    """The item, of those wanted, whose block stands there."""
    block = actor.terrain.name(spot).replace("wall_", "") if spot else None
    kinds = actor.data.items.by_name
    found = (item for item in members(actor.data, wanted) if block and kinds[item].block == block)
    return min(found, default=None)


async def _withdraw(actor: Actor, task: Task, goal: ItemGoal) -> None:
    stale = chests.allowed(actor)[::-1]  # the owner may have filled one since it was seen
    if not stale:
        raise Failure(Reason.NO_CHEST)
    unopened: Failure | None = None
    while (short := goal.count - task.moved.total()) > 0:
        if step := _withdrawal(actor, ItemGoal(goal.item, short)):
            with tolerating(
                Reason.NOT_IN_CHEST
            ):  # it is remembered anew, and another may have some
                await chests.withdraw(actor, step, task.moved)
        elif stale:
            try:
                await chests.look_into(actor, chest := stale.pop())
            except Failure as failure:
                lost_way = failure.reason in (*NO_WAY, Reason.OUT_OF_SIGHT)
                unopened = Failure(Reason.CHEST_UNREACHED, chest) if lost_way else failure
        elif task.all_there_is and +task.moved:
            found = ItemGoal(goal.item, task.moved.total())
            task.goals = tuple(found if each == goal else each for each in task.goals)
            return
        elif unopened:  # the goods may well be in that one
            raise unopened
        else:
            raise Failure(Reason.NOT_IN_CHEST, item=goal.item, count=task.moved.total())


def _withdrawal(actor: Actor, goal: ItemGoal) -> Step | None:
    for chest, contents in chests.known(actor).items():
        for item, count in allot(actor.data, goal, Counter(contents)).items():
            return Step("withdraw", item, count, chest=chest)
    return None


async def _deposit(actor: Actor, task: Task, action: actions.DepositChest) -> None:
    if not chests.allowed(actor):
        raise Failure(Reason.NO_CHEST)
    if action.item is None:
        goods = _cargo(actor)
    else:
        actor.reserved = Counter(dict.fromkeys(members(actor.data, action.item), MAX_COUNT))
        await take_off_what_is_lacking(
            actor, [ItemGoal(action.item, (action.count or 1) - task.moved.total())]
        )
        held = actor.inventory.count(members(actor.data, action.item)) + task.moved.total()
        if held < (action.count or 1):
            raise Failure(Reason.NOT_HELD, item=action.item, count=held)
        left = ItemGoal(action.item, (action.count or held) - task.moved.total())
        goods = allot(actor.data, left, actor.inventory.counts())
    if goods:
        await chests.deposit(actor, goods, task.moved)
    task.report("stored" if +task.moved else "nothing_to_store", goods=task.moved)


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


async def _build(actor: Actor, task: Task, recovery: Recovery, size: int) -> None:
    if task.house is None:
        task.house = await house.choose(
            actor, size, task.receiver_seen or actor.world.motion.position
        )
        actor.note("say", saying="site", place=task.house.door)
    await obtain(actor, task, house.materials(actor, task.house), recovery)
    await stations.pack_up(actor)
    await house.build(actor, task.house)
    task.report("built", size=size, place=task.house.door)
