"""Unfinished orders, open transfers and furnace loads as entries of the memory, and back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from aiplayer.jobs.task import Task
from aiplayer.memory import kinds
from aiplayer.memory.redaction import Redactor
from aiplayer.planning.actions import MANIFEST
from aiplayer.planning.goals import ItemGoal, exists
from aiplayer.skills.actor import Actor, Cooking
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer, TransferKind
from aiplayer_pathfinding.sites.houses import House
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Face, Pos, block_at, foot_of
from aiplayer_world.ticks import SECOND

_TIME_LEFT = 30 * SECOND  # a guess for a load from an earlier visit: all that a campfire takes
# The fields that a task and its stored form have alike.
_PLAIN = ("into_chest", "held_only", "all_there_is", "actions_done")
_TALLIES = ("delivered", "handed", "withdrawn", "moved", "slain")
_OF_A_TRANSFER = ("item", "count", "place", "held", "player", "stored", "by_cursor", "arrived")


def order_of(task: Task, redactor: Redactor) -> kinds.StoredOrder:
    house = task.house
    return kinds.StoredOrder.model_validate(
        {
            "text": redactor.text(task.text),
            "sender": task.sender,
            "language": task.language,
            "goals": [(goal.item, goal.count) for goal in task.goals],
            "keep": [(goal.item, goal.count) for goal in task.keep],
            "new": task.new,
            "old": None if task.old is None else +task.old,
            "actions": [action.model_dump(mode="json") for action in task.actions],
            "house": house and {"corner": house.corner, "size": house.size, "front": house.front},
            "receiver_seen": task.receiver_seen and block_at(task.receiver_seen),
            "astray": _stored(task.astray),
            "losses": _stored(task.losses),
            **{name: getattr(task, name) for name in _PLAIN},
            **{name: +getattr(task, name) for name in _TALLIES},
        }
    )


def resume(task: Task, order: kinds.StoredOrder, data: GameData) -> bool:
    """False, with the task unchanged, if this release and version cannot carry the order out."""
    try:
        actions = tuple(MANIFEST[each["action"]].model_validate(each) for each in order.actions)
    except (KeyError, TypeError, ValueError):
        return False
    goals = [item for item, _ in (*order.goals, *order.keep)]
    items = [*goals, *filter(None, (each.get("item") for each in order.actions))]
    if not (items or actions) or not all(exists(data, item) for item in items):
        return False
    task.goals = tuple(ItemGoal(*goal) for goal in order.goals)
    task.keep = tuple(ItemGoal(*goal) for goal in order.keep)
    task.new = {item: way for item, way in order.new.items() if item in goals}
    task.old = None if order.old is None else Counter(order.old)
    task.actions = actions
    task.astray, task.losses = _losses(order.astray), _losses(order.losses)
    for name in _PLAIN:
        setattr(task, name, getattr(order, name))
    for name in _TALLIES:  # in place, as open transfers credit them
        getattr(task, name).clear()
        getattr(task, name).update(getattr(order, name))
    task.receiver_seen = order.receiver_seen and foot_of(order.receiver_seen)
    if site := order.house:
        task.house = House(site.corner, site.size, Face(site.front))
    return True


def stored_transfer(transfer: Transfer, order_key: str | None) -> kinds.StoredTransfer:
    tallies = (name for name in _TALLIES if getattr(transfer.order, name, None) is transfer.credit)
    return kinds.StoredTransfer.model_validate(
        {
            "move": transfer.move.value,
            "order": order_key,
            "credit": next(tallies, None),
            "losses": _stored(transfer.losses),
            **{name: getattr(transfer, name) for name in _OF_A_TRANSFER},
        }
    )


def transfer_from(stored: kinds.StoredTransfer, task: Task | None) -> Transfer:
    transfer = Transfer(
        TransferKind(stored.move), **{n: getattr(stored, n) for n in _OF_A_TRANSFER}
    )
    transfer.order, transfer.losses = task, tuple(_losses(stored.losses))
    if task and stored.credit:
        transfer.credit = getattr(task, stored.credit)
    return transfer


def load_of(pos: Pos, cooking: Cooking) -> kinds.StoredLoad:
    return kinds.StoredLoad(
        at=pos, item=cooking.item, count=cooking.count, loaded=dict(cooking.loaded)
    )


def reclaim_loads(actor: Actor, loads: Iterable[kinds.StoredLoad]) -> None:
    """Or the bot would take what it left in its own furnace for somebody else's."""
    ready_at = actor.world.tick + _TIME_LEFT
    for load in loads:
        if all(item in actor.data.items.by_name for item in (load.item, *load.loaded)):
            actor.cooking.setdefault(load.at, Cooking(load.item, load.count, ready_at, load.loaded))


def _stored(losses: Iterable[Loss]) -> list[dict[str, Any]]:
    return [asdict(loss) | {"fate": loss.fate.value} for loss in losses]


def _losses(stored: Iterable[kinds.StoredLoss]) -> list[Loss]:
    return [Loss(s.item, s.count, s.place, Fate(s.fate), s.by, s.watched) for s in stored]
