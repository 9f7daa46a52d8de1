"""Entities: sizes and metadata from minecraft-data, health and loot from Minestom."""

from typing import Any

from aiplayer.datagen import unlisted
from aiplayer.datagen.blocks import number_in
from aiplayer.datagen.loot import compile_drops
from aiplayer.datagen.recipe_rules import COLOURS
from aiplayer.datagen.sources import RELEASE, RELEASES, PinnedRelease, Sources

# Those that attack a player who has done nothing. A spider does so only in the dark.
_HOSTILE = """blaze bogged breeze cave_spider creaking creaking_transient creeper drowned
    elder_guardian ender_dragon endermite evoker ghast guardian hoglin husk illusioner magma_cube
    parched phantom piglin piglin_brute pillager ravager shulker silverfish skeleton slime spider
    stray vex vindicator warden witch wither wither_skeleton zoglin zombie zombie_villager"""
_HORSES = "horse donkey mule llama trader_llama skeleton_horse zombie_horse camel"
_TRAITS = {"size": ("1", "2", "4")}  # of a slime


def compile_entities(sources: Sources, release: PinnedRelease) -> dict[str, Any]:
    # Only late releases give attributes.
    details = sources.minestom(RELEASES[-1], "entities")
    fields = _metadata_fields(sources, release)
    layouts: dict[tuple[str, ...], int] = {}
    rows = []
    for entity in unlisted.table(sources, release, "entities"):
        name = entity["name"]
        attributes = details.get(name, {}).get("defaultAttributes", {})
        head = [entity["id"], name, entity["width"], entity["height"]]
        traits = [name in _HOSTILE.split(), attributes.get("max_health", 0.0)]
        rows.append([*head, *traits, number_in(layouts, fields[name])])
    return {"entities": rows, "metadata": list(layouts)}


def _metadata_fields(sources: Sources, release: PinnedRelease) -> dict[str, tuple[str, ...]]:
    """minecraft-data lists them only from 1.19.4, in which a horse lost the field for its owner."""
    listed = release if release.since("1.19.4") else RELEASE["1.19.4"]
    fields = {e["name"]: e["metadataKeys"] for e in unlisted.table(sources, listed, "entities")}
    if listed is not release:
        for horse in _HORSES.split():
            fields[horse].insert(fields[horse].index("flags") + 1, "owneruuid")
    return {name: tuple(keys) for name, keys in fields.items()}


def compile_mob_drops(
    sources: Sources, release: PinnedRelease, mobs: list[str], items: frozenset[str]
) -> dict[str, Any]:
    """The drops of each of these entities that has any."""
    tables = sources.minestom(release, "entity_loot")
    listed = {
        mob: [drop for drop in compile_drops(tables.get(mob, {}), _TRAITS) if drop["item"] in items]
        for mob in mobs
    }
    if not release.since("1.19.3"):
        # Minestom's first tables are those of 1.20, in which a rabbit always leaves its meat.
        next(drop for drop in listed["rabbit"] if drop["item"] == "rabbit")["chance"] = 0.5
    if release.name == "1.19.4":
        # Armour trims were a preview of 1.20, which an ordinary world does not have.
        guardian = listed["elder_guardian"]
        listed["elder_guardian"] = [drop for drop in guardian if "trim" not in drop["item"]]
    listed["sheep"] += [{"item": f"{dye}_wool", "when": {"color": dye}} for dye in COLOURS]
    return {mob: drops for mob, drops in listed.items() if drops}
