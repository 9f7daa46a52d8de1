"""Releases after minecraft-data's last, put into the form of its tables from Minestom's."""

import re
from typing import Any

from aiplayer.datagen.sources import LAST_LISTED, PinnedRelease, Sources

Table = list[dict[str, Any]]

_NUMBER = re.compile(r"-?\d+\.\d+(?:E-?\d+)?")
# In 26.2 a cube can be young, which puts two fields before its size.
_CUBES = ("slime", "magma_cube", "sulfur_cube")


def table(sources: Sources, release: PinnedRelease, name: str) -> Any:
    """A table of minecraft-data, for any release."""
    if release.listed:
        return sources.prismarine(release, name)
    if name in _FROM_MINESTOM:
        return _FROM_MINESTOM[name](sources, release)
    return sources.prismarine(LAST_LISTED, name)


def english_name(name: str) -> str:
    return name.replace("_", " ").title()


def _blocks(sources: Sources, release: PinnedRelease) -> Table:
    return [
        {
            "id": block["id"],
            "name": name,
            "states": [
                {"name": key, "type": "enum", "values": values}
                for key, values in sorted(block.get("properties", {}).items())
            ],
            "defaultState": block["defaultStateId"],
            "minStateId": min(state["stateId"] for state in block["states"].values()),
        }
        for name, block in sources.minestom(release, "blocks").items()
    ]


def _collision(sources: Sources, release: PinnedRelease) -> dict[str, Any]:
    """A shape goes by its text, which lists the corners of its boxes."""
    runs = {
        name: [
            state.get("collisionShape", block["collisionShape"])
            for state in sorted(block["states"].values(), key=lambda state: state["stateId"])
        ]
        for name, block in sources.minestom(release, "blocks").items()
    }
    texts = {text for run in runs.values() for text in run}
    shapes = {text: [_NUMBER.findall(box) for box in text.split("AABB")[1:]] for text in texts}
    return {"blocks": runs, "shapes": shapes}


def _items(sources: Sources, release: PinnedRelease) -> Table:
    names = {item["name"]: item["displayName"] for item in sources.prismarine(LAST_LISTED, "items")}
    return [
        {
            "id": item["id"],
            "name": name,
            "displayName": names.get(name) or english_name(name),
            "stackSize": item["components"]["max_stack_size"],
        }
        for name, item in sources.minestom(release, "items").items()
    ]


def _entities(sources: Sources, release: PinnedRelease) -> Table:
    fields = {e["name"]: e["metadataKeys"] for e in sources.prismarine(LAST_LISTED, "entities")}
    fields |= dict.fromkeys(_CUBES, (*fields["slime"][:-1], "baby", "age_locked", "size"))
    entities = sources.minestom(release, "entities")
    return [
        {**entities[name], "name": name, "metadataKeys": fields[name]}
        for name in sorted(entities, key=lambda name: entities[name]["id"])
    ]


def _effects(sources: Sources, release: PinnedRelease) -> Table:
    return list(sources.minestom(release, "effects").values())


_FROM_MINESTOM = {
    "blocks": _blocks,
    "blockCollisionShapes": _collision,
    "items": _items,
    "entities": _entities,
    "effects": _effects,
}
