"""Puts one version's tables into the file that `aiplayer_world.gamedata` loads."""

import json
import lzma
from collections.abc import Iterable, Sequence
from typing import Any

from aiplayer.datagen import unlisted
from aiplayer.datagen.blocks import compile_blocks, number_in
from aiplayer.datagen.entities import compile_entities, compile_mob_drops
from aiplayer.datagen.items import compile_items, item_names
from aiplayer.datagen.loot import compile_drops
from aiplayer.datagen.recipes import compile_recipes
from aiplayer.datagen.sources import RELEASE, PinnedRelease, Sources
from aiplayer.datagen.tags import Tags, read_tags
from aiplayer_world.gamedata import Recipe

# The game's `menu` registry, which none of the packages has.
_MENUS = """generic_9x1 generic_9x2 generic_9x3 generic_9x4 generic_9x5 generic_9x6 generic_3x3
    crafter_3x3 anvil beacon blast_furnace brewing_stand crafting enchantment furnace grindstone
    hopper lectern loom merchant shulker_box legacy_smithing smithing smoker cartography_table
    stonecutter"""
_RULES_SINCE = {"edge_grip": "1.20.1", "lowest_step": "1.21.1", "joint_horizontal_cutoff": "1.21.5"}
_LOOT_ENCHANTMENTS = (("silk_touch", 1), ("fortune", 1), ("fortune", 2), ("fortune", 3))
# A dictionary larger than the file would only make the reader allocate more.
_XZ = [{"id": lzma.FILTER_LZMA2, "preset": 9, "dict_size": 1 << 20}]


def compile_bundle(sources: Sources, release: PinnedRelease) -> bytes:
    blocks = compile_blocks(sources, release)
    block_names = [row[0] for row in blocks["blocks"]]
    items = item_names(sources, release)
    item_tags = read_tags(sources, release, "item", items)
    entities = compile_entities(sources, release)
    mobs = [row[1] for row in entities["entities"]]
    document = {
        "name": release.name,
        **blocks,
        "items": compile_items(sources, release, item_tags),
        "block_tags": _by_id(read_tags(sources, release, "block", block_names), block_names),
        "item_tags": _by_id(item_tags, items),
        **_recipe_rows(compile_recipes(sources, release, item_tags), items),
        **_drops(sources, release, blocks, frozenset(items)),
        **entities,
        "mob_drops": compile_mob_drops(sources, release, mobs, frozenset(items)),
        **_registries(sources, release),
        "rules": {rule: release.since(version) for rule, version in _RULES_SINCE.items()},
    }
    text = json.dumps(document, separators=(",", ":"))
    return lzma.compress(text.encode("ascii"), filters=_XZ)


def _by_id(tags: Tags, names: Sequence[str]) -> dict[str, list[int]]:
    ids = {name: number for number, name in enumerate(names)}
    return {tag: sorted(ids[name] for name in tags[tag]) for tag in sorted(tags)}


def _recipe_rows(recipes: Iterable[Recipe], names: Sequence[str]) -> dict[str, Any]:
    ids = {name: number for number, name in enumerate(names)}

    def cells(recipe: Recipe) -> list[tuple[int, ...]]:
        return [tuple(sorted(ids[name] for name in cell or ())) for cell in recipe.ingredients]

    pool: dict[tuple[int, ...], int] = {}
    rows = []
    for recipe in sorted(recipes, key=lambda r: (ids[r.result], r.kind, cells(r), r.width)):
        slots = [number_in(pool, cell) for cell in cells(recipe)]
        head = [recipe.kind, ids[recipe.result], recipe.count]
        rows.append([*head, slots, recipe.width, recipe.height, recipe.ticks])
    return {"ingredients": list(pool), "recipes": rows}


def _drops(
    sources: Sources, release: PinnedRelease, blocks: dict[str, Any], items: frozenset[str]
) -> dict[str, Any]:
    """The drops of every block that does not simply drop itself, and what enchantments change."""
    tables = sources.minestom(release, "block_loot")
    if release.name in ("1.19.3", "1.19.4"):
        # Their new blocks are a preview of 1.20, which an ordinary world does not have.
        released = {block["name"] for block in sources.prismarine(RELEASE["1.19.2"], "blocks")}
        tables = {name: table for name, table in tables.items() if name in released}
    if not release.since("1.19"):
        tables["sculk_sensor"] = {
            "pools": [{"entries": [{"type": "item", "name": "sculk_sensor"}]}]
        }
    listed: dict[str, Any] = {"unloaded": []}
    enchanted: dict[tuple[str, int], dict[str, Any]] = {each: {} for each in _LOOT_ENCHANTMENTS}
    for name, layout, *_ in blocks["blocks"]:
        # A torch, sign, banner or head on a wall uses the table of the standing one.
        table = tables.get(name) or tables.get(name.replace("wall_", ""), {})
        properties = dict(blocks["layouts"][layout])
        drops, *others = (
            [drop for drop in compile_drops(table, properties, levels) if drop["item"] in items]
            for levels in ({}, *(dict([each]) for each in enchanted))
        )
        if drops != [{"item": name}]:
            listed[name] = drops
        for changed, other in zip(enchanted.values(), others, strict=True):
            if other != drops:
                changed[name] = other
    rows = [[*enchantment, changed] for enchantment, changed in enchanted.items()]
    return {"drops": listed, "enchanted_drops": rows}


def _registries(sources: Sources, release: PinnedRelease) -> dict[str, Any]:
    # minecraft-data names effects for display, so only their count and first id are taken from it.
    ids = sorted(effect["id"] for effect in unlisted.table(sources, release, "effects"))
    effects = sources.minestom(release, "effects")
    in_order = sorted(effects, key=lambda name: effects[name]["id"])
    present = {"crafter_3x3": release.since("1.20.4"), "legacy_smithing": release.name == "1.19.4"}
    return {
        "menus": [menu for menu in _MENUS.split() if present.get(menu, True)],
        "effects": list(zip(ids, in_order, strict=False)),
        "enchantments": [
            [enchantment["id"], enchantment["name"]]
            for enchantment in unlisted.table(sources, release, "enchantments")
        ],
    }
