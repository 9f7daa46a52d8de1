"""One version's data, and the questions that cut across its tables."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from aiplayer_world.gamedata.blocks import Blocks
from aiplayer_world.gamedata.entities import EntityTypes
from aiplayer_world.gamedata.items import Items, Tool
from aiplayer_world.gamedata.recipes import Drop, Recipe

Tags = Mapping[str, frozenset[str]]

_TIER_TAGS = ((3, "needs_diamond_tool"), (2, "needs_iron_tool"), (1, "needs_stone_tool"))
_SHEARS_HARVEST = ("cobweb", "redstone_wire", "tripwire")
_COBWEB_SPEED = 15.0
# Any speed above 30 times the hardness breaks a block at once.
_INSTANT_SPEED = 1000.0


@dataclass(frozen=True, slots=True)
class Rules:
    """Differences in physics between versions."""

    joint_horizontal_cutoff: bool  # x and z speed are zeroed by their joint length, not singly
    edge_grip: bool  # grip comes from the block that bears the player, not that under its middle
    lowest_step: bool  # a step up takes the lowest height that helps


@dataclass(frozen=True, slots=True)
class NewBlocks:
    """Of the blocks that a learned release has and no built-in one does."""

    ground: frozenset[str] = frozenset()  # what the land is made of
    wild: frozenset[str] = frozenset()  # all that the game generates outside structures
    shapeless: frozenset[str] = frozenset()  # taken for a cube, though it is surely less


@dataclass(frozen=True, eq=False)
class GameData:
    protocol: int
    name: str
    blocks: Blocks = field(repr=False)
    items: Items = field(repr=False)
    entities: EntityTypes = field(repr=False)
    menus: tuple[str, ...] = field(repr=False)  # window kinds by id
    block_tags: Tags = field(repr=False)
    item_tags: Tags = field(repr=False)
    recipes: tuple[Recipe, ...] = field(repr=False)
    drops: Mapping[str, tuple[Drop, ...]] = field(repr=False)  # every block has an entry
    # By enchantment and level, the blocks whose drops it changes.
    enchanted_drops: Mapping[tuple[str, int], Mapping[str, tuple[Drop, ...]]] = field(repr=False)
    mob_drops: Mapping[str, tuple[Drop, ...]] = field(repr=False)  # every entity has an entry
    effects: Mapping[int, str] = field(repr=False)
    enchantments: Mapping[int, str] = field(repr=False)  # from 1.21 the server's ids override these
    rules: Rules = field(repr=False)
    new_blocks: NewBlocks = field(default=NewBlocks(), repr=False)

    def with_tags(self, block_tags: Tags, item_tags: Tags) -> "GameData":
        """A copy in which a server's tags replace ours of the same names."""
        return replace(
            self,
            block_tags={**self.block_tags, **block_tags},
            item_tags={**self.item_tags, **item_tags},
        )

    def with_recipes(self, recipes: Iterable[Recipe]) -> "GameData":
        """A copy that has these recipes and no others."""
        return replace(self, recipes=tuple(recipes))

    def recipes_for(self, item: str) -> tuple[Recipe, ...]:
        return self._recipes_by_result.get(item, ())

    def tool_speed(self, item: str | None, block: str) -> float:
        """How many times faster than a bare hand the item digs the block."""
        tool = self._tool(item)
        if tool is None:
            return 1.0
        if tool.kind == "shears":
            return self._shears_speed(block)
        if tool.kind == "sword":
            return self._sword_speed(block)
        return tool.speed if self._tagged(block, f"mineable/{tool.kind}") else 1.0

    def can_harvest(self, item: str | None, block: str) -> bool:
        """Whether the block gives its drops when broken with the item."""
        if not self.blocks.by_name[block].requires_tool:
            return True
        tool = self._tool(item)
        if tool is None:
            return False
        if tool.kind == "shears":
            return block in _SHEARS_HARVEST
        if tool.kind == "sword":
            return block == "cobweb"
        needed = next((tier for tier, tag in _TIER_TAGS if self._tagged(block, tag)), 0)
        return tool.tier >= needed and self._tagged(block, f"mineable/{tool.kind}")

    @cached_property
    def _recipes_by_result(self) -> Mapping[str, tuple[Recipe, ...]]:
        found: dict[str, tuple[Recipe, ...]] = {}
        for recipe in self.recipes:
            found[recipe.result] = (*found.get(recipe.result, ()), recipe)
        return found

    def _tool(self, item: str | None) -> Tool | None:
        known = self.items.by_name.get(item or "")
        return known.tool if known else None

    def _tagged(self, block: str, tag: str) -> bool:
        return block in self.block_tags.get(tag, ())

    def _shears_speed(self, block: str) -> float:
        if block == "cobweb" or self._tagged(block, "leaves"):
            return _COBWEB_SPEED
        if self._tagged(block, "wool"):
            return 5.0
        return 2.0 if block in ("vine", "glow_lichen") else 1.0

    def _sword_speed(self, block: str) -> float:
        if block == "cobweb":
            return _COBWEB_SPEED
        if block in ("bamboo", "bamboo_sapling"):
            return _INSTANT_SPEED
        return 1.5 if self._tagged(block, "sword_efficient") else 1.0
