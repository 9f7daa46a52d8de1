"""Entries as an owner reads and corrects them."""

import json
import re
import unicodedata
from typing import Any

from pydantic import ValidationError

from aiplayer.memory.kinds import shape
from aiplayer.memory.store import Entry

MAX_VALUE_LENGTH = 100_000
# The fields that are shown. The first is the one that a single word corrects.
_GIST = {
    "mine": ("ore",),
    "skill": ("ticks", "goal"),
    "review": ("cause", "change"),
    "lesson": ("status", "advice"),
}
_NUMBERS = re.compile(r"\(?-?\d{1,9}([\s,]+-?\d{1,9})*\)?")


def brief(entry: Entry, most: int) -> str:
    """The entry in one line, its value cut to `most` characters."""
    value = entry.to_json()["value"]
    if entry.kind == "order":
        return f"#{entry.id} order: {value['text'][:most]}"
    if entry.kind in _GIST:
        value = [value[field] for field in _GIST[entry.kind]]
    return f"#{entry.id} {entry.kind} {entry.key}".rstrip() + f": {shortened(_flat(value), most)}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _flat(value: Any) -> str:
    """As JSON without its brackets and quotes. Those within a text, as in a stack's key, stay."""
    if isinstance(value, dict):
        return ", ".join(f"{_flat(key)}: {_flat(each)}" for key, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_flat, value))
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)[1:-1].replace('\\"', '"')
    return "?" if value is None else json.dumps(value)


def corrected(entry: Entry, text: str) -> Any:
    """The value that `text` gives: numbers as in "10 64 -3", JSON, or a word. Or ValueError."""
    if len(text) > MAX_VALUE_LENGTH:
        raise ValueError(f"a value has at most {MAX_VALUE_LENGTH} characters")
    text = unicodedata.normalize("NFKC", text.encode("utf-8", "ignore").decode("utf-8")).strip()
    if _NUMBERS.fullmatch(text):
        numbers = [int(number) for number in re.findall(r"-?\d+", text)]
        text = json.dumps(numbers if len(numbers) > 1 else numbers[0])
    elif not text.startswith(("{", "[", '"', "null")):
        text = json.dumps(text)
    if entry.kind in _GIST and not text.startswith("{"):
        others = entry.to_json()["value"]
        del others[field := _GIST[entry.kind][0]]
        text = f'{{"{field}": {text}, {json.dumps(others)[1:]}'
    try:
        return shape(entry.kind).validate_json(text)
    except ValidationError as error:
        raise ValueError(error.errors()[0]["msg"]) from None
