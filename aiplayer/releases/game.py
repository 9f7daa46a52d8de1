"""A learned release's game data: its own ids, tags, recipes and items, on top of a known one."""

from dataclasses import replace

from aiplayer.datagen.items import burn_times, item_traits
from aiplayer.datagen.unlisted import english_name
from aiplayer.releases.report import ReleaseReport
from aiplayer.releases.similar_blocks import SimilarBlocks
from aiplayer_world.gamedata import EntityType, EntityTypes, GameData, Items
from aiplayer_world.gamedata.loader import item_type


def learn_game(base: GameData, name: str, protocol: int, report: ReleaseReport) -> GameData:
    similar, entities = SimilarBlocks(base, report), _entities(base, report)
    items = _items(base, report)
    return replace(
        base,
        protocol=protocol,
        name=name,
        blocks=similar.blocks(),
        items=items,
        entities=entities,
        menus=tuple(report.registries["menu"]),
        block_tags=report.block_tags,
        item_tags=report.item_tags,
        recipes=tuple(report.recipes),
        drops=similar.drops(),
        enchanted_drops={
            enchantment: {
                block: drops
                for block, drops in changed.items()
                if block in report.blocks and all(drop.item in items.by_name for drop in drops)
            }
            for enchantment, changed in base.enchanted_drops.items()
        },
        new_blocks=similar.new_blocks(),
        mob_drops={
            mob: tuple(drop for drop in base.mob_drops.get(mob, ()) if drop.item in items.by_name)
            for mob in entities.by_name
        },
        effects=dict(enumerate(report.registries["mob_effect"])),
    )


def _items(base: GameData, report: ReleaseReport) -> Items:
    fuels = burn_times(report.item_tags)
    types = []
    for number, name in enumerate(report.registries["item"]):
        components, known = report.components[name], base.items.by_name.get(name)
        block = known.block if known else name
        row = {
            "name": name,
            "display_name": known.display_name if known else english_name(name),
            "stack_size": components["max_stack_size"],
            **item_traits(name, components),
            "fuel_ticks": fuels.get(name, 0),
            "block": block if block in report.blocks else None,
        }
        types.append(item_type(number, row))
    return Items(types)


def _entities(base: GameData, report: ReleaseReport) -> EntityTypes:
    """Nothing tells what a new entity is, so it counts as a harmless thing of one block."""
    known = base.entities.by_name
    unknown = EntityType(0, "", 1.0, 1.0, False, 0.0, known["marker"].metadata)
    return EntityTypes(
        [
            replace(known.get(name, unknown), id=number, name=name)
            for number, name in enumerate(report.registries["entity_type"])
        ]
    )
