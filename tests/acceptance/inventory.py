"""A player's items, place and vitals, read from the server's answer to `data get entity`."""

import re
from collections import Counter

_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{}\[\]:,]|[^\s{}\[\]:,"']+""")
_IN_A_STACK = [None, "Inventory", None]  # the keys of the player, its list, and one entry there


def read_inventory(answer):
    """Counts by item. What lies inside a shulker box or a bundle is not counted."""
    counts, path, fields = Counter(), [], {}
    key, previous, listed = None, None, False
    for token in _TOKEN.findall(answer[max(0, answer.find("{")) :]):
        if token == ":":
            key = previous
        elif token in ("{", "["):
            path.append(key)
            key = None
        elif token in ("}", "]") and path:
            if path == _IN_A_STACK and "id" in fields:
                count = fields.get("count", fields.get("Count", "1"))  # renamed in 1.20.5
                counts[fields["id"].removeprefix("minecraft:")] += int(count.rstrip("b"))
                fields = {}
            listed |= path == _IN_A_STACK[:2]
            path.pop()
        elif key is not None:
            if path == _IN_A_STACK:
                fields[key] = token.strip("\"'")
            key = None
        previous = token
    if not listed:
        raise ValueError(f"The server showed no inventory: {answer[:200]!r}")
    return counts


def read_position(answer):
    parts = _field(answer, r"Pos: ?\[(.*?)\]").split(",")
    return tuple(float(part.strip().rstrip("d")) for part in parts)


def read_food(answer):
    return int(_field(answer, r"foodLevel: ?(\d+)"))


def read_health(answer):
    return float(_field(answer, r"Health: ?([\d.]+)"))


def _field(answer, pattern):
    if found := re.search(rf"\b{pattern}", answer, re.DOTALL):
        return found[1]
    raise ValueError(f"The server's answer lacks {pattern.partition(':')[0]}: {answer[:200]!r}")
