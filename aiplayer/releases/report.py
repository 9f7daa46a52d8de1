"""What is kept of a release's `generated` folder.

This is stored: a change needs a new format, unless it adds a field with a default.
"""

from typing import Any

from pydantic import BaseModel

from aiplayer_world.gamedata import Recipe


class LearningError(Exception):
    """One line that says why a release cannot be learned."""


class States(BaseModel):
    """A block's states count through its properties, the last one fastest."""

    properties: tuple[tuple[str, tuple[str, ...]], ...]
    default: int  # counted from its first state


class ReleaseReport(BaseModel):
    """Names lack `minecraft:`. A list of names is in order of id."""

    registries: dict[str, list[str]]
    packets: dict[str, dict[str, list[str]]]  # by state and direction
    blocks: dict[str, States]
    components: dict[str, dict[str, Any]]  # by item
    block_tags: dict[str, frozenset[str]]
    item_tags: dict[str, frozenset[str]]
    recipes: list[Recipe]
    loot: dict[str, list[str]]  # by block, the items that its loot table names
    generated: dict[str, bool] = {}  # the blocks that worldgen places, and whether as ground
