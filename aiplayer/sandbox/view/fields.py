"""Values as packets carry them. A dict holds the keys of every version; the codec picks."""

import math
from typing import Any

from aiplayer.sandbox.body.damage import CAUSES
from aiplayer.sandbox.items.components import CONTAINER, as_components, as_tags
from aiplayer_protocol.features import Features
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos, Vec
from aiplayer_world.inventory import Stack


def xyz(point: Vec | Pos) -> dict[str, Any]:
    return {"x": point[0], "y": point[1], "z": point[2]}


def pos_of(location: dict[str, int]) -> Pos:
    return location["x"], location["y"], location["z"]


def velocity(speed: Vec, features: Features) -> dict[str, Any]:
    if features.packed_velocity:
        return xyz(speed)
    return {
        axis: int(max(-3.9, min(part, 3.9)) * 8000) for axis, part in zip("xyz", speed, strict=True)
    }


def as_received(speed: Vec, features: Features) -> Vec:
    """A velocity after its rounding on the wire, which can decide whether a small one counts."""
    if features.packed_velocity:
        steps = 16383 / (math.ceil(max(map(abs, speed))) or 1)
        x, y, z = (round(part * steps) / steps for part in speed)
    else:
        x, y, z = (part / 8000 for part in velocity(speed, features).values())
    return x, y, z


def angle_byte(degrees: float) -> int:
    return (int(degrees * 256 / 360) + 128) % 256 - 128


def slot(data: GameData, stack: Stack | None) -> dict[str, Any]:
    if stack is None:
        return {"present": False, "itemCount": 0}
    components = as_components(data, stack)
    for component in (each for each in components if each["type"] == CONTAINER):
        gap = None if Features.of(data.protocol).item_templates else slot(data, None)
        component["data"] = {"contents": [slot(data, s) if s else gap for s in component["data"]]}
    return {
        "present": True,
        "itemId": data.items.by_name[stack.item].id,
        "itemCount": stack.count,
        "nbtData": as_tags(data, stack),
        "addedComponentCount": len(components),
        "removedComponentCount": 0,
        "components": components,
        "removeComponents": [],
    }


def metadata(
    data: GameData, entity_id: int, kind: str, **fields: tuple[str, Any]
) -> dict[str, Any]:
    """Each field is given by its name in the game, with its type on the wire and its value."""
    entries = [
        {"key": data.entities.key(kind, field), "type": wire_type, "value": value}
        for field, (wire_type, value) in fields.items()
    ]
    return {"entityId": entity_id, "metadata": entries}


def damage_event(entity_id: int, cause: str, by: int | None) -> dict[str, Any]:
    source = 0 if by is None else by + 1
    return {
        "entityId": entity_id,
        "sourceTypeId": list(CAUSES).index(cause),
        "sourceCauseId": source,
        "sourceDirectId": source,
        "sourcePosition": None,
    }
