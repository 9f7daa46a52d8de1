"""Each version's recipes: recorded ones up to 1.20.1, and those carried forward after it."""

from dataclasses import replace

from aiplayer.datagen.captured import captured_recipes
from aiplayer.datagen.items import listed_items
from aiplayer.datagen.sources import RELEASES, Release, Sources
from aiplayer.datagen.tags import Tags, read_tags
from world.gamedata import Recipe

_LAST_CAPTURED = [release for release in RELEASES if release.captured][-1]
_RENAMED = {"grass": "short_grass", "scute": "turtle_scute", "chain": "iron_chain"}
# The tags that recipes name and that have grown since.
_GROWING_TAGS = ("planks", "logs", "logs_that_burn", "wooden_slabs")


def compile_recipes(
    sources: Sources, release: Release, names: list[str], tags: Tags
) -> list[Recipe]:
    if release.captured:
        return captured_recipes(sources, release)
    return _carried_forward(sources, frozenset(names), tags)


def _carried_forward(sources: Sources, names: frozenset[str], tags: Tags) -> list[Recipe]:
    old_names = [item["name"] for item in listed_items(sources, _LAST_CAPTURED)]
    old_tags = read_tags(sources, _LAST_CAPTURED, "item", old_names)
    grown = {old_tags[tag]: tags[tag] for tag in _GROWING_TAGS}

    def rename(item: str) -> str:
        return item if item in names else _RENAMED[item]

    def update(cell: frozenset[str] | None) -> frozenset[str] | None:
        return cell and (grown.get(cell) or frozenset(map(rename, cell)))

    return [
        replace(old, result=rename(old.result), ingredients=tuple(map(update, old.ingredients)))
        for old in captured_recipes(sources, _LAST_CAPTURED)
    ]
