"""Block and item tags, flattened to sets of names."""

from collections.abc import Sequence
from typing import Any

from aiplayer.datagen.sources import RELEASE, PinnedRelease, Sources

Tags = dict[str, frozenset[str]]

_CHANGED_IN_1_20_2 = ("flowers", "concrete_powder", "camel_sand_step_sound_blocks")


def read_tags(
    sources: Sources, release: PinnedRelease, registry: str, names: Sequence[str]
) -> Tags:
    """The tags of the "block" or "item" registry, whose entries are `names` in order of id."""
    if release.captured:
        packet = sources.packet(release, "tags")["tags"]
        [tags] = [entry["tags"] for entry in packet if entry["tagType"] == registry]
        return {tag["tagName"]: frozenset(names[n] for n in tag["entries"]) for tag in tags}
    nested = sources.minestom(release, f"{registry}_tags")
    if release.name == "1.20.2":
        # Minestom has no release for it. The tags that it changed are those of the next one.
        later = sources.minestom(RELEASE["1.20.4"], f"{registry}_tags")
        nested |= {tag: later[tag] for tag in _CHANGED_IN_1_20_2 if tag in later}
    return {tag: flatten(nested, tag).intersection(names) for tag in nested}


def flatten(nested: dict[str, Any], tag: str) -> frozenset[str]:
    members: set[str] = set()
    for value in nested[tag]["values"]:
        members |= flatten(nested, value[1:]) if value.startswith("#") else {value}
    return frozenset(members)
