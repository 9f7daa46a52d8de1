"""Unfinished orders, open transfers and furnace loads as entries of the memory, and back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from aiplayer.jobs.registry import Registry
from aiplayer.jobs.task import Task
from aiplayer.memory import kinds
from aiplayer.memory.redaction import Redactor
from aiplayer.planning.goals import ItemGoal, exists
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer, TransferKind
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Location, Pos
from aiplayer_world.landmarks import Cooking
from aiplayer_world.ticks import SECOND

_TIME_LEFT = 30 * SECOND  # a guess for a load from an earlier visit: all that a campfire takes
# The fields that an order's goods and their stored form have alike.
_PLAIN = ("into_chest", "chest", "held_only", "all_there_is", "tool")
_TALLIES = ("delivered", "handed", "withdrawn", "drawn")
_TERMS = ("ticks_left", "until_told", "finishing", "held")  # of the task itself
_OF_A_TRANSFER = ("item", "key", "count", "held", "player", "stored", "by_cursor", "arrived")


def order_of(task: Task, redactor: Redactor, *, paused: bool) -> kinds.StoredOrder:
    seen, goods = task.receiver_seen, task.goods
    return kinds.StoredOrder.model_validate(
        {
            "text": redactor.text(task.text),
            "sender": task.sender,
            "language": task.language,
            "goals": [(goal.item, goal.count) for goal in goods.goals],
            "keep": [(goal.item, goal.count) for goal in goods.keep],
            "new": goods.new,
            "old": None if goods.old is None else +goods.old,
            "actions": [job.model_dump(mode="json") for job in task.jobs],
            "later": [order_of(step, redactor, paused=False) for step in task.later],
            "actions_done": task.jobs_done,
            "progress": task.progress.to_json(),
            "receiver_seen": seen and seen.pos,
            "receiver_dimension": seen.dimension if seen else task.dimension,
            "paused": paused,
            "dimension": task.dimension,
            "slain": +task.slain,
            "loads": sorted(task.loads),
            "astray": _stored(goods.astray),
            "losses": _stored(goods.losses),
            **{name: getattr(task, name) for name in _TERMS},
            **{name: getattr(goods, name) for name in _PLAIN},
            **{name: +getattr(goods, name) for name in _TALLIES},
        }
    )


def resume(task: Task, order: kinds.StoredOrder, data: GameData, registry: Registry) -> bool:
    """False, with the task unchanged, if this release and version cannot carry the order out."""
    try:
        jobs = tuple(registry.all_jobs[it["action"]].model_validate(it) for it in order.actions)
    except (KeyError, TypeError, ValueError):
        return False
    goals = [item for item, _ in (*order.goals, *order.keep)]
    items = [*goals, *filter(None, (each.get("item") for each in order.actions))]
    if not (items or jobs) or not all(exists(data, item) for item in items):
        return False
    try:
        present = next(iter(jobs[order.actions_done :]), None)
        task.progress.restore(order.progress, present, registry.all_jobs)
    except (KeyError, ValueError):
        return False
    task.later = [_step_from(step, data, registry) for step in order.later]
    goods = task.goods
    goods.goals = tuple(ItemGoal(*goal) for goal in order.goals)
    goods.keep = tuple(ItemGoal(*goal) for goal in order.keep)
    goods.new = {item: way for item, way in order.new.items() if item in goals}
    goods.old = None if order.old is None else Counter(order.old)
    task.jobs, task.jobs_done = jobs, order.actions_done
    task.dimension, task.slain = order.dimension, Counter(order.slain)
    goods.astray, goods.losses = _losses(order.astray), _losses(order.losses)
    for name in _TERMS:
        setattr(task, name, getattr(order, name))
    for name in _PLAIN:
        setattr(goods, name, getattr(order, name))
    for name in _TALLIES:  # in place, as open transfers credit them
        getattr(goods, name).clear()
        getattr(goods, name).update(getattr(order, name))
    task.receiver_seen = order.receiver_seen and Location(
        order.receiver_dimension, order.receiver_seen
    )
    task.loads = {Location(*each) for each in order.loads}
    if order.cooking:  # 0.1.0 stored every load with every order
        wanted = goods.with_makings(data)
        task.loads |= {Location(order.dimension, e.at) for e in order.cooking if e.item in wanted}
    return True


def _step_from(stored: kinds.StoredOrder, data: GameData, registry: Registry) -> Task:
    step = Task(0, stored.sender, stored.language, stored.text, dimension=stored.dimension)
    step.planned = resume(step, stored, data, registry)
    return step


def stored_transfer(transfer: Transfer, order_key: str | None) -> kinds.StoredTransfer:
    counts = _credits(transfer.order) if isinstance(transfer.order, Task) else {}
    tallies = (name for name, tally in counts.items() if tally is transfer.credit)
    return kinds.StoredTransfer.model_validate(
        {
            "move": transfer.move.value,
            "order": order_key,
            **_stored_place(transfer.place),
            "credit": next(tallies, None),
            "losses": _stored(transfer.losses),
            **{name: getattr(transfer, name) for name in _OF_A_TRANSFER},
        }
    )


def transfer_from(stored: kinds.StoredTransfer, task: Task | None) -> Transfer:
    alike = {name: getattr(stored, name) for name in _OF_A_TRANSFER}
    transfer = Transfer(TransferKind(stored.move), place=_place(stored), **alike)
    transfer.order, transfer.losses = task, tuple(_losses(stored.losses))
    if task and stored.credit:
        transfer.credit = _credits(task).get(stored.credit, transfer.credit)
    return transfer


def _credits(task: Task) -> dict[str, Counter[str]]:
    return {"delivered": task.goods.delivered, **task.progress.tallies()}


def load_of(pos: Pos, cooking: Cooking) -> kinds.StoredLoad:
    return kinds.StoredLoad(
        at=pos, item=cooking.item, count=cooking.count, loaded=dict(cooking.loaded)
    )


def reclaim_loads(actor: Actor, dimension: str, loads: Iterable[kinds.StoredLoad]) -> None:
    """Or the bot would take what it left in its own furnace for somebody else's."""
    ready_at = actor.world.tick + _TIME_LEFT
    for load in loads:
        if all(item in actor.data.items.by_name for item in (load.item, *load.loaded)):
            actor.atlas.of(dimension).loads.setdefault(
                load.at, Cooking(load.item, load.count, ready_at, load.loaded)
            )


def _stored(losses: Iterable[Loss]) -> list[dict[str, Any]]:
    return [asdict(loss) | {"fate": loss.fate.value} | _stored_place(loss.place) for loss in losses]


def _losses(stored: Iterable[kinds.StoredLoss]) -> list[Loss]:
    return [Loss(s.item, s.count, _place(s), Fate(s.fate), s.by, s.watched) for s in stored]


def _stored_place(place: Location) -> dict[str, Any]:
    return {"dimension": place.dimension, "place": place.pos}


def _place(stored: kinds.StoredLoss | kinds.StoredTransfer) -> Location:
    return Location(stored.dimension, stored.place)
