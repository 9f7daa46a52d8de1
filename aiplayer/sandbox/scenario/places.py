"""Positions and blocks, as commands give them."""

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.scenario.reader import Reader, in_this_version, known, number, shown
from aiplayer.sandbox.scenario.source import Source
from aiplayer_world.border import FURTHEST
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos, Vec, block_at


def coordinate(text: str, origin: float, centred: bool = False) -> float:
    # Facing south, as a function does, `^` counts along the same axes as `~`.
    relative = text[0] in "~^"
    value = number(text[1:] or "0") if relative else number(text)
    if value is None:
        raise ValueError(f"expected a coordinate, not {shown(text)}")
    if relative:
        return origin + value
    return value + 0.5 if centred and isinstance(value, int) else value


def point(reader: Reader, source: Source) -> Vec:
    """A whole x or z means the middle of that block."""
    with reader.rewriting() as numbers:
        for axis, origin in enumerate(source.origin):
            text = reader.word("three coordinates")
            numbers.append(float(coordinate(text, origin, centred=axis != 1)))
    x, y, z = numbers
    if max(abs(x), abs(y), abs(z)) >= FURTHEST:
        raise ValueError(f"{x:.0f} {y:.0f} {z:.0f} is beyond the world border")
    return x, y, z


def column(reader: Reader, source: Source) -> tuple[float, float]:
    """An x and a z. A whole one means the middle of that block."""
    with reader.rewriting() as numbers:
        for origin in source.origin[::2]:
            numbers.append(float(coordinate(reader.word("an x and a z"), origin, centred=True)))
    x, z = numbers
    if max(abs(x), abs(z)) > FURTHEST:
        raise ValueError(f"{x:.0f} {z:.0f} is beyond the edge of the world")
    return x, z


def cell(reader: Reader, source: Source) -> Pos:
    with reader.rewriting() as numbers:
        numbers += (pos := block_at(point(reader, source)))
    terrain = source.level.terrain
    top = terrain.min_y + terrain.height - 1
    if not terrain.min_y <= pos[1] <= top:
        raise ValueError(f"y must be from {terrain.min_y} to {top}, not {pos[1]}")
    return pos


def block(reader: Reader, data: GameData) -> int:
    name = _block_name(reader.identifier("a block"), data)
    return data.blocks.state(name, **_properties(reader, data, [name]))


def block_filter(reader: Reader, data: GameData) -> NDArray[np.bool_]:
    """By state: whether it is that block, or has that `#tag`, with the properties named."""
    name = reader.identifier("a block")
    if name.startswith("#"):
        names = list(data.block_tags[known(name[1:], data.block_tags, "block tag")])
    else:
        names = [_block_name(name, data)]
    matches = data.blocks.mask(names)
    for key, value in _properties(reader, data, names).items():
        matches &= data.blocks.where(key, value)
    return matches


def _block_name(name: str, data: GameData) -> str:
    if name == "unloaded":
        raise ValueError("unknown block 'unloaded'")
    return in_this_version(name, data.blocks.by_name, "block")


def _properties(reader: Reader, data: GameData, names: list[str]) -> dict[str, str]:
    allowed: dict[str, dict[str, None]] = {}
    for key, values in (each for name in names for each in data.blocks.by_name[name].properties):
        allowed.setdefault(key, {}).update(dict.fromkeys(values))
    found = {}
    for key in reader.pairs():
        if key not in allowed:
            has = f"only {', '.join(allowed)}" if allowed else "nor any other"
            raise ValueError(f"{names[0]} has no property {shown(key)}, {has}")
        found[key] = known(str(reader.value()).lower(), allowed[key], key)
    return found
