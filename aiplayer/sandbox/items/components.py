"""Item components: how the sandbox keeps them, writes them as a command would, and sends them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from aiplayer_protocol.nbt import Short
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

Levels = tuple[tuple[str, int], ...]  # of enchantments, sorted by name

_WATER: dict[str, Any] = {
    "potionId": 0,
    "customColor": None,
    "customEffects": [],
    "customName": None,
}


@dataclass(frozen=True, slots=True)
class CustomStack(Stack):
    """A client only notes that a stack is special. The server must keep what makes it so."""

    extras: tuple[tuple[str, Any], ...] = ()  # components other than wear and enchantments


def stack_with(item: str, count: int, components: Mapping[str, Any]) -> Stack:
    extras = {name: value for name, value in components.items() if value}
    damage, enchantments = extras.pop("damage", 0), extras.pop("enchantments", ())
    if not extras:
        return Stack(item, count, damage, enchantments)
    return CustomStack(item, count, damage, enchantments, True, tuple(sorted(extras.items())))


def components_of(stack: Stack) -> dict[str, Any]:
    """Those that differ from the item's defaults."""
    usual = ("enchantments", stack.enchantments), ("damage", stack.damage)
    extras = stack.extras if isinstance(stack, CustomStack) else ()
    return {name: value for name, value in (*usual, *extras) if value}


def as_text(stack: Stack) -> str:
    """As `give` takes it: `diamond_pickaxe[enchantments={efficiency:5},damage=3]`."""
    listed = ",".join(f"{name}={_text(name, each)}" for name, each in components_of(stack).items())
    return f"{stack.item}[{listed}]" if listed else stack.item


def _text(name: str, value: Any) -> str:
    if name.endswith("enchantments"):
        return "{" + ",".join(f"{enchantment}:{level}" for enchantment, level in value) + "}"
    if name == "unbreakable":
        return "{}"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@cache
def enchantment_ids(data: GameData) -> dict[str, int]:
    return {name: number for number, name in sorted(data.enchantments.items())}


def as_components(data: GameData, stack: Stack) -> list[dict[str, Any]]:
    """For a slot from 1.20.5 on."""
    found = components_of(stack)
    for name in found.keys() & {"enchantments", "stored_enchantments"}:
        listed = [{"id": enchantment_ids(data)[each], "level": lvl} for each, lvl in found[name]]
        found[name] = {"enchantments": listed, "showTooltip": True, "showInTooltip": True}
    if stack.item == "potion":  # Nothing is brewed here.
        found["potion_contents"] = _WATER
    return [{"type": name, "data": value} for name, value in found.items()]


def as_tags(data: GameData, stack: Stack) -> dict[str, Any] | None:
    """For a slot up to 1.20.4."""
    found = components_of(stack)
    name = found.get("custom_name") or found.get("item_name")
    display = {
        "Name": name and _json_text(name),
        "Lore": [_json_text(line) for line in found.get("lore", ())],
    }
    tags = {
        "Enchantments": _tagged(stack.enchantments),
        "StoredEnchantments": _tagged(found.get("stored_enchantments", ())),
        "RepairCost": found.get("repair_cost"),
        "Unbreakable": found.get("unbreakable"),
        "display": {key: value for key, value in display.items() if value},
        "Potion": stack.item == "potion" and "minecraft:water",
    }
    wear = {"Damage": stack.damage} if data.items.by_name[stack.item].durability else {}
    return wear | {key: value for key, value in tags.items() if value} or None


def _tagged(levels: Levels) -> list[dict[str, Any]]:
    return [{"id": f"minecraft:{name}", "lvl": Short(level)} for name, level in levels]


def _json_text(text: str) -> str:
    return json.dumps({"text": text}, ensure_ascii=False)
