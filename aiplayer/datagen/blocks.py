"""Blocks: states and collision shapes from minecraft-data, physical traits from Minestom."""

import math
from collections.abc import Hashable
from typing import Any, TypeVar

from aiplayer.datagen import unlisted
from aiplayer.datagen.sources import PinnedRelease, Sources

Layout = tuple[tuple[str, tuple[str, ...]], ...]
Row = TypeVar("Row", bound=Hashable)

_FALLING = ("sand", "red_sand", "gravel", "suspicious_sand", "suspicious_gravel", "dragon_egg")
_FALLING_SUFFIXES = ("_concrete_powder", "anvil")
_TRAITS = {
    "friction": ("friction", 0.6),
    "speed_factor": ("speedFactor", 1.0),
    "jump_factor": ("jumpFactor", 1.0),
    "replaceable": ("replaceable", False),
}


def number_in(pool: dict[Row, int], row: Row) -> int:
    """The row's place in a pool of distinct rows, to which it is added if it is new."""
    return pool.setdefault(row, len(pool))


def compile_blocks(sources: Sources, release: PinnedRelease) -> dict[str, Any]:
    details = sources.minestom(release, "blocks")
    collision = unlisted.table(sources, release, "blockCollisionShapes")
    layouts: dict[Layout, int] = {}
    shapes: dict[tuple[tuple[float, ...], ...], int] = {}
    shape_runs: dict[tuple[int, ...], int] = {}
    rows = []
    for block in sorted(unlisted.table(sources, release, "blocks"), key=lambda block: block["id"]):
        name = block["name"]
        layout = tuple((s["name"], _values(s, details[name])) for s in block["states"])
        run = collision["blocks"][name]
        if isinstance(run, int):
            run = [run] * math.prod(len(values) for _, values in layout)
        boxes = [collision["shapes"][str(shape)] for shape in run]
        run = tuple(number_in(shapes, tuple(tuple(map(float, b)) for b in s)) for s in boxes)
        default = block["defaultState"] - block["minStateId"]
        traits = _traits(block, details[name])
        rows.append([name, number_in(layouts, layout), default, number_in(shape_runs, run), traits])
    return {
        "blocks": rows,
        "layouts": list(layouts),
        "shapes": list(shapes),
        "shape_runs": list(shape_runs),
    }


def _values(state: dict[str, Any], details: dict[str, Any]) -> tuple[str, ...]:
    if state["type"] == "bool":
        return "true", "false"
    # For 1.18.2 minecraft-data only counts the values of a number, and some do not start at 0.
    values = state.get("values") or details["properties"][state["name"]]
    return tuple(str(value).lower() for value in values)


def _traits(block: dict[str, Any], details: dict[str, Any]) -> dict[str, Any]:
    """The fields of a BlockType that differ from its defaults."""
    traits = {"hardness": details["hardness"]}
    if details.get("requiresTool", "harvestTools" in block):
        traits["requires_tool"] = True
    for trait, (key, default) in _TRAITS.items():
        if details.get(key, default) != default:
            traits[trait] = details[key]
    if block["name"] in _FALLING or block["name"].endswith(_FALLING_SUFFIXES):
        traits["falls"] = True
    return traits
