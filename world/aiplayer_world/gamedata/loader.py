"""Reads the bundle that `python -m aiplayer.datagen` writes: one xz-packed JSON file a version."""

import json
import lzma
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from aiplayer_world.gamedata.blocks import Blocks, BlockType
from aiplayer_world.gamedata.entities import EntityType, EntityTypes
from aiplayer_world.gamedata.game import GameData, Rules, Tags
from aiplayer_world.gamedata.items import Armour, Food, Items, ItemType, Tool
from aiplayer_world.gamedata.recipes import Drop, Recipe

Document = dict[str, Any]


@cache
def load(protocol: int) -> GameData:
    """The data of one protocol number. ValueError if the bundle does not have it."""
    file = files("aiplayer_world.gamedata") / "bundle" / f"{protocol}.json.xz"
    if not file.is_file():
        raise ValueError(f"there is no game data for protocol {protocol}")
    document = json.loads(lzma.decompress(file.read_bytes()))
    blocks = _blocks(document)
    items = Items([item_type(number, row) for number, row in enumerate(document["items"])])
    entities = _entities(document)
    return GameData(
        protocol=protocol,
        name=document["name"],
        blocks=blocks,
        items=items,
        entities=entities,
        menus=tuple(document["menus"]),
        block_tags=_tags(document["block_tags"], blocks.types),
        item_tags=_tags(document["item_tags"], items.types),
        recipes=_recipes(document, items.types),
        drops=_drops(document["drops"], blocks.types),
        enchanted_drops={
            (enchantment, level): {
                block: tuple(Drop(**row) for row in rows) for block, rows in changed.items()
            }
            for enchantment, level, changed in document["enchanted_drops"]
        },
        mob_drops={
            name: tuple(Drop(**row) for row in document["mob_drops"].get(name, ()))
            for name in entities.by_name
        },
        effects=dict(document["effects"]),
        enchantments=dict(document["enchantments"]),
        rules=Rules(**document["rules"]),
    )


def _blocks(document: Document) -> Blocks:
    # Many blocks have the same properties, as all stairs do: they share one tuple.
    layouts = [
        tuple((key, tuple(values)) for key, values in layout) for layout in document["layouts"]
    ]
    types: list[BlockType] = []
    shape_of: list[int] = []
    for number, (name, layout, default, shapes, traits) in enumerate(document["blocks"]):
        first = len(shape_of)
        shape_of += document["shape_runs"][shapes]
        last = len(shape_of) - 1
        properties = layouts[layout]
        types.append(
            BlockType(number, name, first, last, first + default, properties=properties, **traits)
        )
    boxes = [tuple(tuple(box) for box in shape) for shape in document["shapes"]]
    return Blocks(types, boxes, shape_of)


def item_type(number: int, row: Document) -> ItemType:
    """An item from its row of the bundle, which is used up."""
    for key, part in (("tool", Tool), ("food", Food), ("armour", Armour)):
        if row.get(key):
            row[key] = part(*row[key])
    return ItemType(number, **row)


def _entities(document: Document) -> EntityTypes:
    layouts = [tuple(fields) for fields in document["metadata"]]
    rows = [[*head, layouts[layout]] for *head, layout in document["entities"]]
    return EntityTypes([EntityType(*row) for row in rows])


def _names(ids: list[int], types: Sequence[BlockType | ItemType]) -> frozenset[str]:
    return frozenset([types[number].name for number in ids])


def _tags(tags: dict[str, list[int]], types: Sequence[BlockType | ItemType]) -> Tags:
    return {tag: _names(ids, types) for tag, ids in tags.items()}


def _recipes(document: Document, items: Sequence[ItemType]) -> tuple[Recipe, ...]:
    choices = [_names(ids, items) or None for ids in document["ingredients"]]
    return tuple(
        Recipe(kind, items[result].name, count, tuple([choices[cell] for cell in cells]), *rest)
        for kind, result, count, cells, *rest in document["recipes"]
    )


def _drops(
    listed: dict[str, list[Document]], blocks: Sequence[BlockType]
) -> dict[str, tuple[Drop, ...]]:
    """Most blocks drop one of themselves, so only the others are listed."""
    return {
        block.name: tuple(Drop(**row) for row in listed.get(block.name, [{"item": block.name}]))
        for block in blocks
    }
