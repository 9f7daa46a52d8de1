"""What each version of the game contains: blocks, items, entities, tags, recipes and drops."""

from aiplayer_world.gamedata.blocks import LAVA, WATER, Blocks, BlockType
from aiplayer_world.gamedata.entities import EntityType, EntityTypes
from aiplayer_world.gamedata.game import GameData, NewBlocks, Rules
from aiplayer_world.gamedata.items import Armour, Food, Items, ItemType, Tool
from aiplayer_world.gamedata.loader import load
from aiplayer_world.gamedata.recipes import Drop, Recipe

__all__ = [
    "LAVA",
    "WATER",
    "Armour",
    "BlockType",
    "Blocks",
    "Drop",
    "EntityType",
    "EntityTypes",
    "Food",
    "GameData",
    "ItemType",
    "Items",
    "NewBlocks",
    "Recipe",
    "Rules",
    "Tool",
    "load",
]
