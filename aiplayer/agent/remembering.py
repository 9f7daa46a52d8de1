"""Landmarks and unfinished orders as entries of the memory, and back."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from aiplayer.agent.task import Task
from aiplayer.memory import kinds
from aiplayer.memory.store import Entry
from aiplayer.planning.actions import MANIFEST
from aiplayer.planning.goals import Goal
from pathfinding.houses import House
from world.geometry import Face, Pos, block_at, foot_of
from world.landmarks import Landmarks, Mine

Values = dict[tuple[str, str], Any]  # by kind and key

_BY_POSITION = ("chest", "station", "mine", "zone", "claim", "danger")
LANDMARK_KINDS = ("place", *_BY_POSITION)


def values_of(marks: Landmarks, bot: str) -> Values:
    tables: dict[str, dict[Pos, Any]] = {
        "chest": {pos: held and dict(held) for pos, held in marks.chests.items()},
        "station": {pos: (block, bot) for pos, block in marks.stations.items()},
        "mine": {
            pos: kinds.Mine.model_construct(ore=mine.ore, trail=mine.trail)
            for pos, mine in marks.mines.items()
        },
        "zone": marks.zones,
        "claim": marks.claims,
        "danger": marks.dangers,
    }
    values: Values = {("place", name): pos for name, pos in marks.places.items()}
    for kind, table in tables.items():
        values |= {(kind, "{} {} {}".format(*pos)): value for pos, value in table.items()}
    return values


def restore(marks: Landmarks, entries: Iterable[Entry], bot: str) -> None:
    """In place, as skills and solvers hold on to the tables."""
    tables: dict[str, dict[Any, Any]] = {
        kind: getattr(marks, f"{kind}s") for kind in LANDMARK_KINDS
    }
    for table in tables.values():
        table.clear()
    for _, _, kind, key, value in entries:
        if kind == "place":
            marks.places[key] = value
        elif kind in _BY_POSITION and (kind != "station" or value[1] == bot):
            with suppress(ValueError):  # a key that was edited by hand
                x, y, z = map(int, key.split())
                tables[kind][x, y, z] = _landmark(kind, value)


def _landmark(kind: str, value: Any) -> Any:
    if kind == "mine":
        return Mine(value.ore, value.trail)
    return value[0] if kind == "station" else value


def order_of(task: Task) -> kinds.Order:
    house = task.house
    return kinds.Order.model_validate(
        {
            "text": task.text,
            "sender": task.sender,
            "language": task.language,
            "goals": [(goal.item, goal.count) for goal in task.goals],
            "keep": [(goal.item, goal.count) for goal in task.keep],
            "actions": [action.model_dump(mode="json") for action in task.actions],
            "into_chest": task.into_chest,
            "delivered": +task.delivered,
            "actions_done": task.actions_done,
            "moved": +task.moved,
            "slain": +task.slain,
            "house": house and {"corner": house.corner, "size": house.size, "front": house.front},
            "receiver_seen": task.receiver_seen and block_at(task.receiver_seen),
        }
    )


def resume(task: Task, order: kinds.Order) -> None:
    """Raises KeyError or ValueError for an order that this release cannot carry out."""
    task.goals = tuple(Goal(*goal) for goal in order.goals)
    task.keep = tuple(Goal(*goal) for goal in order.keep)
    task.actions = tuple(MANIFEST[each["action"]].model_validate(each) for each in order.actions)
    task.into_chest, task.actions_done = order.into_chest, order.actions_done
    task.delivered, task.moved = Counter(order.delivered), Counter(order.moved)
    task.slain = Counter(order.slain)
    task.receiver_seen = order.receiver_seen and foot_of(order.receiver_seen)
    if site := order.house:
        task.house = House(site.corner, site.size, Face(site.front))
