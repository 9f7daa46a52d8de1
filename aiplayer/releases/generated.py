"""Reads the `generated` folder that the game's data generator writes."""

import itertools
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from aiplayer.datagen.items import item_traits
from aiplayer.datagen.tags import Tags, flatten
from aiplayer.releases.advice import GENERATOR
from aiplayer.releases.recipes import read_recipe
from aiplayer.releases.report import LearningError, ReleaseReport, States
from aiplayer.releases.worldgen import is_land, names_placed

T = TypeVar("T")

MAX_FILE_BYTES = 64 << 20

_REGISTRIES = """block item entity_type menu mob_effect data_component_type particle_type attribute
    command_argument_type"""
_ITEMS = "reports/minecraft/components/item"
_DATA = "data/minecraft"
# What JSON of the wrong shape makes a reader raise.
_UNFIT = (LookupError, TypeError, ValueError, AttributeError, RecursionError)
_NAMES = TypeAdapter(list[str])


def read_generated(folder: Path) -> ReleaseReport:
    """`folder` is `generated` itself, or the folder in which the generator was run."""
    root = _find_root(folder)
    registries = _read(root / "reports/registries.json", _registries)
    blocks = _read(root / "reports/blocks.json", lambda raw: _blocks(raw, registries["block"]))
    components = {
        item: _read(root / _ITEMS / f"{item}.json", _components) for item in registries["item"]
    }
    items = frozenset(components)
    item_tags = _tags(root / _DATA / "tags/item", items)
    fast = any("cooking_fuel" in parts for parts in components.values())
    recipes = _read_all(
        root / _DATA / "recipe", lambda raw: read_recipe(raw, items, item_tags, fuel_has_speed=fast)
    )
    return ReleaseReport(
        registries=registries,
        packets=_read(root / "reports/packets.json", _packets),
        blocks=blocks,
        components=components,
        block_tags=_tags(root / _DATA / "tags/block", frozenset(blocks)),
        item_tags=item_tags,
        recipes=list(dict.fromkeys(filter(None, recipes.values()))),
        loot=_read_all(root / _DATA / "loot_table/blocks", lambda raw: sorted({*_loot(raw)})),
        generated=_generated(root / _DATA / "worldgen", frozenset(blocks)),
    )


def _generated(folder: Path, blocks: frozenset[str]) -> dict[str, bool]:
    """A folder that was trimmed to save room may lack these, and can still be played."""
    found: dict[str, bool] = {}
    for file in filter(is_land, _files(folder)):
        for name, ground in _read(folder / f"{file}.json", partial(names_placed, file)):
            if name in blocks:
                found[name] = ground or found.get(name, False)
    return found


def _find_root(folder: Path) -> Path:
    if not folder.is_dir():
        what = "is a file: unpack it, or run the generator" if folder.exists() else "does not exist"
        raise LearningError(f"{folder} {what}. The `generated` folder is made by `{GENERATOR}`.")
    root = folder / "generated" if (folder / "generated").is_dir() else folder
    if not (root / "reports").is_dir():
        raise LearningError(
            f"{root} has no `reports` folder. Name the `generated` folder made by `{GENERATOR}`."
        )
    return root


def _read(path: Path, reader: Callable[[Any], T]) -> T:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise LearningError(f"{path} is above 64 MiB, too large for the game's data.")
        return reader(json.loads(path.read_text(encoding="utf-8-sig").replace("minecraft:", "")))
    except FileNotFoundError:
        raise _partial(path) from None
    except OSError as error:
        raise LearningError(f"Cannot read {path}: {error.strerror}.") from None
    except _UNFIT as error:
        raise damaged(path, error) from None


def _read_all(folder: Path, reader: Callable[[Any], T]) -> dict[str, T]:
    files = _files(folder)
    if not files:
        raise _partial(folder)
    return {file: _read(folder / f"{file}.json", reader) for file in files}


def _files(folder: Path) -> list[str]:
    # A copy made on macOS has a hidden `._` file beside each real one.
    paths = sorted(folder.rglob("[!.]*.json"))
    return [path.relative_to(folder).with_suffix("").as_posix() for path in paths]


def _partial(path: Path) -> LearningError:
    return LearningError(
        f"{path} is missing: the folder is incomplete, or from before 26.1."
        f" Make it again with `{GENERATOR}`."
    )


def damaged(path: Path, error: Exception) -> LearningError:
    cause = f"it needs {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
    return LearningError(
        f"{path} is damaged, incomplete or in a form that aiplayer does not know ({cause[:100]})."
        " Run the generator again."
    )


def _by_id(entries: dict[str, Any]) -> list[str]:
    names = {entry["protocol_id"]: name for name, entry in entries.items()}
    if names.keys() != set(range(len(entries))):
        raise ValueError("its ids have a gap")
    return [names[number] for number in range(len(names))]


def _registries(raw: dict[str, Any]) -> dict[str, list[str]]:
    return {name: _by_id(raw[name]["entries"]) for name in _REGISTRIES.split()}


def _packets(raw: dict[str, Any]) -> dict[str, dict[str, list[str]]]:
    return {state: {way: _by_id(ids) for way, ids in ways.items()} for state, ways in raw.items()}


def _blocks(raw: dict[str, Any], names: list[str]) -> dict[str, States]:
    blocks, first = {}, 0
    for name in names:
        properties = dict(sorted(raw[name].get("properties", {}).items()))
        states = sorted(raw[name]["states"], key=lambda state: state["id"])
        expected = enumerate(itertools.product(*properties.values()), first)
        for state, (number, values) in zip(states, expected, strict=True):
            if (state["id"], *(state["properties"][k] for k in properties)) != (number, *values):
                raise ValueError(f"the states of {name} are out of order")
        [default] = [state["id"] - first for state in states if state.get("default")]
        blocks[name] = States(properties=tuple(properties.items()), default=default)
        first += len(states)
    return blocks


def _components(raw: dict[str, Any]) -> dict[str, Any]:
    components: dict[str, Any] = raw["components"]
    if components["max_stack_size"] < 1:
        raise ValueError("its stack size is below 1")
    item_traits("", components)  # here, a fault can still be laid to its file
    return components


def _tags(folder: Path, known: frozenset[str]) -> Tags:
    nested = _read_all(folder, lambda raw: {"values": _NAMES.validate_python(raw["values"])})
    try:
        return {tag: flatten(nested, tag) & known for tag in nested}
    except KeyError as error:
        raise _partial(folder / f"{error.args[0]}.json") from None
    except RecursionError as error:
        raise damaged(folder, error) from None


def _loot(node: Any) -> Iterator[str]:
    """Only the names are read, as the rest of the format changes from release to release."""
    if isinstance(node, dict):
        if node.get("type") == "item":
            yield str(node["name"])
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _loot(child)
