"""`setblock`, `fill` and `data merge`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.blocks import filling
from aiplayer.sandbox.items.containers import slot_count
from aiplayer.sandbox.items.displays import is_sign
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.mobs.birth import Birth, check_birth
from aiplayer.sandbox.scenario import displays, places, stacks
from aiplayer.sandbox.scenario.reader import Reader, bare, whole
from aiplayer.sandbox.scenario.source import Source
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack
from aiplayer_world.terrain import States

MOST_BLOCKS = 256**3
MOST_COLUMNS = 64**2
MOST_DESTROYED = 32_768  # each may become a dropped item

_MODES = ("replace", "keep", "destroy", "strict")
_AIR = ("air", "cave_air", "void_air")


def setblock(reader: Reader, source: Source) -> Callable[[], None]:
    pos = places.cell(reader, source)
    return _filler(reader, source.level, pos, pos, _MODES)


def fill(reader: Reader, source: Source) -> Callable[[], None]:
    corners = places.cell(reader, source), places.cell(reader, source)
    (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(*corners, strict=True))
    if ((x1 >> 4) - (x0 >> 4) + 1) * ((z1 >> 4) - (z0 >> 4) + 1) > MOST_COLUMNS:
        raise ValueError(f"a fill reaches into at most {MOST_COLUMNS:,} chunks")
    modes = (*_MODES, "hollow", "outline")
    return _filler(reader, source.level, (x0, y0, z0), (x1, y1, z1), modes)


def data_merge(reader: Reader, source: Source) -> Callable[[], None]:
    """Of a block's data, only the words of a sign."""
    level = source.level
    reader.choice(("merge",), "form of data")
    reader.choice(("block",), "kind of holder")
    pos, tags = places.cell(reader, source), reader.tags()
    if not any(displays.writing(tags)):
        raise ValueError('only a sign can be changed, as by {front_text:{messages:["a","","",""]}}')

    def run() -> None:
        level.load_around(pos)
        level.displays.write(pos, displays.writing(tags, level.displays.signs.get(pos, ((), ()))))

    return run


def _filler(
    reader: Reader, level: Level, low: Pos, high: Pos, modes: tuple[str, ...]
) -> Callable[[], None]:
    data, blocks = level.data, level.data.blocks
    state = places.block(reader, data)
    tags = reader.tags()
    contents = _contents(tags, blocks.name(state), data)
    writing = displays.writing(tags) if is_sign(blocks.name(state)) else None
    spawns = _spawned(tags, level) if blocks.name(state) == "spawner" else None
    mode = "replace" if reader.done else reader.choice(modes, "mode")
    replaced = blocks.mask(_AIR) if mode == "keep" else np.ones(len(blocks.type_of), np.bool_)
    if mode == "replace" and not reader.done:
        replaced = places.block_filter(reader, data)
        mode = mode if reader.done else reader.choice(modes[2:], "mode")
    size = math.prod(b - a + 1 for a, b in zip(low, high, strict=True))
    if size > (most := MOST_DESTROYED if mode == "destroy" else MOST_BLOCKS):
        raise ValueError(f"this fill has {size:,} blocks, and the most is {most:,}")

    def recipe(old: States, shell: NDArray[np.bool_]) -> States:
        inside = old if mode == "outline" else blocks.air if mode == "hollow" else state
        return np.where(replaced[old], np.where(shell, state, inside), old).astype(np.uint16)

    def run() -> None:
        placed = filling.fill(level, low, high, recipe, destroy=mode == "destroy")
        if low == high and replaced[state] and level.terrain.get(*low) == state:
            placed = [low]  # It takes the items even if it stood there already.
        for pos in placed:
            if spawns is not None:
                level.mobs.spawners.set(pos, spawns)
            if writing:
                level.displays.write(pos, writing)
            for index, stack in contents.items():
                level.containers.replace(pos, index, stack)

    return run


def _spawned(tags: dict[str, Any], level: Level) -> str:
    """The kind of mob in a spawner's `{SpawnData:{entity:{id:"zombie"}}}`, or nothing."""
    spawn_data = stacks.compound(tags.get("spawndata", {}), "SpawnData")
    kind = bare(stacks.compound(spawn_data.get("entity", {}), "entity").get("id", ""))
    if kind and not check_birth(Birth(kind, (0, 0, 0)), False, "normal", level.data).monster:
        raise ValueError(f"a spawner makes only monsters here, and no {kind}")
    return kind


def _contents(tags: dict[str, Any], block: str, data: GameData) -> dict[int, Stack]:
    """By slot. As in the game, other tags that mean nothing here are passed over."""
    found = {}
    for saved in stacks.listed(tags.get("items", []), "Items"):
        if not (slots := slot_count(block)):
            raise ValueError(f"a {block} holds no items here")
        stack = stacks.saved_item(saved, data)
        found[whole(saved.get("slot", 0), "Slot", 0, slots - 1)] = stack
    return found
