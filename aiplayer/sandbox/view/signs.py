"""A sign's words as packets carry them."""

import json
from typing import Any

from aiplayer.sandbox.items.displays import LINES, Lines
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.view.fields import xyz
from aiplayer_protocol.features import Features
from aiplayer_protocol.nbt import Byte
from aiplayer_world.geometry import Pos

_SIGN, _HANGING_SIGN = 7, 8  # in the game's registry of block entity types


def block_entity(level: Level, pos: Pos, features: Features) -> dict[str, Any]:
    """The fields of an entry in a chunk packet, and of a packet of its own."""
    kind = _HANGING_SIGN if level.terrain.name(pos).endswith("hanging_sign") else _SIGN
    front, back = (_messages(lines, features) for lines in level.displays.signs[pos])
    tags = {"front_text": _side(front), "back_text": _side(back), "is_waxed": Byte(0)}
    within = xyz((pos[0] & 15, pos[1], pos[2] & 15))
    return {**within, "type": kind, "location": xyz(pos), "action": kind, "nbtData": tags}


def _messages(lines: Lines, features: Features) -> list[str]:
    padded = [*lines, *[""] * (LINES - len(lines))]
    if features.nbt_sign_text:
        return padded
    return [json.dumps({"text": line}, ensure_ascii=False) for line in padded]


def _side(messages: list[str]) -> dict[str, Any]:
    return {"messages": messages, "color": "black", "has_glowing_text": Byte(0)}
