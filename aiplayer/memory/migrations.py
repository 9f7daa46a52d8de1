"""Bringing a database of an earlier schema up to date. Each step is one transaction's work."""

import json
import sqlite3
from collections.abc import Callable


def _to_schema_2(db: sqlite3.Connection) -> None:
    """How far an order's present action has got becomes the progress of its job."""
    orders = db.execute("SELECT id, scope, value FROM entries WHERE kind = 'order'").fetchall()
    for number, scope, value in orders:
        try:
            order = json.loads(value)
            progress = {"moved": order.pop("moved", {}), "slain": order.get("slain", {})}
            if house := order.pop("house", None):
                dimension = scope.split(" ")[3]
                progress |= {"corner": [dimension, house["corner"]], "front": house["front"]}
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # it could not be read before either, and is left as it is
        order["progress"] = {"": progress}
        db.execute("UPDATE entries SET value = ? WHERE id = ?", (json.dumps(order), number))


STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {2: _to_schema_2}  # by the schema reached
