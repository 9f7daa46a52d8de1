"""The few registry entries that a client needs in order to play here."""

from typing import Any

from aiplayer.sandbox.body.damage import CAUSES
from aiplayer.sandbox.dimensions import DIMENSIONS, NETHER, OVERWORLD
from aiplayer.sandbox.items.components import enchantment_ids
from aiplayer.sandbox.land.biomes import BIOMES
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.levels import Levels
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


def _dimension_type(levels: Levels, name: str) -> dict[str, Any]:
    min_y, height = levels.extent(name)
    return {
        "min_y": min_y,
        "height": height,
        "logical_height": min(height, DIMENSIONS[name].logical_height),
        "has_skylight": name == OVERWORLD,
        "has_ceiling": name == NETHER,
        "coordinate_scale": DIMENSIONS[name].scale,
    }


def registries(level: Level) -> Registries:
    return {
        "minecraft:dimension_type": {
            f"minecraft:{name}": _dimension_type(level.levels, name) for name in DIMENSIONS
        },
        "minecraft:worldgen/biome": {f"minecraft:{name}": _PLAINS for name in BIOMES},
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
