"""A slot on the wire becomes a stack: NBT up to 1.20.4, components after.

Both are read to one form. Whatever a stack has no field for goes into its digest, so that two
stacks differ here if they differ in the game.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b
from typing import Any

import numpy as np

from aiplayer.client.registries import Registries, bare
from aiplayer.lines import one_line
from aiplayer_protocol import text
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.features import Features
from aiplayer_world.gamedata import ItemType
from aiplayer_world.gamedata.potions import POTIONS
from aiplayer_world.inventory import Levels, Stack

LONGEST_NAME = 50  # characters, as in an anvil

_TAGS_READ = frozenset({"Damage", "Enchantments", "StoredEnchantments", "Potion", "RepairCost"})
_VIA_PREFIX = "VV|"
_IDENTIFIER = re.compile(r"[a-z0-9_.:/-]{1,64}")


def read_slot(slot: dict[str, Any], registries: Registries) -> Stack | None:
    count = slot.get("itemCount", 0)
    if count <= 0 or slot["itemId"] == 0:
        return None
    types, number = registries.data.items.types, slot["itemId"]
    if not 0 <= number < len(types):  # a mod's item still fills its slot
        return Stack(f"unknown_{number}", count, digest=_digest({**slot, "itemCount": 1}))
    kind = types[number]
    if slot.get("components") or slot.get("removeComponents"):
        return _from_components(kind.name, count, slot, registries)
    if not slot.get("nbtData"):
        return Stack(kind.name, count)
    try:
        return _from_nbt(kind, count, slot["nbtData"], registries.features)
    except (AttributeError, TypeError, ValueError, OverflowError):
        raise ProtocolError(f"the tags of {kind.name} are malformed") from None


def _from_components(item: str, count: int, slot: dict[str, Any], registries: Registries) -> Stack:
    """Each reader takes from `rest` what its field says in full."""
    rest = {component["type"]: component["data"] for component in slot["components"]}
    rest |= {f"!{component['type']}": None for component in slot["removeComponents"]}
    _take_vias_notes(rest)
    name = _shown(rest["custom_name"]) if "custom_name" in rest else None
    if _is_literal(rest.get("custom_name"), name):
        del rest["custom_name"]
    return Stack(
        item,
        count,
        damage=rest.pop("damage", 0),
        enchantments=_take_levels(rest, "enchantments", registries),
        stored_enchantments=_take_levels(rest, "stored_enchantments", registries),
        potion=_take_potion(rest),
        name=name,
        repair_cost=rest.pop("repair_cost", 0),
        digest=_digest(rest),
    )


def _take_levels(rest: dict[str, Any], component: str, registries: Registries) -> Levels:
    fields = dict(rest.pop(component, ()))
    listed = fields.pop("enchantments", ())
    if not all(fields.values()):  # up to 1.21.4, whether the tooltip shows them
        rest[component] = "hidden"
    return tuple(sorted((_identifier(registries.enchantment(e["id"])), e["level"]) for e in listed))


def _take_potion(rest: dict[str, Any]) -> str | None:
    fields = dict(rest.pop("potion_contents", ()))
    number = fields.pop("potionId", None)
    if custom := {key: value for key, value in fields.items() if value not in (None, [])}:
        rest["potion_contents"] = custom
    if number is None:
        return None
    return POTIONS[number] if 0 <= number < len(POTIONS) else f"unknown_{number}"


def _take_vias_notes(rest: dict[str, Any]) -> None:
    """ViaVersion keeps an older server's NBT in custom_data, beside notes of its own."""
    tags = rest.get("custom_data")
    if not isinstance(tags, dict):
        return
    notes = {key for key in tags if key.startswith(_VIA_PREFIX)}
    if not notes or tags.keys() - notes - _TAGS_READ:
        return
    del rest["custom_data"]
    # It also gives a trident the rarity that it had before 1.21, and notes that.
    if any(note.endswith("|rarity") for note in notes):
        rest.pop("rarity", None)


def _from_nbt(kind: ItemType, count: int, tags: Any, features: Features) -> Stack:
    rest = {key: value for key, value in tags.items() if key not in _TAGS_READ}
    display, name = dict(rest.pop("display", ())), None
    if "Name" in display:
        component = display["Name"]
        with suppress(ProtocolError, TypeError):
            component = text.from_json(component)
        if _is_literal(component, name := _shown(component)):
            del display["Name"]
    if display:
        rest["display"] = display
    stack = Stack(
        kind.name,
        count,
        damage=int(tags.get("Damage", 0)),
        enchantments=_tagged_levels(tags.get("Enchantments", ())),
        stored_enchantments=_tagged_levels(tags.get("StoredEnchantments", ())),
        potion=_identifier(tags["Potion"]) if "Potion" in tags else None,
        name=name,
        repair_cost=int(tags.get("RepairCost", 0)),
    )
    # These servers compare tags to the letter: a name in other JSON, or `RepairCost:0`, keeps
    # two stacks apart.
    if kind.stack_size > 1 and _digest(tags) != _digest(_usual_tags(stack, features)):
        rest = tags
    return replace(stack, digest=_digest(rest))


def _tagged_levels(listed: Any) -> Levels:
    # Plugins add an empty entry to make an item glint.
    return tuple(sorted((_identifier(e["id"]), int(e.get("lvl", 0))) for e in listed if "id" in e))


def _usual_tags(stack: Stack, features: Features) -> dict[str, Any]:
    """As an anvil or a brewing stand would have written them."""

    def listed(levels: Levels) -> list[dict[str, Any]]:
        return [{"id": f"minecraft:{name}", "lvl": level} for name, level in levels]

    component = stack.name if features.nbt_text else {"text": stack.name}
    name = json.dumps(component, ensure_ascii=False, separators=(",", ":"))
    tags = {
        "Damage": stack.damage,
        "Enchantments": listed(stack.enchantments),
        "StoredEnchantments": listed(stack.stored_enchantments),
        "Potion": stack.potion and f"minecraft:{stack.potion}",
        "display": stack.name is not None and {"Name": name},
        "RepairCost": stack.repair_cost,
    }
    return {key: value for key, value in tags.items() if value}


def _shown(component: Any) -> str:
    return one_line(text.plain(component)[:LONGEST_NAME])


def _is_literal(component: Any, shown: str | None) -> bool:
    """Whether a name is those words and no more: no colour, and nothing cut."""
    if isinstance(component, dict) and component.keys() == {"text"}:
        component = component["text"]
    return isinstance(component, str) and component == shown


def _identifier(name: str) -> str:
    """A server may put any text where an id belongs."""
    return bare(name) if _IDENTIFIER.fullmatch(name) else f"unknown_{_digest([name])}"


def _digest(value: Any) -> str:
    """Empty for nothing. The order of a compound's keys does not count."""
    if not value:
        return ""
    try:
        spelt = json.dumps(value, sort_keys=True, default=_spelt)
    except RecursionError:
        raise ProtocolError("an item's data is nested too deeply") from None
    return blake2b(spelt.encode(), digest_size=8).hexdigest()


def _spelt(value: object) -> object:
    return [value.dtype.name, value.tolist()] if isinstance(value, np.ndarray) else repr(value)
