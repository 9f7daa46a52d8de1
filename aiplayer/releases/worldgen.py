"""Which blocks come of themselves, by the generator's `worldgen` folder.

Its format changes with most releases, so no layout is relied on: every name of a block counts,
but for those in structures and in conditions.
"""

import re
from collections.abc import Iterator
from typing import Any

# Folders of what is built, of flat worlds, and of what only points to other files.
_NOT_LAND = re.compile("structure|template|processor|preset|biome|density|noise$")
_LAYERS = re.compile("noise_settings|_rule")  # the bulk of the land, and its surface
# Keys under which a block is looked for, and not placed.
_CONDITION = re.compile(
    r"predicate|replace|condition|allowed|debug|^(can_|valid_|if_true$|target$|placement$|tag$)"
)
_DEPOSITS = ("ore", "scattered_ore", "disk")  # features that fill the ground
_BEDS = ("ground_state", "base_block")  # the moss under a patch, the rock under spikes


def is_land(file: str) -> bool:
    """`file` is a path below `worldgen`, here and below."""
    return not _NOT_LAND.search(file.partition("/")[0])


def names_placed(file: str, content: Any) -> list[tuple[str, bool]]:
    """Each word that may be a block which the file places, and whether as ground."""
    return list(_names(content, bool(_LAYERS.search(file.partition("/")[0]))))


def _names(node: Any, ground: bool) -> Iterator[tuple[str, bool]]:
    if isinstance(node, str):
        yield node.partition("[")[0], ground
    elif isinstance(node, list):
        for child in node:
            yield from _names(child, ground)
    elif isinstance(node, dict):
        # A `type` counts too: the decorator `shelf_mushroom` names its block nowhere else.
        for key, child in node.items():
            if not _CONDITION.search(key):
                yield from _names(child, ground or key in _BEDS or node.get("type") in _DEPOSITS)
