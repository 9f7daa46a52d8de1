"""The few registry entries that a client needs in order to play here."""

from typing import Any

from aiplayer.sandbox.body.damage import CAUSES
from aiplayer.sandbox.items.components import enchantment_ids
from aiplayer.sandbox.level import Level
from aiplayer_protocol.nbt import Float

Registries = dict[str, dict[str, dict[str, Any]]]

# Name: translation key and its arguments. Ids are positions, and differ from vanilla's, as a
# data pack's may.
_CHAT_TYPES = {
    "chat": ("chat.type.text", ["sender", "content"]),
    "msg_command_incoming": ("commands.message.display.incoming", ["sender", "content"]),
    "msg_command_outgoing": ("commands.message.display.outgoing", ["target", "content"]),
}
_NARRATION = {"translation_key": "chat.type.text.narrate", "parameters": ["sender", "content"]}
_PLAINS = {
    "has_precipitation": True,
    "temperature": Float(0.8),
    "downfall": Float(0.4),
    "effects": {"water_color": 0x3F76E4},
}


def chat_type_id(name: str) -> int:
    return list(_CHAT_TYPES).index(name)


def registries(level: Level) -> Registries:
    dimension = {
        "min_y": level.terrain.min_y,
        "height": level.terrain.height,
        "logical_height": level.terrain.height,
        "has_skylight": level.dimension == "overworld",
        "has_ceiling": level.dimension == "the_nether",
        "coordinate_scale": 1.0,
    }
    return {
        "minecraft:dimension_type": {f"minecraft:{level.dimension}": dimension},
        "minecraft:worldgen/biome": {"minecraft:plains": _PLAINS, "minecraft:deep_dark": _PLAINS},
        "minecraft:damage_type": {
            f"minecraft:{cause.damage_type}": {
                "message_id": key.split(".")[0],
                "exhaustion": Float(cause.exhaustion),
                "scaling": "when_caused_by_living_non_player",
            }
            for key, cause in CAUSES.items()
        },
        "minecraft:chat_type": {
            f"minecraft:{name}": {
                "chat": {"translation_key": key, "parameters": parameters},
                "narration": _NARRATION,
            }
            for name, (key, parameters) in _CHAT_TYPES.items()
        },
    }


def enchantments(level: Level) -> Registries:
    """A registry from 1.21 on. Its order gives the ids, and is vanilla's."""
    entries = {
        f"minecraft:{name}": {"description": {"translate": f"enchantment.minecraft.{name}"}}
        for name in enchantment_ids(level.data)
    }
    return {"minecraft:enchantment": entries}


def as_packets(tables: Registries) -> list[dict[str, Any]]:
    """One registry_data packet for each registry."""
    return [
        {"id": name, "entries": [{"key": key, "value": value} for key, value in entries.items()]}
        for name, entries in tables.items()
    ]


def as_codec(tables: Registries) -> dict[str, Any]:
    """All in one compound, for versions that send it in the login packet."""
    return {
        name: {
            "type": name,
            "value": [
                {"name": key, "id": index, "element": value}
                for index, (key, value) in enumerate(entries.items())
            ],
        }
        for name, entries in tables.items()
    }
