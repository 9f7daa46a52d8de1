"""Bringing a database of an earlier schema up to date. Each step is one transaction's work."""

import json
import sqlite3
from collections.abc import Callable
from itertools import count
from typing import Any

from aiplayer.memory.scopes import WorldScope

# An entry with such a flaw could not be read before either, and is left as it is.
_FLAWS = (ValueError, LookupError, TypeError, AttributeError)


def _to_schema_2(db: sqlite3.Connection) -> None:
    """Orders and transfers pass from their dimension to its world, and name the dimension."""
    query = "SELECT id, scope, key, value FROM entries WHERE kind = ? ORDER BY id"
    keys: dict[tuple[str, str, str], str] = {}  # the new, by kind, old scope and old key
    for kind in ("order", "transfer"):
        for number, scope, key, text in db.execute(query, (kind,)).fetchall():
            if (old := WorldScope.read(scope)) is None or old.dimension is None:
                continue
            try:
                value = json.loads(text)
                _name_the_dimension(value, old.dimension)
                if kind == "order":
                    _gather_the_progress(value, old.dimension)
                else:
                    value["order"] = keys.get(("order", scope, value.get("order")))
            except _FLAWS:
                continue
            world = str(old.within(None))
            keys[kind, scope, key] = _free_key(db, world, kind, key)
            db.execute(
                "UPDATE entries SET scope = ?, key = ?, value = ? WHERE id = ?",
                (world, keys[kind, scope, key], json.dumps(value), number),
            )


def _name_the_dimension(work: dict[str, Any], dimension: str) -> None:
    for each in (work, *work.get("astray", ()), *work.get("losses", ())):
        each["dimension"] = dimension
    if "receiver_seen" in work:
        work["receiver_dimension"] = dimension


def _gather_the_progress(order: dict[str, Any], dimension: str) -> None:
    """How far the present action has got becomes the progress of its job."""
    progress = {"moved": order.pop("moved", {}), "slain": order.get("slain", {})}
    if house := order.pop("house", None):
        progress |= {"corner": [dimension, house["corner"]], "front": house["front"]}
    order["progress"] = {"": progress}


def _free_key(db: sqlite3.Connection, scope: str, kind: str, key: str) -> str:
    """Each dimension had numbers of its own."""
    rows = db.execute("SELECT key FROM entries WHERE scope = ? AND kind = ?", (scope, kind))
    taken, bot = {each for (each,) in rows}, key.rpartition(" ")[0]
    free = (other for number in count(1) if (other := f"{bot} {number}") not in taken)
    return next(free) if key in taken else key


STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {2: _to_schema_2}  # by the schema reached
