"""What each version of the game contains: blocks, items, entities, tags, recipes and drops."""

from world.gamedata.blocks import LAVA, WATER, Blocks, BlockType
from world.gamedata.entities import Entities, EntityType
from world.gamedata.game import GameData, NewBlocks, Rules
from world.gamedata.items import Armour, Food, Items, ItemType, Tool
from world.gamedata.loader import load
from world.gamedata.recipes import Drop, Recipe

__all__ = [
    "LAVA",
    "WATER",
    "Armour",
    "BlockType",
    "Blocks",
    "Drop",
    "Entities",
    "EntityType",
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
