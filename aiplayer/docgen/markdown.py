"""Tables, and JSON Schema in words."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Schema = Mapping[str, Any]


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    top, *rest = (f"| {' | '.join(map(_cell, row))} |\n" for row in (head, *rows))
    return f"{top}{'|---' * len(head)}|\n{''.join(rest)}"


def code(value: object) -> str:
    return f"`{json.dumps(value) if isinstance(value, bool) else value}`"


def allowed(field: Schema) -> str:
    """A field's choices or its range, if it has either."""
    for kind in field.get("anyOf", [field]):
        if "enum" in kind:
            return ", ".join(map(code, kind["enum"]))
        if "maximum" in kind and "minimum" in kind:
            return f"{kind['minimum']:,} to {kind['maximum']:,}"
        if "maximum" in kind:
            return f"up to {kind['maximum']:,}"
    return ""


def parameters(schema: Schema) -> str:
    """As "`item` (required), `count` (1 to 64; default `1`)"."""
    listed = []
    for name, field in schema["properties"].items():
        notes = ["required" if name in schema.get("required", ()) else "", allowed(field)]
        if field.get("default") is not None:
            notes.append(f"default {code(field['default'])}")
        said = "; ".join(filter(None, notes))
        listed.append(f"`{name}` ({said})" if said else f"`{name}`")
    return ", ".join(listed)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")
