"""What players have left in a saved world: the items in containers, signs and item frames."""

from contextlib import suppress
from typing import Any, NamedTuple

from aiplayer.sandbox.items.displays import FRAMES, Frame, Writing
from aiplayer.sandbox.scenario import displays, stacks
from aiplayer.sandbox.scenario.reader import bare
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack


class Belongings(NamedTuple):
    stores: dict[Pos, dict[int, Stack]]  # by slot
    signs: dict[Pos, Writing]
    frames: list[Frame]


def belongings(block_entities: list[Any], entities: list[Any], data: GameData) -> Belongings:
    """A chest that has yet to be filled from its loot table has no items."""
    found = Belongings({}, {}, [])
    for tags in map(_as_in_a_command, block_entities):
        pos = tags["x"], tags["y"], tags["z"]
        slots = {each.get("slot", 0): _stack(each, data) for each in tags.get("items", ())}
        if held := {slot: stack for slot, stack in slots.items() if stack}:
            found.stores[pos] = held
        with suppress(ValueError):  # more words than the sandbox keeps
            if any(writing := displays.writing(tags)):
                found.signs[pos] = writing
    for tags in (_as_in_a_command(each) for each in entities if bare(each["id"]) in FRAMES):
        x, y, z = map(float, tags["pos"])
        item = _stack(tags.get("item", {}), data)
        found.frames.append(displays.frame(bare(tags["id"]), (x, y, z), tags, item))
    return found


def _as_in_a_command(value: Any) -> Any:
    if isinstance(value, dict):
        return {bare(key): _as_in_a_command(each) for key, each in value.items()}
    return [_as_in_a_command(each) for each in value] if isinstance(value, list) else value


def _stack(saved: dict[str, Any], data: GameData) -> Stack | None:
    """Less the components that the sandbox lacks. None if this version has no such item."""
    tags = dict(saved.get("tag", {}))
    tags |= tags.pop("display", {})
    kept: dict[str, Any] = {"id": saved.get("id"), "count": saved.get("count", 1)}
    stack = _read(kept, data)
    for part, entries in (("tag", tags), ("components", saved.get("components", {}))):
        for name, value in entries.items():
            fuller = kept | {part: {**kept.get(part, {}), name: value}}
            if better := _read(fuller, data):
                kept, stack = fuller, better
    return stack


def _read(saved: dict[str, Any], data: GameData) -> Stack | None:
    with suppress(ValueError):
        return stacks.saved_item(saved, data)
    return None
