"""Item components: how the sandbox keeps them and sends them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from aiplayer_protocol.nbt import Byte, Short
from aiplayer_world.gamedata import GameData
from aiplayer_world.gamedata.potions import POTIONS
from aiplayer_world.inventory import Levels, Stack

CONTAINER = "container"
_FIELDS = {  # of a Stack, by component
    "enchantments": "enchantments",
    "damage": "damage",
    "custom_name": "name",
    "potion_contents": "potion",
    "repair_cost": "repair_cost",
    "stored_enchantments": "stored_enchantments",
}


@dataclass(frozen=True, slots=True)
class CustomStack(Stack):
    """Of some components a client keeps only a digest. The server must keep them whole."""

    extras: tuple[tuple[str, Any], ...] = ()

    @property
    def plain(self) -> bool:
        return False

    def components(self) -> dict[str, str]:
        extras = {name: _spelt(name, value) for name, value in self.extras}
        spelt = Stack.components(self) | extras
        leading = [name for name in ("enchantments", "damage") if name in spelt]
        return {name: spelt[name] for name in (*leading, *sorted(spelt))}


def _spelt(name: str, value: Any) -> str:
    if name == CONTAINER:
        held = (
            f"{{slot:{i},item:{_json(s.key)},count:{s.count}}}" for i, s in enumerate(value) if s
        )
        return f"[{','.join(held)}]"
    return "{}" if value is True else _json(value)


def packed(box: Stack, cells: Sequence[Stack | None]) -> Stack:
    """A shulker box with these contents."""
    used = max((index + 1 for index, stack in enumerate(cells) if stack), default=0)
    return stack_with(box.item, box.count, components_of(box) | {CONTAINER: tuple(cells[:used])})


def contents_of(box: Stack) -> tuple[Stack | None, ...]:
    """By slot, up to the last that is filled."""
    return tuple(components_of(box).get(CONTAINER, ()))


def stack_with(item: str, count: int, components: Mapping[str, Any]) -> Stack:
    given = {name: value for name, value in components.items() if value}
    fields = {field: given.pop(name) for name, field in _FIELDS.items() if name in given}
    if not given:
        return Stack(item, count, **fields)
    return CustomStack(item, count, **fields, extras=tuple(sorted(given.items())))


def components_of(stack: Stack) -> dict[str, Any]:
    """Those that differ from the item's defaults."""
    found = {name: value for name, field in _FIELDS.items() if (value := getattr(stack, field))}
    return found | dict(stack.extras if isinstance(stack, CustomStack) else ())


@cache
def enchantment_ids(data: GameData) -> dict[str, int]:
    return {name: number for number, name in sorted(data.enchantments.items())}


def as_components(data: GameData, stack: Stack) -> list[dict[str, Any]]:
    """For a slot from 1.20.5 on."""
    found = components_of(stack)
    for name in found.keys() & {"enchantments", "stored_enchantments"}:
        listed = [{"id": enchantment_ids(data)[each], "level": lvl} for each, lvl in found[name]]
        found[name] = {"enchantments": listed, "showTooltip": True, "showInTooltip": True}
    if stack.potion:
        unchanged: dict[str, Any] = {"customColor": None, "customEffects": [], "customName": None}
        found["potion_contents"] = {"potionId": POTIONS.index(stack.potion), **unchanged}
    return [{"type": name, "data": value} for name, value in found.items()]


def as_tags(data: GameData, stack: Stack) -> dict[str, Any] | None:
    """For a slot up to 1.20.4."""
    found = components_of(stack)
    name = found.get("custom_name") or found.get("item_name")
    display = {
        "Name": name and _json({"text": name}),
        "Lore": [_json({"text": line}) for line in found.get("lore", ())],
    }
    tags = {
        "Enchantments": _tagged(stack.enchantments),
        "StoredEnchantments": _tagged(stack.stored_enchantments),
        "RepairCost": stack.repair_cost,
        "Unbreakable": found.get("unbreakable"),
        "display": {key: value for key, value in display.items() if value},
        "Potion": stack.potion and f"minecraft:{stack.potion}",
    }
    if held := [_saved(data, *cell) for cell in enumerate(contents_of(stack)) if cell[1]]:
        tags["BlockEntityTag"] = {"Items": held, "id": "minecraft:shulker_box"}
    wear = {"Damage": stack.damage} if data.items.by_name[stack.item].durability else {}
    return wear | {key: value for key, value in tags.items() if value} or None


def _saved(data: GameData, index: int, stack: Any) -> dict[str, Any]:
    saved = {"Slot": Byte(index), "id": f"minecraft:{stack.item}", "Count": Byte(stack.count)}
    return saved | ({"tag": tags} if (tags := as_tags(data, stack)) else {})


def _tagged(levels: Levels) -> list[dict[str, Any]]:
    return [{"id": f"minecraft:{name}", "lvl": Short(level)} for name, level in levels]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
