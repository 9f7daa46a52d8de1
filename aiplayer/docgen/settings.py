"""The settings, from their model. Each key's meaning is the docstring under it."""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise

from pydantic import BaseModel

from aiplayer.docgen.markdown import allowed, code, table
from aiplayer.settings import BOT_KEYS, Settings
from aiplayer.settings.toml_file import MOST_BOTS


def text() -> str:
    keys = ", ".join(map(code, BOT_KEYS))
    return (
        f"{table(('Key', 'Default', 'Values', 'Meaning'), _rows())}\n"
        f"A file may list up to {MOST_BOTS} [bots](../guide/several-bots.md). Each table may set\n"
        f"{keys}.\n"
    )


def _rows() -> Iterator[tuple[str, str, str, str]]:
    meanings = _meanings()
    schemas = Settings.model_json_schema()["properties"]
    for key, field in Settings.model_fields.items():
        if key not in meanings:
            raise ValueError(f"The setting {key} needs a docstring under it.")
        default = None if field.default_factory else field.default  # it differs by machine
        if isinstance(default, BaseModel):
            yield code(key), "", "", meanings[key]
            yield from ((code(f"{key}.{name}"), code(value), "", "") for name, value in default)
        else:
            shown = "" if default in (None, ()) else code(default)
            yield code(key), shown, allowed(schemas[key]), meanings[key]


def _meanings() -> dict[str, str]:
    """Read here, as pydantic's `use_attribute_docstrings` would parse the file at every start."""
    definition = ast.parse(inspect.getsource(Settings)).body[0]
    found = {}
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(meaning))):
                found[key] = meaning
    return found
