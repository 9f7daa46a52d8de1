"""Items: names from minecraft-data, wear and food from Minestom, tools and fuels from our rules."""

from typing import Any

from aiplayer.datagen import unlisted
from aiplayer.datagen.sources import RELEASES, PinnedRelease, Sources
from aiplayer.datagen.tags import Tags

# Material: tier and digging speed.
_MATERIALS = {
    "wooden": (0, 2.0),
    "golden": (0, 12.0),
    "stone": (1, 4.0),
    "copper": (1, 5.0),
    "iron": (2, 6.0),
    "diamond": (3, 8.0),
    "netherite": (4, 9.0),
}
_TOOL_KINDS = ("pickaxe", "axe", "shovel", "hoe", "sword")

_BARE_HAND = {"attack_damage": 1.0, "attack_speed": 4.0}
_ARMOUR_SLOTS = ("head", "chest", "legs", "feet")
_ILLS = ("poison", "hunger", "nausea", "wither", "blindness", "weakness", "slowness")
# Their effect is set on each stack, not on the item.
_GAMBLES = ("suspicious_stew", "ominous_bottle")

_FORMER_COMPONENTS: dict[tuple[str, str], dict[str, Any]] = {
    ("1.20.6", "mace"): {
        "max_damage": 250,
        "attribute_modifiers": [
            {"type": "attack_damage", "amount": 6},
            {"type": "attack_speed", "amount": -2.4},
        ],
    },
    ("1.20.6", "ominous_bottle"): {"food": {"nutrition": 1, "saturation": 0.2}},
    ("1.21.1", "ominous_bottle"): {"food": {"nutrition": 1, "saturation": 0.2}},
}

_REMAINDERS = {
    "water_bucket": "bucket",
    "lava_bucket": "bucket",
    "milk_bucket": "bucket",
    "honey_bottle": "glass_bottle",
    "dragon_breath": "glass_bottle",
}

# Ticks of burning, which the game keeps in code and so no data package has.
_FUELS = {
    20000: "lava_bucket",
    16000: "coal_block",
    4001: "dried_kelp_block",
    2400: "blaze_rod",
    1600: "coal charcoal",
    1200: "#boats",
    800: "#hanging_signs",
    300: """#logs #bamboo_blocks #planks #wooden_stairs #wooden_trapdoors #wooden_pressure_plates
        #wooden_fences #wooden_shelves #fence_gates #banners oak_fence_gate spruce_fence_gate
        birch_fence_gate jungle_fence_gate acacia_fence_gate dark_oak_fence_gate mangrove_fence_gate
        bamboo_mosaic bamboo_mosaic_stairs note_block bookshelf chiseled_bookshelf lectern jukebox
        chest trapped_chest crafting_table daylight_detector bow crossbow fishing_rod ladder loom
        barrel cartography_table fletching_table smithing_table composter mangrove_roots""",
    200: """#signs #wooden_doors wooden_pickaxe wooden_axe wooden_shovel wooden_hoe wooden_sword
        wooden_spear""",
    150: "#wooden_slabs bamboo_mosaic_slab",
    100: """#wool #wooden_buttons #saplings stick bowl dead_bush azalea flowering_azalea
        short_dry_grass tall_dry_grass leaf_litter""",
    67: "#wool_carpets #carpets",
    50: "bamboo scaffolding",
}


def compile_items(sources: Sources, release: PinnedRelease, tags: Tags) -> list[dict[str, Any]]:
    """By id, the fields of each ItemType that differ from its defaults."""
    details = sources.minestom(release, "items")
    # Only late releases give components as JSON, and few have changed since 1.18.2.
    newest = sources.minestom(RELEASES[-1], "items")
    fuels = burn_times(tags)
    if not release.since("1.19.4"):
        fuels["scaffolding"] = 400
    rows = []
    for item in _listed(sources, release):
        name = item["name"]
        components = newest.get(name, {}).get("components", {})
        components = components | _FORMER_COMPONENTS.get((release.name, name), {})
        stack_size = 1 if "max_damage" in components else item["stackSize"]
        row = {
            "name": name,
            "display_name": item["displayName"],
            "stack_size": stack_size if stack_size != 64 else None,
            **item_traits(name, components),
            "fuel_ticks": fuels.get(name),
            "block": details.get(name, {}).get("correspondingBlock"),
        }
        rows.append({key: value for key, value in row.items() if value})
    return rows


def item_traits(name: str, components: dict[str, Any]) -> dict[str, Any]:
    """The fields of an ItemType that follow from its name and components."""
    return {
        "durability": components.get("max_damage", 0),
        "tool": _tool(name),
        "food": _food(name, components),
        **_combat(components),
        "remainder": _REMAINDERS.get(name),
    }


def item_names(sources: Sources, release: PinnedRelease) -> list[str]:
    return [item["name"] for item in _listed(sources, release)]


def _listed(sources: Sources, release: PinnedRelease) -> list[dict[str, Any]]:
    """minecraft-data's items by id. Its older lists leave out air."""
    items = {0: {"name": "air", "displayName": "Air", "stackSize": 64}}
    items |= {item["id"]: item for item in unlisted.table(sources, release, "items") if item["id"]}
    return [items[number] for number in range(len(items))]


def _tool(name: str) -> tuple[str, str, int, float] | None:
    if name == "shears":
        return "shears", "", 0, 1.0
    material, _, kind = name.partition("_")
    if material in _MATERIALS and kind in _TOOL_KINDS:
        return kind, material, *_MATERIALS[material]
    return None


def _combat(components: dict[str, Any]) -> dict[str, Any]:
    """What the item is worth in a fight, held or worn."""
    modifiers = components.get("attribute_modifiers", [])
    bonus = {modifier["type"]: modifier["amount"] for modifier in modifiers}
    fields: dict[str, Any] = {
        attribute: round(bare + bonus[attribute], 3)
        for attribute, bare in _BARE_HAND.items()
        if bonus.get(attribute)
    }
    slot = components.get("equippable", {}).get("slot")
    if bonus.get("armor") and slot in _ARMOUR_SLOTS:
        fields["armour"] = slot, int(bonus["armor"]), bonus.get("armor_toughness", 0.0)
    return fields


def _food(name: str, components: dict[str, Any]) -> tuple[int, float, bool] | None:
    food = components.get("food")
    # A bucket of fish has a food value for the animals that eat it. No player can.
    if food is None or name.endswith("_bucket"):
        return None
    aftermath = components.get("consumable", {}).get("on_consume_effects", [])
    harmful = name in _GAMBLES or any(map(_harms, aftermath))
    return food["nutrition"], round(food["saturation"], 3), harmful


def _harms(result: dict[str, Any]) -> bool:
    if result["type"] == "apply_effects":
        return any(effect["id"] in _ILLS for effect in result["effects"])
    return bool(result["type"] == "teleport_randomly")


def burn_times(tags: Tags) -> dict[str, int]:
    fuels = {}
    for ticks, entries in _FUELS.items():
        for entry in entries.split():
            for name in tags.get(entry[1:], ()) if entry.startswith("#") else [entry]:
                fuels[name] = ticks
    return {name: ticks for name, ticks in fuels.items() if name not in tags["non_flammable_wood"]}
