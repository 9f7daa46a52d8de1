"""Words in both languages, from a TOML file: `name.en = "..."` and `name.zh = "..."`.

Its tables are `replies`, `reasons` (why a job failed), `stages` (what the bot is doing) and
`facts` (the causes, modes and dimensions that a reply may name). A capability's file also has its
share of the `help` reply, and the `orders`, `parts` and `hints` of planning/parser/rules.py.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Phrases = dict[str, dict[str, str]]  # by name, then by language


@cache
def read_texts(package: str, name: str = "texts") -> dict[str, Any]:
    file = files(package) / f"{name}.toml"
    try:
        return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    except tomllib.TOMLDecodeError as mistake:
        raise ValueError(f"{file}: {mistake}") from None
