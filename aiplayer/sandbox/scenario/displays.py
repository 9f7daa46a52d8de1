"""Signs and item frames, from their tags in a command or in a saved world."""

from typing import Any

from aiplayer.sandbox.items.displays import LINES, Frame, Lines, Writing
from aiplayer.sandbox.scenario import stacks
from aiplayer.sandbox.scenario.reader import whole
from aiplayer_world.geometry import Face, Vec, block_at
from aiplayer_world.inventory import Stack

_OLD_LINES = tuple(f"text{number + 1}" for number in range(LINES))  # up to 1.19.4


def writing(tags: dict[str, Any], before: Writing = ((), ())) -> Writing:
    """A side that the tags say nothing of stays as it was."""
    front, back = before
    if not tags.keys().isdisjoint(_OLD_LINES):
        front = tuple(stacks.text(tags.get(line, "")) for line in _OLD_LINES)
    return _side(tags, "front_text", front), _side(tags, "back_text", back)


def _side(tags: dict[str, Any], side: str, before: Lines) -> Lines:
    if (messages := stacks.compound(tags.get(side, {}), side).get("messages")) is None:
        return before
    if len(stacks.listed(messages, "messages")) > LINES:
        raise ValueError(f"a sign has {LINES} lines on each side")
    return tuple(map(stacks.text, messages))


def frame(kind: str, position: Vec, tags: dict[str, Any], item: Stack | None) -> Frame:
    facing = Face(whole(tags.get("facing", Face.SOUTH), "Facing", 0, len(Face) - 1))
    return Frame(kind, block_at(position), facing, item, bool(tags.get("fixed")))
