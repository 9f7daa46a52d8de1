"""Landmarks and unfinished orders as entries of the memory, and back."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from aiplayer.agent.task import Task
from aiplayer.memory import kinds
from aiplayer.memory.discretion import Discretion
from aiplayer.memory.store import Entry
from aiplayer.planning.actions import MANIFEST
from aiplayer.planning.goals import Goal, exists
from aiplayer.skills.actor import Actor, Cooking
from pathfinding.houses import House
from world.gamedata import GameData
from world.geometry import Face, Pos, block_at, foot_of
from world.landmarks import Landmarks, Mine
from world.ticks import SECOND

Values = dict[tuple[str, str], Any]  # by kind and key

_BY_POSITION = ("chest", "station", "mine", "zone", "claim", "danger", "permit", "build")
_TIME_LEFT = 30 * SECOND  # a guess for a load from an earlier visit: all that a campfire takes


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
        "permit": marks.permits,
        "build": marks.builds,
    }
    values: Values = {("place", name): pos for name, pos in marks.places.items()}
    for kind, table in tables.items():
        values |= {(kind, "{} {} {}".format(*pos)): value for pos, value in table.items()}
    return values


def restore(marks: Landmarks, entries: Iterable[Entry], bot: str) -> None:
    for _, _, kind, key, value in entries:
        if kind == "place":
            marks.places[key] = value
        elif kind in _BY_POSITION and (kind != "station" or value[1] == bot):
            with suppress(ValueError):  # a key that was edited by hand
                _table(marks, kind)[_position(key)] = _landmark(kind, value)


def copy_entry(source: Landmarks, target: Landmarks, kind: str, key: str) -> None:
    """One entry, or its absence. In place, as skills and solvers hold on to the tables."""
    name, table = key if kind == "place" else _position(key), _table(source, kind)
    if name in table:
        _table(target, kind)[name] = table[name]
    else:
        _table(target, kind).pop(name, None)


def _table(marks: Landmarks, kind: str) -> dict[Any, Any]:
    table: dict[Any, Any] = getattr(marks, f"{kind}s")
    return table


def _position(key: str) -> Pos:
    x, y, z = map(int, key.split())
    return x, y, z


def _landmark(kind: str, value: Any) -> Any:
    if kind == "mine":
        return Mine(value.ore, value.trail)
    return value[0] if kind == "station" else value


def order_of(task: Task, discretion: Discretion, cooking: Mapping[Pos, Cooking]) -> kinds.Order:
    house = task.house
    return kinds.Order.model_validate(
        {
            "text": discretion.text(task.text),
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
            "cooking": [
                {"at": pos, "item": load.item, "count": load.count, "loaded": load.loaded}
                for pos, load in cooking.items()
            ],
        }
    )


def reclaim_loads(actor: Actor, order: kinds.Order) -> None:
    """Or the bot would take what it left in its own furnace for somebody else's."""
    ready_at = actor.world.tick + _TIME_LEFT
    for load in order.cooking:
        if all(item in actor.data.items.by_name for item in (load.item, *load.loaded)):
            actor.cooking.setdefault(load.at, Cooking(load.item, load.count, ready_at, load.loaded))


def resume(task: Task, order: kinds.Order, data: GameData) -> bool:
    """False, with the task unchanged, if this release and version cannot carry the order out."""
    try:
        actions = tuple(MANIFEST[each["action"]].model_validate(each) for each in order.actions)
    except (KeyError, TypeError, ValueError):
        return False
    items = [item for item, _ in (*order.goals, *order.keep)]
    items += filter(None, (each.get("item") for each in order.actions))
    if not (items or actions) or not all(exists(data, item) for item in items):
        return False
    task.goals = tuple(Goal(*goal) for goal in order.goals)
    task.keep = tuple(Goal(*goal) for goal in order.keep)
    task.actions = actions
    task.into_chest, task.actions_done = order.into_chest, order.actions_done
    task.delivered, task.moved = Counter(order.delivered), Counter(order.moved)
    task.slain = Counter(order.slain)
    task.receiver_seen = order.receiver_seen and foot_of(order.receiver_seen)
    if site := order.house:
        task.house = House(site.corner, site.size, Face(site.front))
    return True
