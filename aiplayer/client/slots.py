"""A slot on the wire becomes a stack: NBT up to 1.20.4, components after."""

from typing import Any

from aiplayer.client.registries import Registries, bare
from aiplayer_protocol.errors import ProtocolError
from aiplayer_world.inventory import Stack

# Ordinary play adds these to an item; anything else makes it somebody's special one.
_PLAIN_TAGS = frozenset({"Damage", "Enchantments", "RepairCost"})
_PLAIN_COMPONENTS = frozenset({"damage", "enchantments", "repair_cost"})
_VIA_PREFIX = "VV|"


def read_slot(slot: dict[str, Any], registries: Registries) -> Stack | None:
    count = slot.get("itemCount", 0)
    if count <= 0 or slot["itemId"] == 0:
        return None
    types, number = registries.data.items.types, slot["itemId"]
    if not 0 <= number < len(types):
        return Stack(f"unknown_{number}", count, custom=True)  # a mod's item still fills its slot
    if "components" in slot:
        return _from_components(types[number].name, count, slot, registries)
    return _from_nbt(types[number].name, count, slot["nbtData"] or {})


def _from_components(item: str, count: int, slot: dict[str, Any], registries: Registries) -> Stack:
    added = {component["type"]: component["data"] for component in slot["components"]}
    listed = added["enchantments"]["enchantments"] if "enchantments" in added else ()
    enchantments = sorted((registries.enchantment(e["id"]), e["level"]) for e in listed)
    custom = bool(
        added.keys() - _PLAIN_COMPONENTS - _added_by_via(added) or slot["removeComponents"]
    )
    return Stack(item, count, added.get("damage", 0), tuple(enchantments), custom)


def _added_by_via(added: dict[str, Any]) -> set[str]:
    """ViaVersion keeps an older server's NBT in custom_data, beside notes of its own."""
    tags = added.get("custom_data")
    if not isinstance(tags, dict):
        return set()
    notes = {key for key in tags if key.startswith(_VIA_PREFIX)}
    if not notes or tags.keys() - notes - _PLAIN_TAGS:
        return set()
    # It also gives a trident the rarity that it had before 1.21, and notes that.
    recoloured = any(note.endswith("|rarity") for note in notes)
    return {"custom_data", "rarity"} if recoloured else {"custom_data"}


def _from_nbt(item: str, count: int, tags: Any) -> Stack:
    try:
        listed = tags.get("Enchantments", ())
        # Plugins add an empty entry to make an item glint.
        enchantments = sorted((bare(e["id"]), int(e.get("lvl", 0))) for e in listed if "id" in e)
        damage = int(tags.get("Damage", 0))
    except (AttributeError, TypeError, ValueError, OverflowError):
        raise ProtocolError(f"the tags of {item} are malformed") from None
    return Stack(item, count, damage, tuple(enchantments), bool(tags.keys() - _PLAIN_TAGS))
