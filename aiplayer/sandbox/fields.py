"""Values as packets carry them. A dict holds the keys of every version; the codec picks."""

from typing import Any

from protocol.features import Features
from world.gamedata import GameData
from world.geometry import Pos, Vec
from world.inventory import Stack

_WATER: dict[str, Any] = {
    "type": "potion_contents",
    "data": {"potionId": 0, "customColor": None, "customEffects": [], "customName": None},
}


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


def angle_byte(degrees: float) -> int:
    return (int(degrees * 256 / 360) + 128) % 256 - 128


def slot(data: GameData, stack: Stack | None) -> dict[str, Any]:
    if stack is None:
        return {"present": False, "itemCount": 0}
    item = data.items.by_name[stack.item]
    components = [{"type": "damage", "data": stack.damage}] if stack.damage else []
    tags: dict[str, Any] | None = {"Damage": stack.damage} if item.durability else None
    if stack.item == "potion":  # Nothing is brewed here.
        components, tags = [_WATER], {"Potion": "minecraft:water"}
    return {
        "present": True,
        "itemId": item.id,
        "itemCount": stack.count,
        "nbtData": tags,
        "addedComponentCount": len(components),
        "removedComponentCount": 0,
        "components": components,
        "removeComponents": [],
    }


def metadata(entity_id: int, key: int, kind: str, value: Any) -> dict[str, Any]:
    return {"entityId": entity_id, "metadata": [{"key": key, "type": kind, "value": value}]}
